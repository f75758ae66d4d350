import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boundsOf } from '../../geometry/bounds.ts'
import { cutsThrough, isCut, isCuttable, loadCarve } from '../cuts.ts'
import { placeAll } from '../placement.ts'
import { emptyLevel } from '../schema/level.ts'
import { cellsOf, tilesOf } from './painted.ts'
import { builtMesh } from './shapes.ts'
import { surfaceOf } from './surface.ts'

function volumeOf({ positions, indices }) {
  let sum = 0
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((n) => positions.subarray(indices[at + n] * 3))
    sum +=
      a[0] * (b[1] * c[2] - b[2] * c[1]) +
      a[1] * (b[2] * c[0] - b[0] * c[2]) +
      a[2] * (b[0] * c[1] - b[1] * c[0])
  }
  return sum / 6
}

function isClosed({ indices }) {
  const next = (at) => indices[at % 3 === 2 ? at - 2 : at + 1]
  const edges = new Set([...indices].map((from, at) => `${from} ${next(at)}`))
  return edges.size === indices.length && [...indices].every((from, at) => edges.has(`${next(at)} ${from}`))
}

const size = [2, 3, 4]

test.each([
  [{ type: 'box', size }, 24],
  [{ type: 'ramp', size }, 12],
  [{ type: 'stairs', size, steps: 3 }, 16],
  [{ type: 'stairs', size, steps: 1 }, 24],
  [{ type: 'cylinder', size, sides: 4 }, 12],
  [{ type: 'room', size, thickness: 0.5 }, 24 - 1 * 2 * 3],
  [{ type: 'room', size, thickness: 0.5, ceiling: false }, 24 - 1 * 2.5 * 3],
])('%j is a closed solid that fills its size and faces outwards', (shape, volume) => {
  const mesh = builtMesh(shape)
  expect(isClosed(mesh)).toBe(true)
  expect(volumeOf(mesh)).toBeCloseTo(volume, 9)
  expect(boundsOf(mesh.positions)).toEqual({ min: [-1, -1.5, -2], max: [1, 1.5, 2] })
})

test('a ramp rises towards -Z', () => {
  const { positions } = builtMesh({ type: 'ramp', size })
  const tops = [0, 1, 2, 3, 4, 5].filter((n) => positions[n * 3 + 1] > 0)
  expect(tops.map((n) => positions[n * 3 + 2])).toEqual([-2, -2])
})

test('a box keeps its sharp edges and a cylinder is shaded round', () => {
  expect(new Set(surfaceOf(builtMesh({ type: 'box', size })).normals.map(Math.abs))).toEqual(new Set([0, 1]))
  const { positions, normals } = surfaceOf(builtMesh({ type: 'cylinder', size: [2, 2, 2] }))
  expect(normals.at(-3)).toBeCloseTo(positions.at(-3), 5)
})

test('a cut takes its own volume from a plain shape, and leaves a door alone', async () => {
  const placed = placeAll({
    ...emptyLevel('Cuts'),
    objects: [
      { id: 'wall', position: [100, 0, 0], rotation: [0, 90, 0], shape: { type: 'box', size: [4, 4, 0.5] } },
      { id: 'gap', position: [100, -1, 0], shape: { type: 'box', size: [0.5, 2, 1] }, role: { type: 'cut' } },
      { id: 'far', shape: { type: 'box', size }, role: { type: 'cut' } },
      { id: 'door', position: [100, -1, 0], shape: { type: 'box', size }, role: { type: 'door' } },
    ],
  })
  const [wall, ...others] = placed.filter(isCuttable)
  const cuts = cutsThrough(wall, placed.filter(isCut))
  expect(others).toEqual([])
  expect(cuts.map(({ id }) => id)).toEqual(['gap'])
  expect(volumeOf((await loadCarve())(wall, cuts))).toBeCloseTo(8 - 1, 3)
})

test('painted cells survive being stored, and a flat floor takes one tile', () => {
  const small = fc.integer({ min: -4, max: 4 })
  const key = ({ x, z, y }) => `${x} ${z} ${y}`
  fc.assert(
    fc.property(
      fc.array(fc.record({ x: small, z: small, y: fc.constantFrom(0, 3) }), { maxLength: 150, size: 'max' }),
      (cells) => {
        expect(cellsOf(tilesOf(cells)).map(key).sort()).toEqual([...new Set(cells.map(key))].sort())
      },
    ),
  )
  expect(
    tilesOf(
      cellsOf([
        [0, 0, 20, 30, 1],
        [20, 0, 20, 30, 1],
      ]),
    ),
  ).toEqual([[0, 0, 40, 30, 1]])
})

test('a painted body has no faces between its cells, even over a step', () => {
  const { indices } = builtMesh({
    type: 'painted',
    tiles: [
      [0, 0, 1, 1, 0],
      [1, 0, 1, 1, 0.2],
    ],
  })
  expect(indices.length / 6).toBe(2 + 6)
})
