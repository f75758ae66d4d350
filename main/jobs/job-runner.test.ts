import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { error } from '../../core/check/report.ts'
import { InputError } from '../../core/level/input-error.ts'
import { createJobRunner } from './job-runner.ts'
import { JOB_KINDS } from './kinds.ts'
import { job as checkJob } from './kinds/check.ts'

const entry = fileURLToPath(new URL('testing/child.ts', import.meta.url))
const runner = createJobRunner({ entry, execArgv: ['--import', 'tsx'], maxBytes: 2 ** 29 })
const kind = { name: 'trick', queue: 'tricks', describe: (trick) => `The ${trick}` }
afterAll(runner.close)

test('a job reports progress and partial results, and many at once share a process', async () => {
  const heard = []
  const listen = { onProgress: (news) => heard.push(news), onPartial: (news) => heard.push(news) }
  const [first, second] = await Promise.all([runner.run(kind, 'work', listen), runner.run(kind, 'work')])
  expect(heard).toEqual([{ stage: 'Working', fraction: 0.5 }, 'early'])
  expect(second).toEqual({ pid: first.pid, numbers: Float32Array.of(1.5) })
  expect(first.pid).not.toBe(process.pid)
})

test("a fault in a user's file arrives as one", async () => {
  await expect(runner.run(kind, 'refuse')).rejects.toStrictEqual(
    new InputError('a.obj', 'is bad.', { line: 3 }),
  )
})

test.each([
  ['wait', 'keeps', true],
  ['spin', 'loses', false],
])('cancelled, a job that does "%s" %s its process', async (trick, _, isKept) => {
  const { pid } = await runner.run(kind, 'work')
  const controller = new AbortController()
  const cancelled = runner.run(kind, trick, {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  })
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' })
  expect((await runner.run(kind, 'work')).pid === pid).toBe(isKept)
})

test.each([
  ['spin', 0.5, 'The spin made no progress for 0.5 s, and was stopped.'],
  ['crash', 100, /^The crash crashed \(SyntaxError/],
  ['gobble', 100, 'The gobble ran out of memory (it may use 0.5 GB).'],
])('a job that does "%s" is reported, and the next one runs', async (trick, patience, message) => {
  const [failed, next] = [runner.run({ ...kind, patience }, trick), runner.run(kind, 'work')]
  await expect(failed).rejects.toThrow(message)
  expect(await next).toHaveProperty('pid')
})

test('a check that hangs is undecided, or fails by what it had found, unless it never began to search', async () => {
  const hang = async (news) => {
    await runner.run({ ...kind, queue: 'check' }, 'work')
    return (await runner.run({ ...checkJob, patience: 1 }, news)).report
  }
  const searching = { type: 'searching' }
  expect(await hang([searching])).toMatchObject({
    verdict: 'undecided',
    findings: [{ kind: 'undecided', message: 'The check made no progress for 1 s, and was stopped.' }],
  })
  const leak = { type: 'finding', finding: error({ kind: 'leak', message: '' }) }
  expect((await hang([searching, leak])).verdict).toBe('fail')
  await expect(hang([])).rejects.toThrow('made no progress')
})

test('on a thread, a job that runs out of memory or hangs is at a limit, and one that crashes is not', async () => {
  const threads = createJobRunner({
    entry: fileURLToPath(new URL('testing/thread.js', import.meta.url)),
    maxBytes: process.memoryUsage.rss() + 2 ** 28,
    onThreads: true,
  })
  const limited = { ...kind, atLimit: (message) => message }
  expect((await threads.run(kind, 'work')).pid).toBe(process.pid)
  expect(await threads.run({ ...limited, patience: 0.2 }, 'spin')).toContain('made no progress')
  await expect(threads.run(limited, 'crash')).rejects.toThrow(/crashed \(SyntaxError/)
  expect(await threads.run(limited, 'gobble')).toContain('ran out of memory')
  threads.close()
})

test('each kind of job is in the file of its name, by which its process finds it', () => {
  const files = readdirSync(new URL('kinds', import.meta.url)).filter((file) => !file.endsWith('.test.ts'))
  expect(JOB_KINDS.map(({ name }) => `${name}.ts`).sort()).toEqual(files.sort())
})
