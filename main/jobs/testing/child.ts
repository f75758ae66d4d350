import { once } from 'node:events'
import { InputError } from '../../../core/level/input-error.ts'
import { serveJobs } from '../serve-jobs.ts'

const hoard = []

const TRICKS = {
  async work({ progress, partial }) {
    progress({ stage: 'Working', fraction: 0.5 })
    partial('early')
    return { pid: process.pid, numbers: Float32Array.of(1.5) }
  },
  refuse: () => Promise.reject(new InputError('a.obj', 'is bad.', { line: 3 })),
  async wait({ progress, signal }) {
    progress({ stage: 'Waiting' })
    await once(signal, 'abort')
  },
  spin({ progress }) {
    progress({ stage: String(process.pid) })
    for (;;);
  },
  crash: () => new Promise(() => setTimeout(() => JSON.parse('{'))),
  search({ partial }, news) {
    news.forEach(partial)
    for (;;);
  },
  gobble() {
    for (;;) hoard.push(Buffer.alloc(2 ** 20, 1))
  },
}

const KINDS = {
  trick: { run: (trick, context) => TRICKS[trick](context) },
  check: { run: (news, context) => TRICKS.search(context, news) },
}

serveJobs(async (name) => KINDS[name])
