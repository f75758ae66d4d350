import { expose, wrap, type Remote } from 'comlink'
import { fromFailure, type JobServer } from './channel.ts'
import { startHost, type Death, type Host, type HostSettings } from './hosts.ts'
import type { AnyJobKind, JobOptions, Progress } from './job.ts'

const DEFAULT_PATIENCE_S = 300
/** Time for a cancelled job to tidy up, which also keeps its process warm for the next. */
const CANCEL_GRACE_MS = 1000

/** A child process, or a thread, that runs one job at a time. */
export class JobProcess {
  alive = true
  private readonly host: Host
  private readonly server: Remote<JobServer>
  private current: (JobOptions<unknown> & { onDeath: (death: Death) => void }) | undefined

  constructor(settings: HostSettings) {
    this.host = startHost(settings)
    void this.host.died.then((death) => {
      this.alive = false
      this.current?.onDeath(death)
    })
    const { channel } = this.host
    this.server = wrap(channel)
    const progress = (update: Progress): void => this.current?.onProgress?.(update)
    expose({ progress, partial: (partial: unknown) => this.current?.onPartial?.(partial) }, channel)
  }

  async run(kind: AnyJobKind, task: unknown, options: JobOptions<unknown>): Promise<unknown> {
    const { signal } = options
    const patience = kind.patience ?? DEFAULT_PATIENCE_S
    const partials: unknown[] = []
    let hung: Death | undefined
    let grace: NodeJS.Timeout | undefined
    const silence = setTimeout(() => {
      hung = { cause: `made no progress for ${patience} s, and was stopped`, atLimit: true }
      this.end()
    }, patience * 1000)
    const onAbort = (): void => {
      void this.server.cancel()
      grace = setTimeout(() => this.end(), CANCEL_GRACE_MS)
    }
    const onProgress = (update: Progress): void => {
      silence.refresh()
      options.onProgress?.(update)
    }
    const onPartial = (partial: unknown): void => {
      silence.refresh()
      if (kind.atLimit) partials.push(partial)
      options.onPartial?.(partial)
    }
    signal?.addEventListener('abort', onAbort)
    const died = new Promise<Death>((onDeath) => (this.current = { onProgress, onPartial, onDeath }))
    const outcome = await Promise.race([this.server.run(kind.name, task), died]).finally(() => {
      this.current = undefined
      clearTimeout(silence)
      clearTimeout(grace)
      signal?.removeEventListener('abort', onAbort)
    })
    signal?.throwIfAborted()
    if ('result' in outcome) return outcome.result
    if ('failure' in outcome) throw fromFailure(outcome.failure)
    const { cause, atLimit } = hung ?? outcome
    const message = `${kind.describe(task)} ${cause}.`
    const salvaged = atLimit ? kind.atLimit?.(message, partials) : undefined
    if (salvaged !== undefined) return salvaged
    throw new Error(message)
  }

  end(): void {
    this.alive = false
    this.host.end()
  }
}
