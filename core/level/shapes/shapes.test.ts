import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boundsOf } from '../../geometry/bounds.ts'
import { isSimple } from '../../geometry/polygon.ts'
import { cutsThrough, isCut, isCuttable, loadCarve } from '../cuts.ts'
import { findLevelFault } from '../file/level-fault.ts'
import { placeAll } from '../placement.ts'
import { emptyLevel } from '../schema/level.ts'
import { cellsOf, tilesOf } from './painted.ts'
import { builtMesh } from './shapes.ts'
import { surfaceOf } from './surface.ts'
import { isClosed, volumeOf } from './testing/solids.ts'

const size = [2, 3, 4]
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
]
const ELL = [
  [0, 0],
  [2, 0],
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 2],
]

test.each([
  [{ type: 'box', size }, 24],
  [{ type: 'ramp', size }, 12],
  [{ type: 'stairs', size, steps: 3 }, 16],
  [{ type: 'stairs', size, steps: 1 }, 24],
  [{ type: 'cylinder', size, sides: 4 }, 12],
  [{ type: 'room', size, thickness: 0.5 }, 24 - 1 * 2 * 3],
  [{ type: 'room', size, thickness: 0.5, ceiling: false }, 24 - 1 * 2.5 * 3],
  [{ type: 'room', size, thickness: 0.5, outline: SQUARE }, 24 - 1 * 2 * 3],
  [{ type: 'room', size, thickness: 0.5, ceiling: false, outline: SQUARE.toReversed() }, 24 - 1 * 2.5 * 3],
  [{ type: 'room', size, thickness: 0.25, outline: [...ELL, ELL[0]] }, 18 - 2.5 * (1.5 * 1.5 + 0.5 * 2)],
  [{ type: 'arch', size, form: 'filled', segments: 2 }, 4 * (4 + 1)],
  [{ type: 'arch', size, form: 'square', segments: 2 }, 24 - 4 * (2 + 0.25)],
  [{ type: 'arch', size, segments: 2 }, 4 * (5 - 2.25)],
  [{ type: 'brush', size, points: [...SQUARE.map(([x, z]) => [x, 0, z]), [0, 9, 0], [0.1, 1, 0.1]] }, 8],
])('%j is a closed solid that fills its size and faces outwards', (shape, volume) => {
  const mesh = builtMesh(shape)
  expect(isClosed(mesh)).toBe(true)
  expect(volumeOf(mesh)).toBeCloseTo(volume, 9)
  expect(boundsOf(mesh.positions)).toEqual({ min: [-1, -1.5, -2], max: [1, 1.5, 2] })
})

test('arches, spiral stairs and outlined rooms are closed and face outwards, whatever their fields', () => {
  const side = fc.integer({ min: 1, max: 40 }).map((quarters) => quarters / 4)
  const sized = { size: fc.tuple(side, side, side), thickness: side.map((length) => length / 4) }
  const small = fc.integer({ min: -3, max: 3 })
  const shapes = fc.oneof(
    fc.record({
      ...sized,
      type: fc.constant('arch'),
      form: fc.constantFrom('round', 'square', 'filled'),
      rise: fc.option(side, { nil: undefined }),
      segments: fc.integer({ min: 2, max: 16 }),
    }),
    fc.record({
      size: sized.size,
      type: fc.constant('spiral-stairs'),
      turn: fc.integer({ min: 15, max: 900 }),
      steps: fc.integer({ min: 1, max: 30 }),
      clockwise: fc.boolean(),
      post: fc.boolean(),
    }),
    fc.record({
      ...sized,
      type: fc.constant('room'),
      ceiling: fc.boolean(),
      outline: fc
        .array(fc.tuple(small, small), { minLength: 3, maxLength: 14 })
        .map((corners) => corners.sort(([a, b], [c, d]) => Math.atan2(a, b) - Math.atan2(c, d)))
        .filter(isSimple),
    }),
  )
  fc.assert(
    fc.property(shapes, (shape) => {
      const mesh = builtMesh(shape)
      expect(isClosed(mesh)).toBe(true)
      expect(volumeOf(mesh)).toBeGreaterThan(0)
      expect(mesh.faces).toHaveLength(mesh.indices.length / 3)
    }),
    { seed: 1, numRuns: 150 },
  )
})

test.each([
  [{ type: 'brush' }, 'shape.points of "odd" is missing.'],
  [{ type: 'brush', points: [[0, 0, 0]] }, 'shape.points of "odd" must be at least 4 entries long.'],
  [{ type: 'brush', points: SQUARE }, /^shape.points\[0\].* of "odd" /],
  [{ type: 'brush', points: SQUARE.map(([x, z]) => [x, x + z, z]) }, /must not all lie in one plane/],
  [{ type: 'brush', points: SQUARE.map(([x, z]) => [x, x * z * 1e-4, z]) }, /at least 1 mm thick/],
  [{ type: 'brush', points: SQUARE.map(([x, z]) => [x, x * z * 1e308, z]) }, /must be at most 1000000/],
  [{ type: 'brush', points: Array(300).fill([0, 0, 0]) }, /must be at most 256 entries long/],
  [
    { type: 'room', outline: [0, 2, 1, 3].map((at) => SQUARE[at]) },
    /shape.outline of "odd" must go once round/,
  ],
  [{ type: 'room', outline: [0, 1, 2].map((x) => [x, x]) }, /must go once round/],
  [{ type: 'room', outline: [0, 0, 0].map((x) => [x, x]) }, /must go once round/],
])('malformed shape %# is refused with its cause', (shape, reason) => {
  const level = { ...emptyLevel('Odd'), objects: [{ id: 'odd', shape: { size, ...shape } }] }
  expect(findLevelFault(level)?.reason).toMatch(reason)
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
