import { defineConfig, type Plugin } from 'vitest/config'

const NAMED_IMPORT = /^import \{([^}]*)\} from (['"]\.[^'"]*['"]);?/gm

/**
 * Vitest reads an import through a getter at each use, which makes the simulation three times as slow.
 * This reads each once, which comes to the same in the core: it has no cycles, and exports no variables.
 */
const bindImports: Plugin = {
  name: 'bind-imports',
  enforce: 'post',
  transform(code, file) {
    if (!file.startsWith(`${import.meta.dirname.replaceAll('\\', '/')}/core/`)) return
    const bind = (_: string, names: string, source: string, at: number): string =>
      `import * as module$${at} from ${source}; const {${names.replaceAll(' as ', ': ')}} = module$${at};`
    // Lines stay where they were, so the source map still holds.
    return { code: code.replace(NAMED_IMPORT, bind), map: null }
  },
}

export default defineConfig({
  plugins: [bindImports],
  test: {
    projects: [
      // These mock nothing, so they can share modules that are already loaded and optimised.
      { extends: true, test: { name: 'core', include: ['{core,main/check}/**/*.test.ts'], isolate: false } },
      {
        extends: true,
        test: {
          name: 'app',
          include: ['{examples,main,preload,releases,renderer,scripts}/**/*.test.ts'],
          exclude: ['main/check'],
        },
      },
    ],
    setupFiles: ['main/files/testing/setup.ts'],
    // By default one core is left idle, which is half of a small CI machine.
    maxWorkers: '100%',
    // No test measures speed, so this only has to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
