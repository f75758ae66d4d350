import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fromPose, toMatrix } from '../../geometry/transform.ts'
import { formatLevel } from '../file/format-level.ts'
import { parseLevel } from '../file/parse-level.ts'
import { NO_HISTORY, record, travel } from '../history.ts'
import { placeAll, placedWires, worldTransformOf } from '../placement.ts'
import { emptyLevel } from '../schema/level.ts'
import { dependantsOf } from '../structure.ts'
import { clip, insert } from './copy.ts'
import { group, reparent, ungroup } from './group.ts'
import { moveObjects, transformObjects } from './move.ts'
import { addObjects, freshId } from './objects.ts'
import { clipAlone } from './paste.ts'
import { unpack } from './prefabs.ts'
import { removeObjects } from './remove.ts'
import { rename } from './rename.ts'
import { UNHEARD } from './tell.ts'

const box = { type: 'box', size: [1, 1, 1] }
const gatehouse = {
  ...emptyLevel('Gatehouse'),
  wires: [{ from: 'lever', when: 'on', do: [{ type: 'open', object: 'gate' }] }],
  objects: [
    { id: 'house', position: [10, 0, 0], rotation: [0, 90, 0] },
    { id: 'gate', parent: 'house', position: [0, 0, -2], shape: box, role: { type: 'door' } },
    { id: 'lever', parent: 'house', shape: box, role: { type: 'switch' } },
    { id: 'twin', instanceOf: 'house', position: [0, 5, 0] },
    { id: 'pad', shape: box, role: { type: 'teleporter', to: 'twin/gate' } },
  ],
}
const origins = (level) =>
  Object.fromEntries(
    placeAll(level).map(({ id, transform: { origin } }) => [id, [origin.x, origin.y, origin.z]]),
  )

test('an instance follows its source, and has wires of its own', () => {
  expect(origins(gatehouse)).toMatchObject({ gate: [8, 0, 0], 'twin/gate': [0, 5, -2] })
  expect(origins(moveObjects(gatehouse, ['gate'], { x: 0, y: 1, z: 0 }))['twin/gate']).toEqual([0, 6, -2])
  expect(placedWires(gatehouse)[1]).toEqual({
    from: 'twin/lever',
    when: 'on',
    do: [{ type: 'open', object: 'twin/gate' }],
  })
  expect([...dependantsOf(gatehouse, ['gate'])]).toEqual(['gate', 'twin'])
})

test('renaming an object keeps every reference to it right', () => {
  const renamed = rename(gatehouse, 'object', 'gate', '__proto__')
  expect(renamed.wires[0].do[0].object).toBe('__proto__')
  expect(renamed.objects[4].role.to).toBe('twin/__proto__')
  expect(renamed.objects[2]).toBe(gatehouse.objects[2])
})

test('deleting a source leaves its instances standing and wired', () => {
  const level = removeObjects(gatehouse, ['house'], UNHEARD)
  expect(origins(level)).toEqual({
    twin: [0, 5, 0],
    pad: [0, 0, 0],
    'gate-2': [0, 5, -2],
    'lever-2': [0, 5, 0],
  })
  expect(level.wires).toEqual([{ from: 'lever-2', when: 'on', do: [{ type: 'open', object: 'gate-2' }] }])
  expect(level.objects[1].role.to).toBe('gate-2')
})

test('an object stays where it is when its parent changes, and cannot go inside itself', () => {
  const freed = reparent(gatehouse, ['gate'], undefined, UNHEARD)
  expect(toMatrix(worldTransformOf(freed, 'gate'))).toEqual(
    toMatrix(worldTransformOf(gatehouse, 'gate')).map((n) => expect.closeTo(n)),
  )
  expect(reparent(gatehouse, ['house'], 'gate', UNHEARD)).toBe(gatehouse)
  expect(reparent(gatehouse, ['twin'], 'house', UNHEARD)).toBe(gatehouse)
})

test('an instance pasted into another level brings all that it needs', () => {
  const { level, roots } = insert(emptyLevel('Other'), clipAlone(gatehouse, ['twin'], UNHEARD))
  expect(roots).toEqual(['twin'])
  expect(origins(level)['gate-2']).toEqual([0, 5, -2])
  expect(level.wires).toHaveLength(1)
})

const EDITS = [
  (level, a, _, text) =>
    addObjects(
      level,
      [{ id: freshId(level, text), parent: a, shape: box }].map((o) => JSON.parse(JSON.stringify(o))),
    ),
  (level, a) => addObjects(level, [{ id: freshId(level, 'copy'), instanceOf: a }]),
  (level, a, b) => moveObjects(level, [a, b], { x: 0.1, y: -3, z: 0 }),
  (level, a) => transformObjects(level, [a], fromPose({ rotation: [10, 45, 0], scale: [-1, 1, 1] }), UNHEARD),
  (level, a, _, text) => rename(level, 'object', a, freshId(level, text)),
  (level, a, b) => reparent(level, [a], b, UNHEARD),
  (level, a, b) => group(level, [a, b], freshId(level, 'group'), [1, 2, 3], UNHEARD),
  (level, a) => ungroup(level, [a], UNHEARD),
  (level, a) => unpack(level, a, UNHEARD),
  (level, a, b) => insert(level, clip(level, [a, b])).level,
  (level, a) => insert(level, clipAlone(level, [a], UNHEARD)).level,
  (level, a) => removeObjects(level, [a], UNHEARD),
  (level) => ({
    ...level,
    objects: level.objects
      .slice(1)
      .toReversed()
      .concat(level.objects[0], { id: freshId(level, 'end') }),
  }),
  (level, _a, _b, text) => ({ ...level, objective: text }),
]
const edits = fc.array(
  fc.tuple(
    fc.constantFrom(...EDITS),
    fc.nat(),
    fc.nat(),
    fc.string({ unit: 'grapheme', maxLength: 6 }),
    fc.boolean(),
  ),
  { maxLength: 20, size: 'max' },
)

function perform(sequence) {
  let now = { document: { level: gatehouse, scripts: {} }, selection: [] }
  let history = NO_HISTORY
  for (const [edit, a, b, text, merges] of sequence) {
    const { level } = now.document
    if (level.objects.length === 0) break
    const [first, second] = [a, b].map((n) => level.objects[n % level.objects.length].id)
    const next = {
      document: {
        level: edit(level, first, second, text),
        scripts: { [`${a % 2}.ts`]: text + history.done },
      },
      selection: [first],
    }
    history = record(history, now, next, 'Edit', merges ? 'same' : undefined)
    now = next
  }
  return { now, history }
}

test('any edits, undone, give the same document, and redone give theirs', () => {
  fc.assert(
    fc.property(edits, (sequence) => {
      const { now, history } = perform(sequence)
      const undone = travel(history, now, 0)
      expect(undone.document).toStrictEqual({ level: gatehouse, scripts: {} })
      expect(undone.selection).toEqual([])
      expect(travel(undone.history, undone, Infinity).document).toEqual(now.document)
    }),
  )
})

test('any edits, saved and reopened, give the same level, and saved again the same bytes', () => {
  fc.assert(
    fc.property(edits, (sequence) => {
      const { level } = perform(sequence).now.document
      const saved = formatLevel(level)
      const reopened = parseLevel(Buffer.from(saved), 'a').level
      expect(reopened).toEqual(level)
      expect(formatLevel(reopened)).toBe(saved)
    }),
  )
})

test('moving one object changes one line of the file', () => {
  const before = formatLevel(gatehouse).split('\n')
  const after = formatLevel(moveObjects(gatehouse, ['lever'], { x: 1, y: 0, z: 0 })).split('\n')
  expect(after.filter((line, at) => line !== before[at])).toHaveLength(1)
})
