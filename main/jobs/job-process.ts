import { fork, type ChildProcess } from 'node:child_process'
import { constants, getPriority, setPriority } from 'node:os'
import { expose, wrap, type Remote } from 'comlink'
import { channelTo, fromFailure, type JobServer } from './channel.ts'
import type { AnyJobKind, JobOptions, Progress } from './job.ts'

const DEFAULT_PATIENCE_S = 300
/** Time for a cancelled job to tidy up, which also keeps its process warm for the next. */
const CANCEL_GRACE_MS = 1000
const OUT_OF_MEMORY = /out of memory|allocation failed|bad_alloc/i

export interface ProcessSettings {
  /** The module that calls `serveJobs`. */
  entry: string
  maxBytes: number
  execArgv?: string[]
  /** Lets the window have the processor first. */
  inBackground?: boolean
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  } catch {
    // Some sandboxes forbid it, and the job runs all the same.
  }
}

/** A child process that runs one job at a time. */
export class JobProcess {
  alive = true
  private readonly child: ChildProcess
  private readonly maxBytes: number
  private readonly server: Remote<JobServer>
  private lastWords = ''
  private current: (JobOptions<unknown> & { onClose: () => void }) | undefined

  constructor({ entry, maxBytes, execArgv = [], inBackground }: ProcessSettings) {
    this.maxBytes = maxBytes
    this.child = fork(entry, [String(maxBytes)], {
      execArgv: [...execArgv, `--max-old-space-size=${Math.round(maxBytes / 2 ** 20)}`],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    if (inBackground && this.child.pid) lowerPriority(this.child.pid)
    this.child.stderr?.on('data', (text) => (this.lastWords = (this.lastWords + String(text)).slice(-8000)))
    this.child.on('error', (error) => (this.lastWords += `\nError: ${error.message}`))
    this.child.on('close', () => {
      this.alive = false
      this.current?.onClose()
    })
    const channel = channelTo(this.child)
    this.server = wrap(channel)
    const progress = (update: Progress): void => this.current?.onProgress?.(update)
    expose({ progress, partial: (partial: unknown) => this.current?.onPartial?.(partial) }, channel)
  }

  async run(kind: AnyJobKind, task: unknown, options: JobOptions<unknown>): Promise<unknown> {
    const { signal } = options
    const patience = kind.patience ?? DEFAULT_PATIENCE_S
    let hung = false
    let grace: NodeJS.Timeout | undefined
    const silence = setTimeout(() => {
      hung = true
      this.end()
    }, patience * 1000)
    const onMessage = (): void => void silence.refresh()
    const onAbort = (): void => {
      void this.server.cancel()
      grace = setTimeout(() => this.end(), CANCEL_GRACE_MS)
    }
    this.lastWords = ''
    this.child.on('message', onMessage)
    signal?.addEventListener('abort', onAbort)
    const closed = new Promise<void>((onClose) => (this.current = { ...options, onClose }))
    const outcome = await Promise.race([this.server.run(kind.name, task), closed]).finally(() => {
      this.current = undefined
      clearTimeout(silence)
      clearTimeout(grace)
      this.child.off('message', onMessage)
      signal?.removeEventListener('abort', onAbort)
    })
    signal?.throwIfAborted()
    if (outcome && 'result' in outcome) return outcome.result
    if (outcome) throw fromFailure(outcome.failure)
    const fate = hung ? `made no progress for ${patience} s, and was stopped` : this.causeOfDeath()
    throw new Error(`${kind.describe(task)} ${fate}.`)
  }

  end(): void {
    this.alive = false
    this.child.kill('SIGKILL')
  }

  private causeOfDeath(): string {
    const { exitCode, signalCode } = this.child
    if (OUT_OF_MEMORY.test(this.lastWords))
      return `ran out of memory (it may use ${(this.maxBytes / 2 ** 30).toFixed(1)} GB)`
    if (signalCode === 'SIGKILL') return 'was ended by the system, which may have run out of memory'
    return `crashed (${/^\w*Error\b.*/m.exec(this.lastWords)?.[0] ?? signalCode ?? `status ${exitCode}`})`
  }
}
