import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{core,examples,main,preload,releases,renderer,scripts}/**/*.test.ts'],
    setupFiles: ['main/files/testing/setup.ts'],
    // By default one core is left idle, which is half of a small CI machine.
    maxWorkers: '100%',
    // No test measures speed, so this only has to end a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
})
