import { expect, test } from 'vitest'
import { Log, MOST_ENTRIES } from './log.ts'

test('a line that repeats is counted, unless it comes from another place', () => {
  const log = new Log()
  for (const line of [3, 3, 3, 4]) log.append({ level: 'log', message: 'tick', file: 'a.ts', line })
  expect(log.store.getState().entries.map(({ count }) => count)).toEqual([3, 1])
})

test('a flood drops the oldest logs and keeps the errors', () => {
  const log = new Log()
  log.append({ level: 'error', message: 'broken' })
  for (let n = 0; n < 2 * MOST_ENTRIES; n++) log.append({ level: 'log', message: String(n) })
  const { entries, dropped } = log.store.getState()
  expect(entries).toHaveLength(MOST_ENTRIES)
  expect(dropped).toBe(MOST_ENTRIES + 1)
  expect([entries[0].message, entries.at(-1)?.message]).toEqual(['broken', String(2 * MOST_ENTRIES - 1)])
})
