import { expect, it } from 'vitest'
import { error } from '../../../../core/check/report.ts'
import { updateObjects } from '../../../../core/level/edits/objects.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { box, yard } from '../../../../core/play/testing/levels.ts'
import { nearEdits } from './near-edits.ts'
import { shownFindings } from './shown-findings.ts'

const level = yard([{ id: 'stack' }, box('crate', [10, 1, 0], [2, 2, 2], undefined, { parent: 'stack' })])
const leakAt = (x: number, objects: string[] = []) =>
  error({ kind: 'leak', message: `${x}`, position: [x, 0, 0], objects })
const known = [leakAt(-15), leakAt(0), leakAt(13), leakAt(19, ['crate'])]
const scripts = {}

function staleAfter(edited: Level, early = [leakAt(-30)]) {
  const isInDoubt = nearEdits({ level, scripts }, { level: edited, scripts }, () => undefined)
  const { findings, stale } = shownFindings(edited, { ruled: [], known, early, waiting: [], isInDoubt })
  expect(findings.slice(0, known.length)).toEqual(known)
  return [...stale].map(({ message }) => Number(message))
}
const moved = updateObjects(level, ['stack'], (object) => ({ ...object, position: [-10, 0, 0] }))

it('marks as stale what lies where an edited object was or is, or names it, and leaves the rest in place', () => {
  expect(staleAfter(moved)).toEqual([0, 13, 19])
})

it('clears the mark from one that the new search has found again', () => {
  expect(staleAfter(moved, [leakAt(13.5)])).toEqual([0, 19])
})

it('marks them all after a change to the player', () => {
  expect(staleAfter({ ...level, player: { jumpHeight: 2 } })).toEqual([-15, 0, 13, 19])
})
