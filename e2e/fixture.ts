import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { test as base, expect } from '@playwright/test'
import { findElectronBinary } from '../main/cli/electron-binary.ts'
import { launchEditor, type Editor, type LaunchOptions } from './launch.ts'

export { expect, launchEditor, type Editor }

/** A folder for one test. Each method gives the full path of what it made. */
export interface Scratch {
  path: (...parts: string[]) => string
  write: (name: string, content: string | Uint8Array) => string
  /** A level file with these fields. */
  level: (fields: object, name?: string) => string
  /** Copies a level with the whole of its folder. */
  copyLevel: (file: string) => string
}

interface Fixtures {
  host: 'browser' | 'electron'
  /** Off, the editor does not check the level after each edit. That spares a test which never looks at the result. */
  checksByItself: boolean
  scratch: Scratch
  /** Starts the editor. All that one test starts have the same user, and fail it if their page throws. */
  launch: (options?: Pick<LaunchOptions, 'file' | 'home' | 'draws'>) => Promise<Editor>
}

export const test = base.extend<Fixtures>({
  host: ['browser', { option: true }],
  checksByItself: [true, { option: true }],

  async scratch({ host }, use) {
    const folder = realpathSync.native(mkdtempSync(join(tmpdir(), `foothold-${host}-`)))
    const path = (...parts: string[]) => join(folder, ...parts)
    const write = (name: string, content: string | Uint8Array) => {
      mkdirSync(dirname(path(name)), { recursive: true })
      writeFileSync(path(name), content)
      return path(name)
    }
    await use({
      path,
      write,
      level: (fields, name = 'project/test.level.json') =>
        write(name, JSON.stringify({ format: 'foothold-level', version: 1, objects: [], ...fields })),
      copyLevel(file) {
        cpSync(dirname(file), path('project'), { recursive: true })
        return path('project', basename(file))
      },
    })
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
  },

  async launch({ host, scratch, browser, deviceScaleFactor, checksByItself }, use) {
    test.skip(host === 'electron' && !findElectronBinary(), "Electron's binary is not installed.")
    if (!checksByItself)
      scratch.write(
        'home/config/settings.json',
        JSON.stringify({ version: 1, value: { 'check.automatic': false } }),
      )
    const editors: Editor[] = []
    await use(async (options) => {
      const editor = await launchEditor({
        home: scratch.path('home'),
        draws: false,
        ...options,
        host,
        browser,
        deviceScaleFactor,
        fewFrames: true,
      })
      editors.push(editor)
      return editor
    })
    for (const editor of editors) await editor.close()
    expect(editors.flatMap(({ faults }) => faults)).toEqual([])
  },
})
