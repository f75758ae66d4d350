import { expect, test } from 'vitest'
import { seeded } from '../../collision/testing/wander.ts'
import type { Point2 } from '../../geometry/polygon.ts'
import { openingsOf, surveyOf } from '../openings.ts'
import { emptyLevel, type Level } from '../schema/level.ts'
import { clearStretchOf, roomPlanOf } from '../shapes/room-plan.ts'
import type { Room } from '../shapes/room.ts'
import { builtMesh } from '../shapes/shapes.ts'
import { isClosed } from '../shapes/testing/solids.ts'
import { withFollowers } from './follow.ts'
import { addCorner, moveCorner, pushWall, removeCorner } from './room-outline.ts'
import { UNHEARD } from './tell.ts'

const START: Level = {
  ...emptyLevel('Room'),
  objects: [
    {
      id: 'room',
      position: [0, 1.375, 0],
      shape: { type: 'room', size: [8, 3.25, 8] },
      faces: [{ name: 'inner-right', material: { preset: 'brick' } }],
    },
    {
      id: 'doorway',
      position: [3.875, 1.25, 2],
      shape: { type: 'box', size: [0.25, 2.5, 1] },
      role: { type: 'cut' },
    },
    {
      id: 'door',
      position: [3.875, 1.25, 2],
      shape: { type: 'box', size: [0.1, 2.5, 1] },
      role: { type: 'door' },
    },
  ],
}
const roomIn = (level: Level) => level.objects[0].shape as Room
const openingIn = (level: Level) => openingsOf(level, surveyOf(level).cuts[0]).at(0)

test('a doorway slides along a wall that shrinks past it', () => {
  const { objects } = withFollowers(START, pushWall(START, 'room', 2, -3) as Level, UNHEARD)
  expect(objects[1].position).toEqual([3.875, 1.25, 0.25])
})

test("a wall's material stays on it as corners come and go", () => {
  const names = (level?: Level) => level?.objects[0].faces?.map(({ name }) => name)
  const more = addCorner(START, 'room', 0, [0, -5]) as Level
  expect(names(more)).toEqual(['inner-wall-3'])
  expect(names(removeCorner(more, 'room', 1))).toEqual(['inner-wall-2'])
  expect(names(addCorner(START, 'room', 1, [4, 0]))).toEqual(['inner-wall-2', 'inner-wall-3'])
})

test('through random edits a room stays closed, and its doorway and door stay in a wall that can hold them', () => {
  let made = 0
  for (let seed = 1; seed <= 30; seed++) {
    const random = seeded(seed)
    const steps = () => Math.round(random() * 8 - 4) / 2
    let level = START
    for (let edit = 0; edit < 12; edit++) {
      const { outer } = roomPlanOf(roomIn(level))
      const at = Math.floor(random() * outer.length)
      const [[x, z], [u, v]] = [outer[at], outer[(at + 1) % outer.length]]
      const near = (a: number, b: number): Point2 => [a + steps(), b + steps()]
      const edited = [
        () => moveCorner(level, 'room', at, near(x, z)),
        () => addCorner(level, 'room', at, near((x + u) / 2, (z + v) / 2)),
        () => pushWall(level, 'room', at, steps()),
        () => removeCorner(level, 'room', at),
      ][Math.floor(random() * 4)]()
      if (!edited) continue
      const where = `seed ${seed}, edit ${edit}`
      expect(isClosed(builtMesh(roomIn(edited))), where).toBe(true)
      const plan = roomPlanOf(roomIn(edited))
      const stretches = plan.outer.map((_, wall) => clearStretchOf(plan, wall))
      if (stretches.some(([[a, b], [c, d]]) => (c - a) * (c - a) + (d - b) * (d - b) < 1.1)) continue
      level = withFollowers(level, edited, UNHEARD)
      made++
      expect(openingIn(level), where).toMatchObject({ isThrough: true, area: expect.closeTo(2.5, 2) })
      expect(level.objects[2].position, where).toEqual(level.objects[1].position)
    }
  }
  expect(made).toBeGreaterThan(200)
})
