import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{core,main,preload,renderer,scripts}/**/*.test.ts'],
    setupFiles: ['main/files/testing/setup.ts'],
    // No test measures speed, so this only has to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
