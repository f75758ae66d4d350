import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { findLevelFault } from '../../../../core/level/file/level-fault.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { actionSchema, conditionSchema, wireSchema } from '../../../../core/level/schema/logic.ts'
import { openChoices } from '../../../../core/play/commands.ts'
import { box, play, yard } from '../../../../core/play/testing/levels.ts'

const page = readFileSync(new URL('../../../../docs/puzzles.md', import.meta.url), 'utf8')
const examples = new Map(
  [...page.matchAll(/^### (.+)\n[^#]*?```json\n([^`]+)```/gm)].map(([, title, json]) => [
    title,
    JSON.parse(json) as Level,
  ]),
)

/** With its objects in a row, within the player's reach. */
function start(title: string) {
  const { objects, ...rest } = examples.get(title)!
  const row = objects.map(({ id, role }, at) => box(id, [at * 0.6 - 0.9, 1.4, -1], [0.3, 0.3, 0.1], role))
  const level = yard(row, rest)
  expect(findLevelFault(level)).toBeUndefined()
  return play(level)
}

const CHECKS: Record<string, (title: string) => Promise<void>> = {
  async 'A key, then a lever'(title) {
    const { use: press, isOn } = await start(title)
    const gate = ['lever', 'lever', 'key', 'closet', 'lever', 'lever'].map((id) => (press(id), isOn('gate')))
    expect(gate).toEqual([false, false, false, false, true, false])
  },

  async 'Two levers, in either order'(title) {
    for (const order of [
      ['left', 'left', 'right'],
      ['right', 'gate', 'left'],
    ]) {
      const { use: press, isOn } = await start(title)
      expect(order.map((id) => (press(id), isOn('gate')))).toEqual([false, false, true])
    }
  },

  async 'A door on a timer'(title) {
    const { use: press, wait, isOn } = await start(title)
    press('button')
    wait(2.9)
    expect(isOn('gate')).toBe(true)
    wait(0.2)
    expect([isOn('gate'), isOn('button')]).toEqual([false, false])
  },

  async 'A recipe'(title) {
    const { use: press, order, isOn, seen } = await start(title)
    for (const id of ['cobweb', 'stick', 'rag']) press(id)
    expect(seen('say')).toMatchObject([{ text: 'Too thick to tear.' }])
    expect(isOn('cobweb')).toBe(true)
    order({ type: 'combine', item: 'rag', with: 'stick' })
    press('cobweb', 'torch')
    expect(isOn('cobweb')).toBe(false)
  },

  async 'A dialogue with choices'(title) {
    const { game, use: press, order, isOn } = await start(title)
    press('guard')
    expect(openChoices(game.puzzle)).toEqual([1])
    order({ type: 'choose', choice: 1 })
    for (const id of ['coin', 'guard']) press(id)
    order({ type: 'choose', choice: 0 })
    expect([isOn('gate'), game.puzzle.count('coin')]).toEqual([true, 0])
  },
}

test.each(Object.keys(CHECKS))('the example "%s" plays as the page says', (title) => CHECKS[title](title))

test('every example on the page is played', () => {
  expect([...examples.keys()]).toEqual(Object.keys(CHECKS))
  expect(page.match(/```json/g)).toHaveLength(examples.size)
})

test('the page names every event, condition and action', () => {
  const kinds = [...actionSchema.options, ...conditionSchema.options].map(({ shape }) => shape.type.value)
  const names = [...wireSchema.shape.when.options, ...kinds]
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([])
})
