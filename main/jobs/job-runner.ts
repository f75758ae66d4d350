import { totalmem } from 'node:os'
import pLimit, { type LimitFunction } from 'p-limit'
import { installedPath } from '../project/installation.ts'
import type { HostSettings } from './hosts.ts'
import { JobProcess } from './job-process.ts'
import type { JobKind, JobOptions } from './job.ts'

const MAX_JOB_BYTES = 8 * 2 ** 30
/** WebAssembly never gives memory back, so a process that is no longer needed is let go. */
const KEEP_WARM_S = 60
const ANY_PURPOSE = ''

export interface JobRunner {
  /** Rejects with the signal's reason if it is cancelled. */
  run: <Input, Task, Result, Partial>(
    kind: JobKind<string, Input, Task, Result, Partial>,
    task: Task,
    options?: JobOptions<Partial>,
  ) => Promise<Result>
  /** Starts a process for whichever job next needs one. */
  warmUp: () => void
  close: () => void
}

/** Runs jobs in child processes, so that one that hangs or runs out of memory harms nothing else. */
export function createJobRunner(overrides: Partial<HostSettings> = {}): JobRunner {
  const settings = {
    entry: installedPath('out', 'main', 'job.js'),
    maxBytes: Math.min(MAX_JOB_BYTES, Math.round(totalmem() * 0.75)),
    ...overrides,
  }
  const queues = new Map<string, LimitFunction>()
  const busy = new Set<JobProcess>()
  const warm = new Map<string, { child: JobProcess; expiry?: NodeJS.Timeout }>()
  let closed = false

  function takeWarm(purpose: string): JobProcess | undefined {
    const kept = warm.get(purpose)
    warm.delete(purpose)
    clearTimeout(kept?.expiry)
    return kept?.child.alive ? kept.child : undefined
  }

  function keepWarm(purpose: string, child: JobProcess, seconds = KEEP_WARM_S): void {
    takeWarm(purpose)?.end()
    const expiry = seconds < Infinity ? setTimeout(() => takeWarm(purpose)?.end(), seconds * 1000) : undefined
    warm.set(purpose, { child, expiry })
  }

  return {
    run<Input, Task, Result, Partial>(
      kind: JobKind<string, Input, Task, Result, Partial>,
      task: Task,
      options: JobOptions<Partial> = {},
    ) {
      const purpose = kind.queue ?? kind.name
      const start = async (): Promise<Result> => {
        options.signal?.throwIfAborted()
        if (closed) throw new Error('Foothold is closing.')
        const child = takeWarm(purpose) ?? takeWarm(ANY_PURPOSE) ?? new JobProcess(settings)
        busy.add(child)
        try {
          return (await child.run(kind, task, options as JobOptions<unknown>)) as Result
        } finally {
          busy.delete(child)
          if (child.alive) keepWarm(purpose, child, kind.keptFor)
        }
      }
      if (kind.queue === undefined) return start()
      const inTurn = queues.get(kind.queue) ?? pLimit(1)
      queues.set(kind.queue, inTurn)
      return inTurn(start)
    },
    warmUp: () => keepWarm(ANY_PURPOSE, new JobProcess(settings)),
    close() {
      closed = true
      for (const purpose of [...warm.keys()]) takeWarm(purpose)?.end()
      for (const child of busy) child.end()
    },
  }
}
