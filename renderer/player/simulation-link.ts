import pLimit from 'p-limit'
import { looksSame, type Arrangement } from '../../core/play/arrangement.ts'
import type { Report, Request } from './protocol.ts'
import type { Session } from './session.ts'
import { WorkerLink } from './worker-link.ts'

/** Seconds without a reply, after which the worker is ended. Loading may have a huge tree to build. */
const PATIENCE = { step: 10, other: 90 }

const HUNG = 'The game stopped answering, and was ended. Look for a script with a loop that never ends.'

/** The page's side of the simulation's worker. Requests take turns, and after one fails they all do. */
export class SimulationLink {
  readonly #worker: WorkerLink<Session>
  readonly #inTurn = pLimit(1)
  #arrangement: Arrangement | undefined

  constructor(worker = new Worker(new URL('./simulation.worker.ts', import.meta.url), { type: 'module' })) {
    this.#worker = new WorkerLink(worker, 'The simulation')
  }

  ask(request: Request): Promise<Report> {
    return this.#inTurn(() => this.#send(request))
  }

  /** What is under way fails with an AbortError. */
  close(): void {
    this.#worker.end()
  }

  async #send(request: Request): Promise<Report> {
    // Counted a second at a time, so that a page which was itself held up or asleep does not blame the worker.
    let seconds = request.type === 'step' ? PATIENCE.step : PATIENCE.other
    const watchdog = setInterval(() => --seconds === 0 && this.#worker.end(new Error(HUNG)), 1000)
    try {
      return this.#share(await this.#worker.ask((session) => session.answer(request)))
    } catch (error) {
      this.#worker.end(error as Error)
      throw error
    } finally {
      clearInterval(watchdog)
    }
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
}
