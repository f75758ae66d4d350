import { existsSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import { installedPath } from '../main/project/installation.ts'

const { getConfig, validateConfiguration } = createRequire(import.meta.url)(
  'app-builder-lib/out/util/config/config.js',
)
const config = await getConfig(installedPath(), null, null)
const validate = (settings) => validateConfiguration(settings, { isEnabled: false })

test('electron-builder accepts its settings, and would not accept a misspelt fuse', async () => {
  await validate(config)
  await expect(validate({ ...config, electronFuses: { runAsNoed: true } })).rejects.toThrow('electronFuses')
})

test('the installed app can fork its jobs, and has its icon and samples', () => {
  expect(config).toMatchObject({ asar: false, electronFuses: { runAsNode: true } })
  expect(JSON.stringify(config.files)).toContain('resources')
  expect(existsSync(installedPath('resources', 'levels'))).toBe(true)
  // A PNG's width. macOS wants at least 512.
  expect(readFileSync(installedPath(config.icon)).readUInt32BE(16)).toBe(1024)
})

test("the AppImage's menu entry keeps the sandbox on, and offers to open levels", () => {
  const { mimeTypes, extraFiles } = config.linux
  expect(config.appImage.executableArgs).toEqual([])
  expect(readFileSync(installedPath(extraFiles[0].from), 'utf8')).toContain(`type="${mimeTypes[0]}"`)
})
