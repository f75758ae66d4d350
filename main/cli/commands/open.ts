import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Command } from 'commander'
import { InputError, messageOf } from '../../../core/level/input-error.ts'

interface Options {
  browser?: boolean
  window: boolean
}

export function register(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the editor on a level, a game, a package or a mesh')
    .argument('[file]')
    .option('--browser', 'use the browser host, not Electron')
    .option('--no-window', 'only serve the browser host, and print its address')
    .action(open)
}

async function open(given: string | undefined, { browser, window }: Options): Promise<void> {
  if (given !== undefined && !existsSync(given)) {
    // Being the default command, this is also where a mistyped command ends up.
    const reason = /^\w+$/.test(given)
      ? 'there is no such command or file. See foothold --help.'
      : 'there is no such file.'
    throw new InputError(given, reason)
  }
  const file = given && resolve(given)
  if (window && !browser) {
    const { editInElectron } = await import('../launch-electron.ts')
    try {
      return await editInElectron(file)
    } catch (error) {
      console.error(`Using the browser host in place of Electron: ${messageOf(error)}.`)
    }
  }
  const { editInBrowser } = await import('../../browser/browser-host.ts')
  await editInBrowser(file, { window })
}
