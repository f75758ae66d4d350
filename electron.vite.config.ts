import react from '@vitejs/plugin-react'
import { defineConfig } from 'electron-vite'

export default defineConfig({
  main: {
    build: {
      // The command line and the jobs run on the user's Node, which may be older than Electron's.
      target: 'node20',
      rolldownOptions: {
        input: { cli: 'main/cli/main.ts', job: 'main/jobs/main.ts' },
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
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      // The browser host uses whichever Chromium is installed.
      target: 'chrome120',
      minify: true,
      // The page's policy allows no fonts or scripts from data: addresses.
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 20_000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
})
