import type { BackendEvent, BackendEvents } from './events.ts'

const POLL_MS = 20_000

/** The back end's side of one loaded page: the events that wait for it, and the jobs it has started. */
export class PageLink {
  readonly jobs = new Map<string, AbortController>()
  private waiting: BackendEvent[] = []
  private serial = 0
  private wake = (): void => undefined

  emit<Type extends keyof BackendEvents>(type: Type, detail: BackendEvents[Type]): void {
    this.waiting.push({ serial: ++this.serial, type, detail } as BackendEvent)
    this.wake()
  }

  /** Events are kept until a later poll shows that they arrived. */
  async poll(after: number): Promise<BackendEvent[]> {
    this.wake()
    this.waiting = this.waiting.filter(({ serial }) => serial > after)
    if (this.waiting.length > 0) return this.waiting
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, POLL_MS)
      this.wake = () => {
        clearTimeout(timer)
        resolve()
      }
    })
    return this.waiting
  }

  close(): void {
    for (const job of this.jobs.values()) job.abort()
    this.wake()
  }
}
