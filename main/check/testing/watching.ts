import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Report } from '../../../core/check/report.ts'
import { installedPath } from '../../project/installation.ts'

/** Runs the built `foothold check FILE --watch --json`. `next` gives its next line. */
export function watchLevel(file: string, env: NodeJS.ProcessEnv = {}) {
  const words = [installedPath('out', 'main', 'cli.js'), 'check', file, '--watch', '--json']
  const child = spawn(process.execPath, words, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  })
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  return {
    next: async () => JSON.parse((await lines.next()).value) as Report & { error?: string },
    stop: () => child.kill(),
  }
}
