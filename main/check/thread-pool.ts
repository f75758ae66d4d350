import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { setImmediate as breathe } from 'node:timers/promises'
import { Worker } from 'node:worker_threads'
import type { Batch, Expander, Expansion } from '../../core/check/ground/expander.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { installedPath } from '../project/installation.ts'

/** A wave's batches, and the count of those taken so far, which every thread draws on. */
export interface WorkOrder {
  batches: Batch[]
  taken: Int32Array
}

/** Threads are started once this many ticks have been simulated. One takes about a second to load and warm up, which a small level does not repay. */
const WORTH_THREADS = 250_000
/** The longest that this thread goes without hearing of a cancel or of a thread that is ready, in milliseconds. */
const BREATH = 20

/** Each holds its own copy of the world, and past this many they mostly wait for the one that keeps the graph. */
const MOST_THREADS = 16

export function defaultThreads(): number {
  return Math.min(MOST_THREADS, availableParallelism())
}

/** Expands batches until none is left, and gives each result with its batch's place. */
export function takeShare({ batches, taken }: WorkOrder, expander: Expander): [number, Expansion][] {
  const done: [number, Expansion][] = []
  for (let at = Atomics.add(taken, 0, 1); at < batches.length; at = Atomics.add(taken, 0, 1))
    done.push([at, expander.expand(batches[at])])
  return done
}

/**
 * This thread and some others, sharing each wave. Who expands a batch makes no difference to its result.
 * One message goes each way, so comlink would add nothing, and its calls never settle if their thread dies.
 */
export class ThreadPool {
  private readonly baked: BakedLevel
  private readonly threads: number
  private readonly workers: Worker[] = []
  private readonly ready: Worker[] = []
  private failure: Error | undefined
  private breathedAt = 0
  /** In a game, a level may have been explored before. */
  private workBefore: number | undefined

  constructor(baked: BakedLevel, threads: number) {
    this.baked = baked
    this.threads = threads
  }

  async expand(batches: Batch[], here: Expander): Promise<Expansion[]> {
    if (here.body.work - (this.workBefore ??= here.body.work) >= WORTH_THREADS)
      while (this.workers.length < this.threads - 1) this.addWorker()
    if (performance.now() - this.breathedAt > BREATH) {
      await breathe()
      this.breathedAt = performance.now()
    }
    if (this.failure) throw this.failure
    const helpers = this.ready.slice(0, batches.length - 1)
    if (helpers.length === 0) return batches.map((batch) => here.expand(batch))

    const order: WorkOrder = { batches, taken: new Int32Array(new SharedArrayBuffer(4)) }
    for (const helper of helpers) helper.postMessage(order)
    const mine = takeShare(order, here)
    const results: Expansion[] = []
    const theirs = await Promise.all(helpers.map((helper) => once(helper, 'message')))
    for (const [at, result] of [...mine, ...theirs.flatMap(([share]) => share as typeof mine)])
      results[at] = result
    return results
  }

  /** Starts the threads now, and waits until they are ready. */
  async start(): Promise<void> {
    while (this.workers.length < this.threads - 1) this.addWorker()
    await Promise.all(this.workers.map((worker) => once(worker, 'message')))
  }

  async stop(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.terminate()))
  }

  private addWorker(): void {
    const worker = startWorker(this.baked)
    worker.once('message', () => this.ready.push(worker))
    worker.on('error', (error) => (this.failure = error))
    this.workers.push(worker)
  }
}

/** Run from its sources, as in tests and benchmarks, it has no built worker, and needs a loader for TypeScript. */
function startWorker(workerData: BakedLevel): Worker {
  if (!import.meta.url.endsWith('.ts'))
    return new Worker(installedPath('out', 'main', 'check-worker.js'), { workerData })
  const entry = JSON.stringify(new URL('worker.ts', import.meta.url).href)
  const code = `import('tsx/esm/api').then(({ register }) => (register(), import(${entry})))`
  return new Worker(code, { eval: true, workerData, execArgv: [] })
}
