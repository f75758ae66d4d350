import { expect, test } from 'vitest'
import { box, deskWith } from '../../viewport/testing/desk.ts'
import { describeWire } from '../../document/wires/sentences.ts'
import { withCombination } from './combination.ts'
import { wireTool } from './wire-tool.ts'

const dial = (id, x, more = {}) => box(id, [x, 0, 0], [1, 1, 0.2], { role: { type: 'dial', ...more } })
const PARTS = [
  dial('a', -4),
  dial('b', -2, { symbols: ['☀', '☾', '★'] }),
  dial('c', 0, { start: 3 }),
  box('gate', [3, 0, 0], [2, 2, 0.2], { role: { type: 'door' } }),
]
const sentencesOf = (level) => level.wires.map((wire) => describeWire(level, wire))

function deskAfter(...clicks) {
  const desk = deskWith(wireTool, PARTS)
  for (const id of clicks) desk.click(PARTS.find((part) => part.id === id)!.position!)
  return desk
}

test('clicks on dials turn them, and a click on a door makes their combination in one step', () => {
  const { editor, objectOf, stepsTaken } = deskAfter('a', 'b', 'b', 'gate')
  expect(sentencesOf(editor.level)).toEqual([
    'When a reaches a position, if a is at 1 and b is at “★” → open gate',
    'When b reaches a position, if a is at 1 and b is at “★” → open gate',
  ])
  expect(objectOf('gate')?.role).toMatchObject({ byHand: false })
  expect(stepsTaken()).toBe(1)
})

test('a dial that is wired later joins the combination, at a position where it does not start', () => {
  const { editor } = deskAfter('a', 'gate', 'c', 'gate')
  expect(sentencesOf(editor.level)).toEqual([
    'When a reaches a position, if a is at 1 and c is at 0 → open gate',
    'When c reaches a position, if a is at 1 and c is at 0 → open gate',
  ])
})

test('a new position changes every wire, and keeps what else they say', () => {
  const { level } = deskAfter('a', 'c', 'gate').editor
  const wires = level.wires!.map((wire) => ({ ...wire, delay: 2 }))
  const changed = withCombination({ ...level, wires }, 'gate', [{ type: 'is-at', object: 'a', stop: 2 }], {})
  expect(sentencesOf(changed)).toEqual([
    'When a reaches a position, if a is at 2 and c is at 0 → after 2 s, open gate',
    'When c reaches a position, if a is at 2 and c is at 0 → after 2 s, open gate',
  ])
})

test('a sign is wired to a code lock as its clue, and to nothing else', () => {
  const sign = box('sign', [0, 0, 0], [1, 1, 0.1], { role: { type: 'sign' } })
  const lock = box('lock', [-3, 0, 0], [1, 1, 0.1], { role: { type: 'code-lock', code: '1' } })
  const { editor, click, objectOf } = deskWith(wireTool, [sign, lock, PARTS[3]])
  for (const { position } of [sign, PARTS[3], lock]) click(position!)
  expect(objectOf('lock')?.role).toMatchObject({ clue: 'sign' })
  expect(editor.level.wires ?? []).toEqual([])
})
