import { spawnSync } from 'node:child_process'
import { installedPath } from '../main/project/installation.ts'

/** Runs a command line of ours at the top of the checkout, and gives whether it succeeded. */
export function run(command: string): boolean {
  return spawnSync(command, { cwd: installedPath(), shell: true, stdio: 'inherit' }).status === 0
}
