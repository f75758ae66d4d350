import { looksSame, type Arrangement } from '../../core/play/arrangement.ts'
import type { Reply, Report, Request } from './protocol.ts'

/** Seconds without a reply, after which the worker is ended. Loading may have a huge tree to build. */
const PATIENCE = { step: 10, other: 90 }

const HUNG = 'The game stopped answering, and was ended. Look for a script with a loop that never ends.'

type Port = Pick<Worker, 'postMessage' | 'terminate' | 'onmessage' | 'onerror'>

/** The page's side of the simulation's worker. Requests take turns, and after one fails they all do. */
export class SimulationLink {
  readonly #worker: Port
  #last: Promise<unknown> = Promise.resolve()
  #fail: ((error: Error) => void) | undefined
  #failure: Error | undefined
  #arrangement: Arrangement | undefined

  constructor(
    worker: Port = new Worker(new URL('./simulation.worker.ts', import.meta.url), { type: 'module' }),
  ) {
    this.#worker = worker
    worker.onerror = (event) => {
      event.preventDefault()
      this.#end(new Error(`The simulation could not run: ${event.message || 'its code did not load.'}`))
    }
  }

  ask(request: Request): Promise<Report> {
    const report = this.#last.then(() => this.#send(request))
    this.#last = report.catch(() => undefined)
    return report
  }

  /** What is under way fails with an AbortError. */
  close(): void {
    this.#end(new DOMException('The game was closed.', 'AbortError'))
  }

  #send(request: Request): Promise<Report> {
    if (this.#failure) return Promise.reject(this.#failure)
    // Counted a second at a time, so that a page which was itself held up or asleep does not blame the worker.
    let seconds = request.type === 'step' ? PATIENCE.step : PATIENCE.other
    const watchdog = setInterval(() => --seconds === 0 && this.#end(new Error(HUNG)), 1000)
    return new Promise<Report>((resolve, reject) => {
      this.#fail = reject
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        'report' in data ? resolve(this.#share(data.report)) : this.#end(new Error(data.failure))
      this.#worker.postMessage(request)
    }).finally(() => clearInterval(watchdog))
  }

  /** An arrangement that has not changed is made the same object as before, so that nobody need compare it again. */
  #share(report: Report): Report {
    for (const frame of report.frames) {
      if (this.#arrangement && looksSame(this.#arrangement, frame.arrangement))
        frame.arrangement = this.#arrangement
      this.#arrangement = frame.arrangement
    }
    return report
  }

  #end(error: Error): void {
    this.#failure ??= error
    this.#worker.terminate()
    this.#fail?.(this.#failure)
  }
}
