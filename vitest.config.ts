import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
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

const TESTS = ['core', 'examples', 'main', 'preload', 'releases', 'renderer', 'scripts']
  .flatMap((folder) =>
    readdirSync(join(import.meta.dirname, folder), { recursive: true, encoding: 'utf8' }).map(
      (path) => `${folder}/${path.replaceAll('\\', '/')}`,
    ),
  )
  .filter((path) => path.endsWith('.test.ts') && !path.includes('/node_modules/'))

/** Such a file gets a process of its own. The rest share modules that are already loaded and optimised. */
const mocks = (file: string): boolean =>
  /\bvi\.|\/testing\/desk\.ts/.test(readFileSync(join(import.meta.dirname, file), 'utf8'))

export default defineConfig({
  plugins: [bindImports],
  test: {
    projects: [
      {
        extends: true,
        test: { name: 'plain', include: TESTS.filter((file) => !mocks(file)), isolate: false },
      },
      { extends: true, test: { name: 'mocked', include: TESTS.filter(mocks) } },
    ],
    setupFiles: ['main/files/testing/setup.ts'],
    // By default one core is left idle, which is half of a small CI machine.
    maxWorkers: '100%',
    // No test measures speed, so this only has to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
