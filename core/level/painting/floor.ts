import { STEP_GRACE } from '../../collision/tolerances.ts'
import type { Touch, World } from '../../collision/world.ts'
import { IDENTITY, invert, transformPoint, type Transform } from '../../geometry/transform.ts'
import { cosDegrees } from '../../geometry/trig.ts'
import { add, distance, length, lerp, subtract, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Player } from '../schema/level.ts'
import { paintedSchema, type PaintedCell } from '../shapes/painted.ts'

/** The squares of a painted volume: their side in its own space, and where that space is in the world. */
export interface Grid {
  cell: number
  transform: Transform
}

const USUAL_GRID: Grid = { cell: paintedSchema.shape.cell.parse(undefined), transform: IDENTITY }

/** A square of a grid with the floor found under its middle. Its `y` is in the world. */
export interface FloorCell extends PaintedCell {
  centre: Vec3
  normal: Vec3
  standable?: boolean
}

export const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
] as const

const DOWN = vec3(0, -1, 0)
/** Paint crosses cracks up to twice this wide, as between the tiles of a kit. */
const CRACK = 0.03
/** Paint follows slopes even for a player who takes no steps. */
const LEAST_RISE = 0.15
/** A wall exactly on a cell's middle is still met. */
const OVERSHOOT = 0.001

/** The ground of a level as squares of a grid, and which of them join. */
export class Floor {
  readonly grid: Grid
  readonly player: Player
  /** The side of a square, in metres. */
  readonly side: number
  private readonly world: World
  private readonly toGrid: Transform
  private readonly rise: number
  private readonly leastUpright: number

  constructor(world: World, player: Player, grid = USUAL_GRID) {
    this.world = world
    this.player = player
    this.grid = grid
    this.side = grid.cell * length(grid.transform.x)
    this.toGrid = invert(grid.transform)
    this.rise = Math.max(player.stepHeight, LEAST_RISE) + STEP_GRACE
    this.leastUpright = cosDegrees(player.maxSlope + 0.5)
  }

  squareAt(point: Vec3): PaintedCell {
    const { x, z } = transformPoint(this.toGrid, point)
    return { x: Math.floor(x / this.grid.cell), z: Math.floor(z / this.grid.cell), y: point.y }
  }

  /** The ground from a step above a point to `depth` below it. */
  under(point: Vec3, depth = this.rise): Touch | undefined {
    const top = add(point, vec3(0, this.rise, 0))
    const reach = this.rise + depth
    const hit = this.world.raycast(top, DOWN, reach)
    if (hit) return hit
    const lip = this.world.sweepSphere(top, CRACK, DOWN, reach)
    return lip && lip.distance > 0 ? lip : undefined
  }

  /** The cell of a point on the ground or, if a wall parts it from that cell's middle, the nearest on its own side. */
  cellAt(point: Vec3): FloorCell | undefined {
    const { x, z } = this.squareAt(point)
    const near = [[0, 0], ...SIDES, [1, 1], [1, -1], [-1, 1], [-1, -1]]
    const cells = near.flatMap(([dx, dz]) => this.reach(point, x + dx, z + dz) ?? [])
    return cells.sort((a, b) => distance(a.centre, point) - distance(b.centre, point)).at(0)
  }

  /** The cell in a square close by, if the ground runs there with no wall, ledge or drop on the way. */
  reach(from: Vec3, x: number, z: number): FloorCell | undefined {
    const { cell, transform } = this.grid
    const middle = { ...transformPoint(transform, vec3((x + 0.5) * cell, 0, (z + 0.5) * cell)), y: from.y }
    // Narrow stairs can rise twice within one square.
    const halfway = (): Touch | undefined => this.stride(from, lerp(from, middle, 0.5))
    const ground = this.stride(from, middle) ?? this.stride(halfway()?.point, middle)
    return (
      ground && { x, z, y: ground.point.y, centre: { ...middle, y: ground.point.y }, normal: ground.normal }
    )
  }

  /** Whether there is room for the player somewhere on a cell, and it is not too steep. */
  canStand(cell: FloorCell): boolean {
    return (cell.standable ??= !this.isSteep(cell) && this.hasRoom(cell))
  }

  private stride(from: Vec3 | undefined, to: Vec3): Touch | undefined {
    if (!from) return undefined
    const end = { ...to, y: from.y }
    const way = subtract(end, from)
    const knee = add(from, vec3(0, this.rise, 0))
    const isBlocked = length(way) > 0 && this.world.raycast(knee, way, length(way) + OVERSHOOT)
    return isBlocked ? undefined : this.under(end)
  }

  /** The bevel of a flagstone is steep too, but the ground round it is not. */
  private isSteep({ centre, normal }: FloorCell): boolean {
    if (normal.y >= this.leastUpright) return false
    const reach = 0.4 * this.side
    const level = SIDES.filter(([dx, dz]) => {
      const ground = this.under(add(centre, vec3(dx * reach, 0, dz * reach)))
      return ground !== undefined && ground.normal.y >= this.leastUpright
    })
    return level.length < 2
  }

  private hasRoom({ centre }: FloorCell): boolean {
    const { radius, height } = this.player
    const girth = Math.max(radius - this.side / 2, radius / 2)
    const high = height - girth - STEP_GRACE
    const low = Math.min(high, this.rise + girth)
    return (
      this.world.overlapCapsule(add(centre, vec3(0, low, 0)), add(centre, vec3(0, high, 0)), girth).length ===
      0
    )
  }
}
