import { releaseProxy, wrap, type Remote } from 'comlink'

/** A worker that exposes `Api` through comlink, which by itself would wait for ever on one that has gone. */
export class WorkerLink<Api> {
  readonly #worker: Worker
  readonly #api: Remote<Api>
  readonly #waiting = new Set<(error: Error) => void>()
  #failure: Error | undefined

  /** `name` begins a sentence, such as "The simulation". */
  constructor(worker: Worker, name: string) {
    this.#worker = worker
    this.#api = wrap<Api>(worker)
    worker.addEventListener('error', (event) => {
      event.preventDefault()
      this.end(new Error(`${name} could not run: ${event.message || 'its code did not load.'}`))
    })
  }

  ask<Answer>(question: (api: Remote<Api>) => Promise<Answer>): Promise<Answer> {
    if (this.#failure) return Promise.reject(this.#failure)
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject)
      void question(this.#api)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject))
    })
  }

  /** What is under way fails with this, and so does all that is asked later. */
  end(error: Error = new DOMException('The work was stopped.', 'AbortError')): void {
    if (this.#failure) return
    this.#failure = error
    // comlink keeps a worker for as long as its proxy lives, and the worker's listeners keep the proxy.
    this.#api[releaseProxy]()
    this.#worker.terminate()
    for (const reject of this.#waiting) reject(error)
  }
}
