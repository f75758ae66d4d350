import { defineConfig } from 'vite'

/** `foothold/runtime` and `foothold/collision`. Their types are written by tsconfig.library.json. */
export default defineConfig({
  build: {
    outDir: 'out/lib',
    target: 'es2022',
    lib: {
      entry: { runtime: 'core/package/runtime.ts', collision: 'core/collision/index.ts' },
      formats: ['es'],
    },
    rolldownOptions: {
      // QuickJS finds its WebAssembly beside itself, so it stays a package of its own.
      external: [/quickjs/],
      output: { minify: true },
    },
  },
})
