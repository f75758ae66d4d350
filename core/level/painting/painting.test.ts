import { describe, expect, test } from 'vitest'
import { createWorld } from '../../collision/world.ts'
import { fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { distance, fromTriple, type Triple } from '../../geometry/vec3.ts'
import { emptyLevel, playerSchema, type Level } from '../schema/level.ts'
import { builtMesh, type BlockoutShape } from '../shapes/shapes.ts'
import { Floor, type FloorCell, type Grid } from './floor.ts'
import { boxOfFloor, Fill } from './spread.ts'
import { Stroke } from './stroke.ts'
import { addVolume, eraseCells, gridOf, paintCells } from './volumes.ts'

type Piece = [position: Triple, size: Triple, type?: BlockoutShape['type']]

const GROUND: Piece = [
  [0, -0.5, 0],
  [20, 1, 20],
]
const WALL: Piece = [
  [1.125, 1.5, 0],
  [0.02, 3, 20],
]

function floorOf(pieces: Piece[], grid?: Grid) {
  const meshes = pieces.map(([position, size, type = 'box']) =>
    transformMesh(fromPose({ position }), builtMesh({ type, size })),
  )
  return new Floor(createWorld(mergeMeshes(meshes)), playerSchema.parse({}), grid)
}

function brushed(floor: Floor, radius: number, ...points: Triple[]) {
  const stroke = new Stroke(floor, radius)
  for (const point of points.map(fromTriple))
    stroke.moveTo({ ground: point, atHeight: (y) => ({ ...point, y }) })
  return stroke.painted.cells
}

function seedAt(floor: Floor, point: Triple) {
  const cell = floor.cellAt(fromTriple(point))
  if (!cell) throw new Error('There is no floor there.')
  return cell
}

function connectedFloor(floor: Floor, seed: FloorCell) {
  const fill = new Fill(floor, seed)
  fill.grow(Infinity)
  return fill.found
}

const range = (cells: FloorCell[], axis: 'x' | 'y' | 'z') =>
  [Math.min, Math.max].map((end) => Number(end(...cells.map(({ centre }) => centre[axis])).toFixed(3)) + 0)

describe('the brush', () => {
  test('is round', () => {
    const cells = brushed(floorOf([GROUND]), 2, [0, 0, 0])
    expect(cells.length / 16 / (Math.PI * 4)).toBeCloseTo(1, 1)
    expect(cells.every(({ centre }) => distance(centre, fromTriple([0, 0, 0])) <= 2)).toBe(true)
  })

  test.each([0.1, 1])('of radius %f covers in one leap all that it covers slowly', (radius) => {
    const floor = floorOf([GROUND])
    const slow = Array.from({ length: 101 }, (_, n): Triple => [-8 + 0.16 * n, 0, -5 + 0.11 * n])
    const names = (cells: FloorCell[]) => cells.map(({ x, z }) => `${x} ${z}`).sort()
    expect(names(brushed(floor, radius, slow[0], slow[100]))).toEqual(names(brushed(floor, radius, ...slow)))
  })

  test('stops at a thin wall, even one on the middles of cells, unless it is carried across', () => {
    const floor = floorOf([GROUND, WALL])
    expect(range(brushed(floor, 3, [1.1, 0, 0]), 'x')[1]).toBe(0.875)
    expect(range(brushed(floor, 1, [0, 0, 0], [1.125, 3, 0], [4, 0, 0]), 'x')).toEqual([-0.875, 4.875])
    expect(range(brushed(floor, 1, [0, 0, 0], [1.125, 3, 0], [4, 0, 0]), 'y')).toEqual([0, 0])
  })

  test('keeps to its storey, when it hangs over the edge and when the pointer slips off', () => {
    const floor = floorOf([
      GROUND,
      [
        [0, 2.9, 0],
        [4, 0.2, 4],
      ],
    ])
    expect(range(brushed(floor, 5, [1.9, 3, 0], [4, 0, 0]), 'y')).toEqual([3, 3])
    expect(range(brushed(floor, 5, [0, 0, 0]), 'y')).toEqual([0, 0])
  })

  test.each([
    ['stairs', 6],
    ['stairs', 2],
    ['ramp', 3],
  ] as const)('climbs %s that are %i m long, and does not spill off the side', (type, depth) => {
    const floor = floorOf([
      GROUND,
      [[0, 1.5, -depth / 2], [1, 3, depth], type],
      [
        [0, 2.9, -depth - 1],
        [1, 0.2, 2],
      ],
    ])
    const cells = brushed(floor, 0.4, [0, 0, 1], [0, 3, -depth - 1])
    expect(new Set(cells.map(({ z }) => z)).size).toBe(4 * (depth + 3))
    expect(range(cells, 'y')).toEqual([0, 3])
    expect(range(brushed(floor, 2, [0, 3, -depth - 1]), 'y')[0]).toBeGreaterThan(1)
  })

  test('crosses the cracks between tiles', () => {
    const floor = floorOf([
      [
        [-1.885, -0.1, 0],
        [4, 0.2, 4],
      ],
      [
        [2.135, -0.1, 0],
        [4, 0.2, 4],
      ],
    ])
    expect(range(brushed(floor, 1.5, [-0.5, 0, 0]), 'x')[1]).toBe(0.875)
  })
})

test('the player cannot stand by a wall, under a table or on a steep bank', () => {
  const floor = floorOf([
    GROUND,
    [
      [1.5, 1.5, 0],
      [1, 3, 20],
    ],
    [
      [-4, 1, 0],
      [2, 0.1, 2],
    ],
    [[-4, 1.5, -6], [2, 3, 2], 'ramp'],
  ])
  const spots: Triple[] = [
    [0.6, 0, 0],
    [0.9, 0, 0],
    [-4, 0, 0],
    [-4, 1.5, -6],
  ]
  expect(spots.map((spot) => floor.canStand(seedAt(floor, spot)))).toEqual([true, false, false, false])
})

test('a box covers its rectangle, as far as a wall', () => {
  const floor = floorOf([GROUND, WALL])
  const { cells } = boxOfFloor(
    floor,
    seedAt(floor, [-1.9, 0, -0.9]),
    fromTriple([-1.9, 0, -0.9]),
    fromTriple([5, 0, 0.9]),
  )
  expect([range(cells, 'x'), range(cells, 'z'), cells.length]).toEqual([[-1.875, 0.875], [-0.875, 0.875], 96])
})

describe('a fill', () => {
  const wallWithGap = (gap: number): Piece[] =>
    [-1, 1].map((side) => [
      [1, 1.5, side * (5 + gap / 2)],
      [0.1, 3, 10],
    ])

  test.each([
    [0.3, false],
    [0.8, true],
  ])('at a gap of %f m goes through: %s', (gap, passes) => {
    const floor = floorOf([GROUND, ...wallWithGap(gap)])
    const { cells } = connectedFloor(floor, seedAt(floor, [0.9, 0, 5]))
    expect(range(cells, 'x')[1] > 2).toBe(passes)
    expect(cells.length).toBeGreaterThanOrEqual(44 * 80)
  })

  test('goes up stairs to a floor over the first, but not on to a ledge', () => {
    const floor = floorOf([
      GROUND,
      [[0, 1.5, 0], [2, 3, 5], 'stairs'],
      [
        [0, 2.9, -4.5],
        [4, 0.2, 4],
      ],
      [
        [6, 0.3, 6],
        [2, 0.6, 2],
      ],
    ])
    const filled = connectedFloor(floor, seedAt(floor, [-5, 0, 0]))
    const spots: Triple[] = [
      [0, 0, -5],
      [0, 3, -5],
      [6, 0.6, 6],
      [6, 0, 6],
    ]
    expect(spots.map((spot) => filled.has(floor.squareAt(fromTriple(spot))))).toEqual([
      true,
      true,
      false,
      false,
    ])
  })

  test('of open country can be taken a little at a time', () => {
    const floor = floorOf([
      [
        [0, -0.5, 0],
        [5000, 1, 5000],
      ],
    ])
    const fill = new Fill(floor, seedAt(floor, [0, 0, 0]))
    expect(fill.grow(1000)).toBe(true)
    expect(fill.found.cells.length).toBeLessThan(1200)
  })
})

describe('a volume', () => {
  const blank = addVolume(emptyLevel(''), 'safe', 'safe')

  test('stores a whole floor as one rectangle, however often it is painted', () => {
    const floor = floorOf([GROUND])
    const { cells } = connectedFloor(floor, seedAt(floor, [0, 0, 0]))
    const painted = paintCells(blank, 'safe', cells)
    expect(painted.objects[0].shape).toEqual({ type: 'painted', tiles: [[-40, -40, 80, 80, 0]] })
    expect(paintCells(painted, 'safe', cells)).toBe(painted)
  })

  test('that has been moved and turned is painted and erased where the brush is', () => {
    const moved: Level = {
      ...blank,
      objects: [{ ...blank.objects[0], position: [3.1, 2, -1], rotation: [0, 33, 0] }],
    }
    const painted = paintCells(
      moved,
      'safe',
      brushed(floorOf([GROUND], gridOf(moved, 'safe')), 1, [-4, 0, 4]),
    )
    expect(eraseCells(painted, 'safe', (centre) => distance(centre, fromTriple([-4, 0, 4])) > 1.001)).toBe(
      painted,
    )
    expect(
      eraseCells(painted, 'safe', (centre) => distance(centre, fromTriple([-4, 0, 4])) < 1.001).objects,
    ).toEqual([])
  })

  test('keeps a return point that stands off its paint, while any of its patch is left', () => {
    const role = { type: 'safe' as const, returnPoints: [{ position: [-4, 0, 3] as Triple }] }
    const floor = floorOf([GROUND])
    const cells = [-4, 4].flatMap((x) => brushed(floor, 1, [x, 0, 0]))
    const painted = paintCells({ ...blank, objects: [{ ...blank.objects[0], role }] }, 'safe', cells)
    const told: string[] = []
    const after = (isErased) =>
      eraseCells(painted, 'safe', isErased, (words) => told.push(words)).objects[0].role
    expect([after(({ x }) => x > 0), after(({ z }) => z > 0), told]).toEqual([role, role, []])
    expect([after(({ x }) => x < 0), told]).toEqual([
      { type: 'safe' },
      [expect.stringContaining('return point')],
    ])
  })

  test('loses the return point of a patch that is erased', () => {
    const returnPoints = [-4, 4].map((x) => ({ position: [x, 0, 0] as Triple }))
    const placed: Level = {
      ...blank,
      objects: [{ ...blank.objects[0], role: { type: 'safe', returnPoints } }],
    }
    const painted = paintCells(placed, 'safe', brushed(floorOf([GROUND]), 1, [-4, 0, 0], [4, 0, 0]))
    expect(eraseCells(painted, 'safe', ({ x }) => x < 0).objects[0].role).toEqual({
      type: 'safe',
      returnPoints: [returnPoints[1]],
    })
  })
})
