import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { installedPath } from '../main/project/installation.ts'

/** Runs a command line of ours at the top of the checkout, and gives whether it succeeded. */
export async function run(command: string): Promise<boolean> {
  const child = spawn(command, { cwd: installedPath(), shell: true, stdio: 'inherit' })
  await once(child, 'exit')
  return child.exitCode === 0
}
