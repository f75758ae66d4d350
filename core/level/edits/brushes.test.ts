import { describe, expect, test } from 'vitest'
import { randomPoint, randomTriple, seeded, type Random } from '../../collision/testing/wander.ts'
import { heightOver, middleOf, volumeOf as solidVolume, type Polyhedron } from '../../geometry/polyhedron.ts'
import { transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { add, normalize, scale, toTriple, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { castOf } from '../../play/bake/cast.ts'
import { piecesOf } from '../../play/bake/pieces.ts'
import { findEditFault } from '../edit-fault.ts'
import { formatLevel } from '../file/format-level.ts'
import { parseLevel } from '../file/parse-level.ts'
import { NO_HISTORY, record, travel } from '../history.ts'
import { placeAll, worldTransformOf } from '../placement.ts'
import { emptyLevel, type Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { facetsOf } from '../shapes/faces.ts'
import { builtMesh, type BuiltShape } from '../shapes/shapes.ts'
import { surfaceOf } from '../shapes/surface.ts'
import { isClosed, volumeOf } from '../shapes/testing/solids.ts'
import { findObject } from '../structure.ts'
import { oldFacesOf, pointsOf, solidOf } from './brush-solid.ts'
import {
  addVertices,
  clipBrushes,
  extrudeFace,
  mergeBrushes,
  moveVertices,
  pushBrushFace,
  removeVertices,
  snapVertices,
} from './brushes.ts'
import { UNHEARD } from './tell.ts'

const levelOf = (...objects: LevelObject[]): Level => ({ ...emptyLevel('Brushes'), objects })
const cube = (more = {}): LevelObject => ({
  id: 'a',
  position: [1, 1, 1],
  shape: { type: 'box', size: [2, 2, 2] },
  ...more,
})
const solid = (level: Level | undefined, id = 'a') => solidOf(level as Level, id) as Polyhedron
const faceTowards = (level: Level, y: number) => ({
  id: 'a',
  face: solid(level).faces.findIndex(({ normal }) => normal.y === y),
})

function randomEdit(level: Level, random: Random): Level | undefined {
  const oneOf = <T>(all: readonly T[]): T => all[Math.floor(random() * all.length)]
  const ids = level.objects.map(({ id }) => id)
  const id = oneOf(ids)
  const own = solid(level, id)
  const step = oneOf([1, 0.5, 0.25, 0.001])
  const offset = vec3(...randomTriple(random, -2, 2).map((part) => Math.round(part / step) * step))
  const face = Math.floor(random() * own.faces.length)
  const corners = pointsOf(own, own.faces[face])
  const plane = {
    point: oneOf([middleOf(own.vertices), ...corners]),
    normal: normalize(randomPoint(random, 1)),
  }
  return oneOf([
    () => moveVertices(level, ids, corners.slice(0, 1), offset),
    () => moveVertices(level, ids, corners.slice(0, 2), offset, true),
    () => moveVertices(level, [id], corners, offset, true),
    () => addVertices(level, [id], [add(corners[0], offset)]),
    () => removeVertices(level, [id], corners.slice(0, 1)),
    () => snapVertices(level, [id], step),
    () => pushBrushFace(level, { id, face }, scale(offset, 0.5)),
    () => extrudeFace(level, { id, face }, offset)?.level,
    () => clipBrushes(level, [id], plane, oneOf(['back', 'front', 'both'] as const))?.level,
    () => (ids.length > 1 ? mergeBrushes(level, ids.slice(-3), UNHEARD)?.level : undefined),
  ])()
}

const cornersOf = (mesh: TriangleMesh): Vec3[] => facetsOf(mesh).flatMap(({ corners }) => corners)

test('random edits leave brushes convex, closed, solid as drawn, and undone exactly', async () => {
  let made = 0
  for (let seed = 1; seed <= 24; seed++) {
    const random = seeded(seed)
    const pose = [
      {},
      { rotation: randomTriple(random, -180, 180) },
      { scale: [2, 0.5, 1], position: [900, 3, -70] },
    ]
    const shape = { type: ['box', 'ramp', 'cylinder', 'box'][seed % 4], size: [2, 3, 4] }
    const moments = [
      { document: { level: levelOf(cube({ shape, ...pose[seed % 3] })), scripts: {} }, selection: [] },
    ]
    let history = NO_HISTORY
    for (let edit = 0; edit < 25; edit++) {
      const before = moments[moments.length - 1]
      const level = randomEdit(before.document.level, random)
      const after = level && { ...before, document: { ...before.document, level } }
      if (!after || history === (history = record(history, before, after, 'Edit'))) continue
      moments.push(after)
      made++
      expect(findEditFault(before.document.level, level)).toBeUndefined()
      const saved = parseLevel(formatLevel(level), 'saved.level.json').level
      for (const { member, collider } of await piecesOf(castOf(saved), async () => undefined)) {
        const object = findObject(level, member.id) as LevelObject
        if (object === findObject(before.document.level, member.id)) continue
        const mesh = collider as TriangleMesh
        const [solidCorners, where] = [cornersOf(mesh), `seed ${seed}, edit ${edit}`]
        expect(isClosed(mesh), where).toBe(true)
        // Behind every face lies all of it, so it is convex and the right way out.
        const own = solid(level, member.id)
        const heights = own.faces.flatMap(({ loop, normal }) =>
          solidCorners.map((corner) => heightOver({ point: own.vertices[loop[0]], normal }, corner)),
        )
        expect(Math.max(...heights), where).toBeLessThan(1e-3)
        expect(solidVolume(own), where).toBeGreaterThan(0)
        expect(Math.abs(volumeOf(mesh) - solidVolume(own)), where).toBeLessThan(0.01)
        const { positions } = surfaceOf(builtMesh(object.shape as BuiltShape))
        const indices = Uint32Array.from({ length: positions.length / 3 }, (_, at) => at)
        const drawn = cornersOf(transformMesh(worldTransformOf(level, member.id), { positions, indices }))
        const gaps = drawn.flatMap((corner, at) =>
          toTriple(add(corner, scale(solidCorners[at], -1))).map(Math.abs),
        )
        expect([drawn.length, Math.max(...gaps) < 1e-4], where).toEqual([solidCorners.length, true])
      }
    }
    let now = { ...moments[moments.length - 1], history } as ReturnType<typeof travel>
    for (const done of [...moments.keys()].reverse()) {
      now = travel(now.history, now, done)
      expect(now.document).toEqual(moments[done].document)
    }
  }
  expect(made).toBeGreaterThan(350)
})

describe('a box', () => {
  const box = levelOf(cube())

  test('becomes a wedge when one edge is put on another', () => {
    const wedge = solid(moveVertices(box, ['a'], [vec3(0, 2, 2), vec3(2, 2, 2)], vec3(0, -2, 0), true))
    expect([wedge.vertices.length, wedge.faces.length, solidVolume(wedge)]).toEqual([6, 5, 4])
  })

  test('is never flattened, and keeps an edge that is dragged', () => {
    const top = solid(box).vertices.filter(({ y }) => y === 2)
    expect(moveVertices(box, ['a'], top, vec3(0, -2, 0), true)).toBeUndefined()
    expect(
      moveVertices(box, ['a'], [vec3(0, 2, 2), vec3(2, 2, 2)], vec3(0, -1.5, -1.5), true),
    ).toBeUndefined()
    expect(removeVertices(box, ['a'], top)).toBeUndefined()
    expect(pushBrushFace(box, faceTowards(box, 1), vec3(0, -2, 0))).toBeUndefined()
    expect(extrudeFace(box, faceTowards(box, 1), vec3(0, -3, 0))).toBeUndefined()
  })

  test('clipped in two and merged again is as it was', () => {
    const halves = clipBrushes(
      box,
      ['a'],
      { point: vec3(0.5, 0, 0), normal: normalize(vec3(2, 0, -1)) },
      'both',
    )
    expect(['a', 'a-2'].map((id) => solidVolume(solid(halves?.level, id)))).toEqual([4, 4])
    const merged = mergeBrushes(halves?.level as Level, ['a', 'a-2'], UNHEARD)?.level
    expect([merged?.objects.length, solid(merged).vertices.length, solidVolume(solid(merged))]).toEqual([
      1, 8, 8,
    ])
  })

  test('leaves its children and instances where they stood', () => {
    const level = levelOf(
      cube(),
      { id: 'lamp', parent: 'a', position: [0, 2, 0] },
      { id: 'b', instanceOf: 'a', position: [9, 1, 1] },
    )
    const lamps = (now: Level): Triple[] =>
      placeAll(now).flatMap(({ id, transform }) => (id.endsWith('lamp') ? [toTriple(transform.origin)] : []))
    expect(lamps(level)).toHaveLength(2)
    expect(lamps(pushBrushFace(level, faceTowards(level, 1), vec3(0, 3, 0)) as Level)).toEqual(lamps(level))
  })

  test('keeps the material of a face that is tilted, split, clipped or extruded', () => {
    const grass = { preset: 'grass' } as const
    const painted = levelOf(cube({ faces: [{ name: 'top', material: grass }] }))
    const grassy = (level: Level | undefined, id = 'a') =>
      oldFacesOf(level as Level, id).flatMap(({ material, normal }) =>
        material?.preset ? [normal.y > 0] : [],
      )
    expect(grassy(moveVertices(painted, ['a'], [vec3(0, 2, 2), vec3(2, 2, 2)], vec3(0, 5, 0)))).toEqual([
      true,
    ])
    expect(grassy(moveVertices(painted, ['a'], [vec3(0, 2, 2)], vec3(0, 1, 0)))).toEqual([true, true])
    const halves = clipBrushes(painted, ['a'], { point: vec3(1, 1, 1), normal: vec3(1, 0, 0) }, 'both')?.level
    expect([grassy(halves), grassy(halves, 'a-2')]).toEqual([[true], [true]])
    expect(grassy(extrudeFace(painted, faceTowards(painted, 1), vec3(0, 1, 0))?.level, 'a-2')).toEqual([true])
  })
})
