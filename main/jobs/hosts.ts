import { fork } from 'node:child_process'
import { constants, getPriority, setPriority } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { Endpoint } from 'comlink'
import { channelTo, channelToThread } from './channel.ts'

const OUT_OF_MEMORY = /out of memory|allocation failed|bad_alloc/i
const MEMORY_LOOK_MS = 200

export interface HostSettings {
  /** The module that calls `serveJobs`. */
  entry: string
  maxBytes: number
  execArgv?: string[]
  /** Lets the window have the processor first. */
  inBackground?: boolean
  /** Runs jobs on threads of this process, which saves starting Node again. `maxBytes` is then for it all. */
  onThreads?: boolean
}

export interface Death {
  /** Follows the job's name in a sentence. */
  cause: string
  /** A limit ended it, and not a fault. */
  atLimit: boolean
}

/** Where jobs run: something that can be ended at any moment without harm to anything else. */
export interface Host {
  channel: Endpoint
  died: Promise<Death>
  end: () => void
}

export function startHost(settings: HostSettings): Host {
  return settings.onThreads ? startThread(settings) : startProcess(settings)
}

function outOfMemory(maxBytes: number): Death {
  return { cause: `ran out of memory (it may use ${(maxBytes / 2 ** 30).toFixed(1)} GB)`, atLimit: true }
}

function startProcess({ entry, maxBytes, execArgv = [], inBackground }: HostSettings): Host {
  const child = fork(entry, [String(maxBytes)], {
    execArgv: [...execArgv, `--max-old-space-size=${Math.round(maxBytes / 2 ** 20)}`],
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  })
  if (inBackground && child.pid) lowerPriority(child.pid)
  let lastWords = ''
  child.stderr?.on('data', (text) => (lastWords = (lastWords + String(text)).slice(-8000)))
  child.on('error', (error) => (lastWords += `\nError: ${error.message}`))
  child.on('message', () => (lastWords = ''))

  function death(): Death {
    const { exitCode, signalCode } = child
    if (OUT_OF_MEMORY.test(lastWords)) return outOfMemory(maxBytes)
    if (signalCode === 'SIGKILL')
      return { cause: 'was ended by the system, which may have run out of memory', atLimit: true }
    const detail = /^\w*Error\b.*/m.exec(lastWords)?.[0] ?? signalCode ?? `status ${exitCode}`
    return { cause: `crashed (${detail})`, atLimit: false }
  }
  return {
    channel: channelTo(child),
    died: new Promise((resolve) => child.on('close', () => resolve(death()))),
    end: () => void child.kill('SIGKILL'),
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  } catch {
    // Some sandboxes forbid it, and the job runs all the same.
  }
}

function startThread({ entry, maxBytes, execArgv = [] }: HostSettings): Host {
  // What a library prints must not get among the command's JSON.
  const worker = new Worker(entry, {
    execArgv,
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: Math.round(maxBytes / 2 ** 20) },
  })
  for (const stream of [worker.stdout, worker.stderr]) stream.resume()
  let death: Death = { cause: 'crashed', atLimit: false }
  // The heap's limit does not cover typed arrays.
  const watch = setInterval(() => {
    if (process.memoryUsage.rss() < maxBytes) return
    death = outOfMemory(maxBytes)
    void worker.terminate()
  }, MEMORY_LOOK_MS)
  worker.on('error', (error) => {
    death = OUT_OF_MEMORY.test(error.message)
      ? outOfMemory(maxBytes)
      : { cause: `crashed (${String(error)})`, atLimit: false }
  })
  worker.on('exit', () => clearInterval(watch))
  return {
    channel: channelToThread(worker),
    died: new Promise((resolve) => worker.on('exit', () => resolve(death))),
    end: () => void worker.terminate(),
  }
}
