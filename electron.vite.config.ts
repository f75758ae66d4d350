import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

// zod probes for `eval` as it makes a schema, which the page's policy reports as a violation. An import
// cannot prevent that, since the bundler puts other chunks and `import.meta.glob` before it.
const output = { banner: 'globalThis.__zod_globalConfig ??= { jitless: true };' }

// manifold-3d imports this only when it runs under Node.
const external = ['node:module']
// Timings of plugins that we cannot change are noise.
const checks = { bundlerTimings: false }

// Node takes milliseconds over each file, and left alone the bundler makes seventy of what a check loads. Each of
// these becomes one file, with whatever it imports that those before it do not.
const groups = Object.entries({
  basics: /core.level.overflow\.ts$/,
  jobs: /main.(cli.terminal|jobs.(job|check-job))\.ts$/,
  simulation: /core.play.replay\.ts$/,
  loading: /main.project.load-level\.ts$/,
  baking: /main.project.bake-project\.ts$/,
}).map(([name, test]) => ({ name, test }))

export default defineConfig({
  main: {
    build: {
      // The command line and the jobs run on the user's Node, which may be older than Electron's.
      target: 'node20',
      // Every command and job loads these, and as a hundred files that takes a tenth of a second each time.
      externalizeDeps: {
        exclude: [
          'zod',
          'comlink',
          'p-limit',
          'commander',
          'jsonc-parser',
          'fastest-levenshtein',
          'flatqueue',
          'env-paths',
          'earcut',
        ],
      },
      rolldownOptions: {
        input: {
          electron: 'main/electron/main.ts',
          cli: 'main/cli/main.ts',
          job: 'main/jobs/main.ts',
          'check-worker': 'main/check/worker.ts',
        },
        output: { codeSplitting: { groups } },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload must be one CommonJS file.
      externalizeDeps: false,
      rolldownOptions: {
        input: 'preload/preload.ts',
        output: { format: 'cjs', entryFileNames: 'preload.cjs' },
      },
    },
  },
  renderer: {
    root: 'renderer',
    // The browser host serves the page under its secret.
    base: './',
    plugins: [react()],
    worker: { format: 'es', rolldownOptions: { output, external, checks } },
    build: {
      // The browser host uses whichever Chromium is installed.
      target: 'chrome120',
      minify: true,
      // The page's policy allows no fonts or scripts from data: addresses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 20_000,
      rolldownOptions: { input: 'renderer/index.html', output, external, checks },
    },
  },
})
