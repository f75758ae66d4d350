import { messageOf } from '../../core/level/input-error.ts'
import type { HostSettings } from '../jobs/hosts.ts'
import { createJobRunner, type JobRunner } from '../jobs/job-runner.ts'
import type { Progress } from '../jobs/job.ts'

export const EXIT = { fine: 0, fails: 1, badInput: 2, undecided: 3 } as const

const CLEAR_LINE = '\r\x1b[K'

/** Names come from users' files, and must not be able to steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD')
}

export function printLines(...lines: string[]): void {
  console.log(printable(lines.join('\n')))
}

export function printWarnings(warnings: string[]): void {
  for (const warning of warnings) console.error(printable(`warning: ${warning}`))
}

export function showPoint(point: readonly number[]): string {
  return `(${point.map((part) => Number(part.toFixed(3))).join(', ')})`
}

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2))
}

export function reportError(error: unknown): void {
  console.error(process.env.FOOTHOLD_DEBUG ? error : printable(messageOf(error)))
  process.exitCode = EXIT.badInput
}

/** Shows progress on standard error while `work` runs: one live line in a terminal, a line a stage in a log. */
export async function withProgress<T>(
  { json }: { json?: boolean },
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
): Promise<T> {
  const { stderr } = process
  let lastStage = ''
  try {
    return await work(({ stage, fraction }) => {
      if (json) return
      const line = printable(fraction === undefined ? stage : `${stage} ${Math.floor(fraction * 100)}%`)
      if (stderr.isTTY) stderr.write(CLEAR_LINE + line.slice(0, (stderr.columns || 80) - 1))
      else if (stage !== lastStage) stderr.write(`${printable(stage)}\n`)
      lastStage = stage
    })
  } finally {
    if (stderr.isTTY && lastStage) stderr.write(CLEAR_LINE)
  }
}

/** Child processes for a command's jobs, ended when it is done. */
export async function withJobRunner<T>(
  work: (runner: JobRunner) => Promise<T>,
  settings?: Partial<HostSettings>,
): Promise<T> {
  const runner = createJobRunner(settings)
  try {
    return await work(runner)
  } finally {
    runner.close()
  }
}
