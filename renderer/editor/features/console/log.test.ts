import { beforeEach, expect, test } from 'vitest'
import { appendLog, clearLog, MOST_ENTRIES, useLog } from './log.ts'

beforeEach(clearLog)

test('a line that repeats is counted, unless it comes from another place', () => {
  for (const line of [3, 3, 3, 4]) appendLog({ level: 'log', message: 'tick', file: 'a.ts', line })
  expect(useLog.getState().entries.map(({ count }) => count)).toEqual([3, 1])
})

test('a flood drops the oldest logs and keeps the errors', () => {
  appendLog({ level: 'error', message: 'broken' })
  for (let n = 0; n < 2 * MOST_ENTRIES; n++) appendLog({ level: 'log', message: String(n) })
  const { entries, dropped } = useLog.getState()
  expect(entries).toHaveLength(MOST_ENTRIES)
  expect(dropped).toBe(MOST_ENTRIES + 1)
  expect([entries[0].message, entries.at(-1)?.message]).toEqual(['broken', String(2 * MOST_ENTRIES - 1)])
})
