import { Worker } from 'node:worker_threads'
import type { AnyJobKind, Progress } from './job.ts'
import { toFailure, type FromChild, type ToChild } from './messages.ts'

const PROGRESS_INTERVAL_MS = 50

// A job may never yield, so another thread watches for a parent that has died, and for memory
// outside the heap, which no V8 limit covers.
const WATCHDOG = `
const { parent, maxBytes } = process.getBuiltinModule('node:worker_threads').workerData
const end = () => process.kill(process.pid, 'SIGKILL')
setInterval(() => {
  try { process.kill(parent, 0) } catch { end() }
  if (process.memoryUsage.rss() < maxBytes) return
  process.getBuiltinModule('node:fs').writeSync(2, 'out of memory')
  end()
}, 200)`

/** The child's side: runs the jobs that its parent sends, one at a time. */
export function serveJobs(kinds: AnyJobKind[]): void {
  const workerData = { parent: process.ppid, maxBytes: Number(process.argv[2]) }
  new Worker(WATCHDOG, { eval: true, workerData, execArgv: [] }).unref()
  let current = new AbortController()
  process.on('disconnect', () => process.exit())
  process.on('message', (message: ToChild) => {
    if (message.type === 'cancel') return current.abort()
    current = new AbortController()
    const kind = kinds.find(({ name }) => name === message.kind)
    run(kind, message.task, current.signal)
      .then((result) => send({ type: 'done', result }))
      .catch((error) => send({ type: 'failed', failure: toFailure(error) }))
  })
}

function send(message: FromChild): void {
  process.send?.(message)
}

async function run(kind: AnyJobKind | undefined, task: unknown, signal: AbortSignal): Promise<unknown> {
  if (!kind) throw new Error('There is no such kind of job.')
  let last = { stage: '', time: 0 }
  const progress = (update: Progress): void => {
    const time = performance.now()
    if (update.stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return
    last = { stage: update.stage, time }
    send({ type: 'progress', progress: update })
  }
  return kind.run(task, { progress, partial: (partial) => send({ type: 'partial', partial }), signal })
}
