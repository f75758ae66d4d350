import { spawnSync } from 'node:child_process'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Report } from '../../core/check/report.ts'
import { installedPath } from '../../main/project/installation.ts'
import { median } from './timing.ts'

export const CLI = installedPath('out', 'main', 'cli.js')

const TELL_USAGE = `import { writeSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'
if (isMainThread && !process.send) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())))`

export interface Run {
  report: Report
  seconds: number
  /** These two are of the command's own process, in which the check runs. */
  cpuSeconds: number
  megabytes: number
}

/** A folder that goes when the benchmark ends. */
export function benchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'foothold-bench-'))
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** The whole built command from cold, with an empty cache, so that meshes are imported too. */
export function runCheck(file: string, cli = CLI): Run {
  if (!existsSync(cli)) throw new Error('This times the built command: run `npm run build` first.')
  const home = mkdtempSync(join(tmpdir(), 'foothold-home-'))
  const words = [
    '--import',
    `data:text/javascript,${encodeURIComponent(TELL_USAGE)}`,
    cli,
    'check',
    file,
    '--json',
  ]
  const start = performance.now()
  const { output } = spawnSync(process.execPath, words, {
    env: { ...process.env, FOOTHOLD_HOME: home },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: ['ignore', 'pipe', 'inherit', 'pipe'],
  })
  const seconds = (performance.now() - start) / 1000
  rmSync(home, { recursive: true })
  const usage = JSON.parse(output[3] ?? '') as NodeJS.ResourceUsage
  return {
    report: JSON.parse(output[1] ?? '') as Report,
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1024,
  }
}

/** Runs each in turn, round after round, and gives each one's run of middling time. */
export function middleRuns(contenders: (() => Run)[], rounds = 3): Run[] {
  const runs = Array.from({ length: rounds }, () => contenders.map((run) => run()))
  return contenders.map((_, n) => {
    const own = runs.map((round) => round[n])
    const middle = median(own.map(({ seconds }) => seconds))
    return own.find(({ seconds }) => seconds === middle) ?? own[0]
  })
}
