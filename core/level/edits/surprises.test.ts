import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fromPose, isNear } from '../../geometry/transform.ts'
import { findEditFault } from '../edit-fault.ts'
import { NO_HISTORY, record, travel } from '../history.ts'
import { placeAll, placedWires } from '../placement.ts'
import { mapReferences } from '../references.ts'
import { listNode } from '../schema/tree.ts'
import { findObject, withDescendants } from '../structure.ts'
import { withFollowers } from './follow.ts'
import { group, reparent, ungroup } from './group.ts'
import { moveObjects, transformObjects } from './move.ts'
import { addObjects, freshId, updateObjects } from './objects.ts'
import { pasteBack } from './paste.ts'
import { unpack } from './prefabs.ts'
import { cutOut, removeObjects } from './remove.ts'
import { rename } from './rename.ts'
import { estate, heard } from './testing/estate.ts'

// Ids change in many edits, so a thing is known by a tag, which its copies share, and by where it stands.
const start = { ...estate, objects: estate.objects.map((object, tag) => ({ ...object, tag })) }

/** All that a player could tell of a level, as sentences, each with the placed things that it speaks of. */
function factsOf(level, places) {
  const placed = new Map(placeAll(level).map((one) => [one.id, one]))
  function keyOf({ object: { tag }, transform }) {
    const known = places.findIndex((other) => isNear(other, transform, 0.01))
    return `${tag}@${known < 0 ? places.push(transform) - 1 : known}`
  }
  function fact(kind, value, node, subject) {
    const about = subject ? [subject] : []
    const described = mapReferences(
      value,
      ({ target }) =>
        placed.has(target) && about.push(placed.get(target)) ? keyOf(placed.get(target)) : 'nothing',
      node,
    )
    return { kind, text: `${subject ? keyOf(subject) : ''} ${JSON.stringify(described)}`, about }
  }
  const things = [...placed.values()].filter(({ object }) => object.shape ?? object.light)
  const links = (wire) => wire.do.map((action) => ({ ...wire, do: [action] }))
  return [
    ...things.map((one) => fact('place', { shape: one.object.shape }, {}, one)),
    ...things.flatMap((one) =>
      one.object.role?.to ? fact('link', { role: one.object.role }, listNode('objects'), one) : [],
    ),
    ...placedWires(level)
      .flatMap(links)
      .map((wire) => fact('link', wire, listNode('wires'))),
    ...level.dialogues[0].choices.flatMap(links).map((choice) => fact('link', choice, listNode('wires'))),
  ]
}

/** The facts that held only before, and those that hold only after. */
function changesBetween(before, after) {
  const places = []
  const [lost, gained] = [[], factsOf(after, places)]
  for (const fact of factsOf(before, places)) {
    const at = gained.findIndex(({ text }) => text === fact.text)
    if (at < 0) lost.push(fact)
    else gained.splice(at, 1)
  }
  return { lost, gained }
}

const textsOf = ({ lost, gained }) => [...lost, ...gained].map(({ text }) => text)
const linksOf = (level) =>
  level.objects.flatMap(({ id, instanceOf }) => (instanceOf === undefined ? [] : [[id, instanceOf]]))
const cutAndPaste = (level, ids, tell) => {
  const cut = cutOut(level, ids, tell)
  return pasteBack(cut.level, cut.taken, { keepParents: true }, tell).level
}

/** `keeps` is what must hold whatever is said. `moves` edits may change what they name, and its copies. */
const EDITS = {
  rename: {
    keeps: 'all',
    run: (level, { a, name }) => (findObject(level, name) ? level : rename(level, 'object', a, name)),
  },
  unpack: { keeps: 'places', run: (level, { a }, tell) => unpack(level, a, tell) },
  ungroup: {
    keeps: 'places',
    run: (level, { a, b }, tell) => ungroup(level, [findObject(level, a).parent ?? a, b], tell),
  },
  'cut and paste': { keeps: 'all', run: (level, { a, b }, tell) => cutAndPaste(level, [a, b], tell) },
  group: { run: (level, { a, b }, tell) => group(level, [a, b], freshId(level, 'group'), [1, 2, 3], tell) },
  reparent: { run: (level, { a, b }, tell) => reparent(level, [a], b, tell) },
  remove: { moves: true, run: (level, { a }, tell) => removeObjects(level, [a], tell) },
  nudge: { moves: true, run: (level, { a }) => moveObjects(level, [a], { x: 0.5, y: 0, z: -1 }) },
  turn: {
    moves: true,
    run: (level, { a }, tell) => transformObjects(level, [a], fromPose({ rotation: [0, 15, 0] }), tell),
  },
  scale: {
    moves: true,
    run: (level, { a }) => updateObjects(level, [a], (object) => ({ ...object, scale: [2, 1, 1] })),
  },
  instance: {
    adds: true,
    run: (level, { a }) =>
      addObjects(level, [{ id: freshId(level, a), instanceOf: a, position: [0, -9, level.objects.length] }]),
  },
  paste: {
    adds: true,
    run(whole, { a }, tell) {
      const { level, roots } = pasteBack(whole, { whole, ids: [a] }, { keepParents: false }, tell)
      return moveObjects(level, roots, { x: 0, y: level.objects.length + 0.3, z: 0 })
    },
  },
}

const names = fc.constantFrom(
  'box',
  'twin/gate',
  'twin',
  'a/b',
  '/',
  'gate/',
  'constructor',
  'wing-2/annex',
  '"é" \\',
  'x'.repeat(200),
)
const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(), fc.nat(), names), {
  minLength: 3,
  maxLength: 8,
})

/** Calls `look` for each edit that the editor would accept, and gives the last level and the history. */
function perform(sequence, look) {
  let [level, history] = [start, NO_HISTORY]
  const moment = (of) => ({ document: { level: of, scripts: {} }, selection: [] })
  for (const [kind, first, second, name] of sequence) {
    const [a, b] = [first, second].map((n) => level.objects[n % level.objects.length].id)
    const { result, said } = heard((tell) => {
      const edited = EDITS[kind].run(level, { a, b, name }, tell)
      return findEditFault(level, edited) ? level : withFollowers(level, edited, tell)
    })
    look?.({ kind, a, before: level, after: result, said })
    history = record(history, moment(level), moment(result), kind)
    level = result
  }
  return { level, undone: travel(history, moment(level), 0).document.level }
}

const RUNS = { seed: 14, numRuns: 120 }

test('an edit changes no place, wire or link beyond what it names, or else says so, and undo restores all', () => {
  const silent = new Set()
  function look({ kind, a, before, after, said }) {
    const { keeps, moves, adds } = EDITS[kind]
    const { lost, gained } = changesBetween(before, after)
    const places = (facts) => facts.filter((fact) => fact.kind === 'place')
    // Taking the name that a broken reference asks for mends it.
    if (kind === 'rename' && lost.length > 0 && lost.every(({ text }) => text.includes('nothing'))) return
    if (keeps === 'all') expect(textsOf({ lost, gained })).toEqual([])
    if (keeps === 'places') expect(textsOf({ lost: places(lost), gained: places(gained) })).toEqual([])
    if (said.length > 0 || after === before) return
    silent.add(kind)
    const named = withDescendants(before, [a])
    for (const id of named)
      for (const [copy, source] of linksOf(before))
        if (source === id) withDescendants(before, [copy]).forEach((each) => named.add(each))
    const isNamed = ({ id, owner }) =>
      named.has(owner) || [...named].some((each) => `${id}/`.includes(`/${each}/`))
    const surprises = moves
      ? lost.filter(({ about }) => !about.some(isNamed))
      : adds
        ? lost.filter(({ text }) => !text.includes('nothing'))
        : [...lost, ...gained]
    expect(surprises.map(({ text }) => text)).toEqual([])
    if (kind !== 'rename' && kind !== 'unpack')
      expect(linksOf(after)).toEqual(
        expect.arrayContaining(linksOf(before).filter(([id]) => findObject(after, id))),
      )
  }
  fc.assert(
    fc.property(steps, (sequence) => void expect(perform(sequence, look).undone).toStrictEqual(start)),
    RUNS,
  )
  // An edit that always said something would pass the above with ease.
  expect([...silent].sort()).toEqual(Object.keys(EDITS).sort())
})

const levelAndTwo = fc.tuple(steps, fc.nat(), fc.nat()).map(([sequence, ...picks]) => {
  const { level } = perform(sequence)
  return { level, ids: [...new Set(picks.map((n) => level.objects[n % level.objects.length].id))] }
})

test('cut and paste in place gives the very same level', () => {
  fc.assert(
    fc.property(levelAndTwo, ({ level, ids }) => {
      const { result } = heard((tell) => cutAndPaste(level, ids, tell))
      expect({ ...result, wires: result.wires ?? [] }).toEqual({ ...level, wires: level.wires ?? [] })
    }),
    RUNS,
  )
})

test('group, then ungroup, changes nothing in objects that shared a parent', () => {
  fc.assert(
    fc.property(levelAndTwo, ({ level, ids }) => {
      const siblings = ids.filter((id) => findObject(level, id).parent === findObject(level, ids[0]).parent)
      const { result, said } = heard((tell) =>
        ungroup(group(level, siblings, 'new', [1, 2, 3], tell), ['new'], tell),
      )
      const unplaced = ({ objects }) => objects.map((object) => ({ ...object, position: undefined }))
      expect([said, textsOf(changesBetween(level, result))]).toEqual([[], []])
      expect(unplaced(result)).toEqual(unplaced(level))
    }),
    RUNS,
  )
})
