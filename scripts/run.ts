import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants, getPriority, setPriority } from 'node:os'
import { installedPath } from '../main/project/installation.ts'

export interface RunOptions {
  /** It gives way to other work. */
  yields?: boolean
}

/** Runs a command line of ours at the top of the checkout, and gives whether it succeeded. */
export async function run(command: string, { yields }: RunOptions = {}): Promise<boolean> {
  const child = spawn(command, { cwd: installedPath(), shell: true, stdio: 'inherit' })
  if (yields && child.pid)
    setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  await once(child, 'exit')
  return child.exitCode === 0
}
