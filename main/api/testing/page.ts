import { randomUUID } from 'node:crypto'
import { onTestFinished } from 'vitest'
import { scratchFolder } from '../../files/testing/folders.ts'
import { runnerInProcess } from '../../jobs/testing/in-process.ts'
import { createBackend } from '../backend.ts'

/** Gives this test settings and a journal of its own. */
export function asNewUser() {
  const home = process.env.FOOTHOLD_HOME
  process.env.FOOTHOLD_HOME = scratchFolder()
  onTestFinished(() => void (process.env.FOOTHOLD_HOME = home))
}

export function startBackend(options = {}) {
  const backend = createBackend({ host: 'browser', runner: runnerInProcess, ...options })
  onTestFinished(() => backend.close())
  return { ...backend, ...connect(backend.handle) }
}

/** Talks to a back end as a newly loaded page does. */
export function connect(handle, base = 'http://localhost/') {
  const page = randomUUID()
  const unread = []
  let after = 0
  const request = (path, query = {}, init = {}) =>
    handle(new Request(`${base}api/${path}?${new URLSearchParams({ ...query, page })}`, init))

  async function call(route, input?) {
    const response = await request(`call/${route}`, {}, { method: 'POST', body: JSON.stringify({ input }) })
    const { output, message } = await response.json()
    if (!response.ok) throw new Error(message)
    return output
  }

  async function next(type, isWanted = (detail) => Boolean(detail)) {
    for (;;) {
      const at = unread.findIndex((event) => event.type === type && isWanted(event.detail))
      if (at >= 0) return unread.splice(at, 1)[0].detail
      const events = await (await request('events', { after })).json()
      after = events.at(-1)?.serial ?? after
      unread.push(...events)
    }
  }

  async function job(kind, input) {
    const id = randomUUID()
    await call('job.start', { id, kind, input })
    const { news } = await next(
      'job',
      (detail) => detail.id === id && ['done', 'failed'].includes(detail.news.type),
    )
    if (news.type === 'failed') throw new Error(news.message)
    return news.result
  }

  const pick = async (path, permission = 'read') =>
    (await call('picker.choose', { paths: [path], permission }))[0]

  async function openLevel(path) {
    const { project, document } = await call('level.open', { path: await pick(path) })
    return { projectId: project.id, document }
  }

  return { request, call, next, job, pick, openLevel, unread }
}
