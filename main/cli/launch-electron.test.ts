import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { STARTED_LINE } from '../electron/launcher-signal.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { obtainElectron, runElectron } from './launch-electron.ts'

vi.spyOn(console, 'error').mockImplementation(() => {})

const FOR_EVER = 'setInterval(() => {}, 1000)'
const packageWith = (installer) => scratchFolder({ 'install.js': installer, 'dist/electron': '' })
const runAsElectron = (code, limit?) => runElectron(process.execPath, ['-e', code], limit)

test('the binary is fetched when it is missing', async () => {
  const folder = packageWith("require('fs').writeFileSync(__dirname + '/path.txt', 'electron')")
  expect(await obtainElectron(folder)).toBe(join(folder, 'dist', 'electron'))
})

test('a fetch that fails says why, and one that hangs is ended and not tried again that day', async () => {
  await expect(obtainElectron(packageWith("throw new Error('no network')"))).rejects.toThrow(
    '(Error: no network)',
  )
  await expect(obtainElectron(packageWith(FOR_EVER), 0.2)).rejects.toThrow('more than 0.2 s')
  await expect(obtainElectron(packageWith(FOR_EVER))).rejects.toThrow('timed out earlier today')
})

test('an Electron that dies or hangs before its page is reported, so that the browser host can take over', async () => {
  await expect(runAsElectron("console.error('[1:FATAL] No GTK'); process.exit(1)")).rejects.toThrow(
    '(No GTK)',
  )
  await expect(runAsElectron(FOR_EVER, 0.2)).rejects.toThrow('no window')
})

test('one that cannot start its sandbox says how to mend that', async () => {
  const refusal = "console.error('[1:FATAL] The SUID sandbox helper binary was found, but'); process.exit(1)"
  await expect(runAsElectron(refusal)).rejects.toThrow(
    /sudo chown root '.*chrome-sandbox' && sudo chmod 4755/,
  )
})

test('one that has shown its page, or has handed over to the first, needs no fallback', async () => {
  await expect(runAsElectron(`console.log('${STARTED_LINE}'); process.exitCode = 1`)).resolves.toBeUndefined()
  await expect(runAsElectron('')).resolves.toBeUndefined()
})
