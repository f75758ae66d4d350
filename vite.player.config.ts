import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

/** The standalone player, which `foothold play` serves and `export --web` copies. */
export default defineConfig({
  root: 'renderer/player/web',
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: '../../../out/player',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
  },
})
