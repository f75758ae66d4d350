import { defineConfig } from '@playwright/test'
import { chromiumOptions, VIEWPORT } from './e2e/launch.ts'
import { findElectronBinary } from './main/cli/electron-binary.ts'

const hasElectron = findElectronBinary() !== undefined
if (!hasElectron && process.env.TEST_WORKER_INDEX === undefined)
  console.log("Skipping the Electron project: Electron's binary is not installed (npx install-electron).")

export default defineConfig<{ host: 'browser' | 'electron' }>({
  testDir: 'e2e',
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  // Electron's windows are real, and would take the focus and the pointer from each other.
  workers: hasElectron ? 1 : 2,
  // No test measures speed, so these only have to end a hang.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    viewport: VIEWPORT,
    // The same layout in a quarter of the pixels. Without a graphics card, drawing is most of a test's time.
    deviceScaleFactor: 0.5,
    launchOptions: chromiumOptions,
    actionTimeout: 30_000,
  },
  projects: [
    { name: 'browser', use: { host: 'browser' } },
    ...(hasElectron ? [{ name: 'electron', use: { host: 'electron' as const } }] : []),
  ],
})
