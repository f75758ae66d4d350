import { expect, it } from 'vitest'
import { fromPose, IDENTITY } from '../../geometry/transform.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { loadCarve } from '../cuts.ts'
import { facesOf, facetsOf, keepFaces, nameFlatFaces, onlyFaces, type FacedMesh } from './faces.ts'
import { builtMesh } from './shapes.ts'
import { surfaceOf } from './surface.ts'

const SIX = ['back', 'bottom', 'front', 'left', 'right', 'top']
const INSIDE = ['ceiling', 'floor', 'inner-back', 'inner-front', 'inner-left', 'inner-right']
const namesOf = (mesh: FacedMesh) => [...new Set(facesOf(mesh))].sort()

it.each([
  ['box', SIX],
  ['stairs', SIX],
  ['ramp', ['back', 'bottom', 'left', 'right', 'top']],
  ['cylinder', ['bottom', 'side', 'top']],
  ['room', [...SIX, ...INSIDE].sort()],
] as const)('a %s has the same faces at any size', (type, names) => {
  const sizes: Triple[] = [
    [2, 3, 4],
    [9, 0.5, 20],
    [0.3, 12, 0.4],
  ]
  for (const size of sizes) expect(namesOf(builtMesh({ type, size }))).toEqual(names)
})

it('the flat faces of a convex shape each have a name, and those of a box are the usual six', () => {
  const box = builtMesh({ type: 'box', size: [1, 2, 3] })
  expect(nameFlatFaces(box).faces).toEqual(facesOf(box))
  const octagon = nameFlatFaces(builtMesh({ type: 'cylinder', size: [1, 1, 1], sides: 8 }))
  expect(namesOf(octagon)).toHaveLength(10)
})

it("a doorway leaves a room's faces their names, and its sill is floor", async () => {
  const shape = { type: 'room', size: [6, 3, 6] as Triple } as const
  const doorway = {
    object: { shape: { type: 'box', size: [1, 2, 1] as Triple } as const },
    transform: fromPose({ position: [0, -0.25, 3] }),
  }
  const carved = (await loadCarve())({ object: { shape }, transform: IDENTITY }, [doorway])
  const mesh = keepFaces(builtMesh(shape), carved)
  expect(namesOf(mesh)).toEqual([...SIX, ...INSIDE, 'cut'].sort())
  const inWall = facetsOf(mesh).flatMap(({ middle, normal }, at) =>
    middle.z > 2.76 && middle.z < 2.99 && Math.abs(middle.x) < 0.6 && Math.abs(middle.y) < 1.4
      ? `${facesOf(mesh)[at]} ${normal.y > 0.5}`
      : [],
  )
  expect(new Set(inWall)).toEqual(new Set(['floor true', 'cut false']))
})

it.each([1, -1])(
  'a texture wraps a cylinder upright and unstretched, with a scale of %d across',
  (across) => {
    const side = onlyFaces(builtMesh({ type: 'cylinder', size: [2, 3, 2] }), ['side'])
    const space = fromPose({ position: [7, 4, 9], scale: [across, 1, 1] })
    const { positions, uvs } = surfaceOf(side, { space, tile: 1, turn: 0 })
    const us = uvs.filter((_, at) => at % 2 === 0)
    expect(Math.max(...us) - Math.min(...us)).toBeCloseTo(2 * Math.PI, 1)
    us.forEach((_, vertex) => expect(uvs[vertex * 2 + 1]).toBeCloseTo(-4 - positions[vertex * 3 + 1], 4))
  },
)
