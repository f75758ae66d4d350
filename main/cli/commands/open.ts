import { resolve } from 'node:path'
import type { Command } from 'commander'

export function register(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('open the editor on a level or a mesh')
    .argument('[file]')
    .option('--browser', 'use the browser host, not Electron')
    .option('--no-window', 'only serve the browser host, and print its address')
    .action(async (file: string | undefined, options: { browser?: boolean; window: boolean }) => {
      const { editInBrowser } = await import('../../browser/browser-host.ts')
      await editInBrowser(file && resolve(file), options)
    })
}
