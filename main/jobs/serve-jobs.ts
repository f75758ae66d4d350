import { parentPort, Worker } from 'node:worker_threads'
import { expose, wrap, type Endpoint } from 'comlink'
import { channelTo, channelToThread, toFailure, type JobServer } from './channel.ts'
import type { AnyJobKind, JobContext, Progress } from './job.ts'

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

function joinParentProcess(): Endpoint {
  const workerData = { parent: process.ppid, maxBytes: Number(process.argv[2]) }
  new Worker(WATCHDOG, { eval: true, workerData, execArgv: [] }).unref()
  process.on('disconnect', () => process.exit())
  return channelTo(process)
}

/** The child's side, in a process or on a thread: runs the jobs that its parent sends, one at a time. */
export function serveJobs(load: (name: string) => Promise<AnyJobKind>): void {
  const channel = parentPort ? channelToThread(parentPort) : joinParentProcess()
  const parent = wrap<JobContext<unknown>>(channel)
  let current = new AbortController()
  const server: JobServer = {
    cancel: () => current.abort(),
    async run(name, task) {
      current = new AbortController()
      const context = {
        progress: thinnedOut((update) => void parent.progress(update)),
        partial: (partial: unknown) => void parent.partial(partial),
        signal: current.signal,
      }
      try {
        const kind = await load(name)
        return { result: await kind.run(task, context) }
      } catch (error) {
        return { failure: toFailure(error) }
      }
    },
  }
  expose(server, channel)
}

/** Passes on each new stage, and a few updates a second within one. */
function thinnedOut(tell: (update: Progress) => void): (update: Progress) => void {
  let last = { stage: '', time: 0 }
  return (update) => {
    const time = performance.now()
    if (update.stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return
    last = { stage: update.stage, time }
    tell(update)
  }
}
