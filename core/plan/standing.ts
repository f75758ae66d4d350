import { createWorld } from '../collision/world.ts'
import { sizeOf, type Bounds } from '../geometry/bounds.ts'
import { mergeMeshes, type TriangleMesh } from '../geometry/triangle-mesh.ts'
import { cross, distance, length, normalize, subtract, vec3, type Vec3 } from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import { eachTriangle, upwardArea } from './parts.ts'

/** A sample of ground with room to stand. */
export interface Spot extends Vec3 {
  covered: boolean
  /** Flat enough to be the floor of a storey. */
  level: boolean
  /** It is a floor of the level, and not a roof or scenery. */
  used: boolean
}

export interface Standing {
  /** Metres between spots. */
  cell: number
  spots: Spot[]
}

interface Crossing {
  y: number
  /** The Y of the face's normal. */
  up: number
}

const FINEST_CELL = 0.5
const MOST_COLUMNS = 40_000
/** Columns stand off the grid that levels are built on, so that none runs down an edge. */
const OFFSET = { x: 0.4871, z: 0.5347 }
/** In metres. Faces this close lie on one another. */
const TOUCHING = 0.02
/** The least Y of the normal of ground that can be walked, and of a level floor. */
const WALKABLE = 0.6
const FLAT = 0.99
/** In square metres. Less than this, cut off from all else, is the top of a cupboard or a post. */
const SMALLEST_ISLAND = 6
/** How far an anchor may be over its floor, and beside it, in metres. */
const ANCHOR = { over: 2.2, under: 0.4, beside: 1 }

/**
 * Samples where one could stand, and tells floors from roofs: ground is used if it leads to an anchor, or is
 * mostly under cover. It is a quick guess, good for drawing. Where the player can really go is the checker's to say.
 */
export function standingIn(
  meshes: TriangleMesh[],
  extent: Bounds,
  anchors: Vec3[],
  isDeadly: (point: Vec3) => boolean,
  player: Player,
): Standing {
  const [width, , depth] = sizeOf(extent)
  const cell = Math.max(
    FINEST_CELL,
    Math.sqrt((width * depth) / MOST_COLUMNS),
    (width + depth) / MOST_COLUMNS,
  )
  if (meshes.length === 0) return { cell: FINEST_CELL, spots: [] }
  const grid = new Grid(extent, cell)
  const columns = crossingsOf(meshes, grid).map((crossings, at) =>
    floorsOf(crossings, 0.85 * player.height)
      .map(({ y, covered, level }): Spot => ({
        level,
        x: grid.xOf(at % grid.across),
        y,
        z: grid.zOf(Math.floor(at / grid.across)),
        covered,
        used: false,
      }))
      .filter((spot) => !isDeadly(spot)),
  )
  const near = ({ x, z }: Vec3, reach: number): Spot[] => {
    const found: Spot[] = []
    grid.each(x - reach, z - reach, x + reach, z + reach, (at) => found.push(...(columns[at] ?? [])))
    return found
  }

  const world = createWorld(mergeMeshes(meshes))
  const step = Math.max(player.stepHeight, cell)
  const isOpen = (a: Vec3, b: Vec3): boolean => {
    const y = Math.max(a.y, b.y) + player.height / 2
    const [from, to] = [vec3(a.x, y, a.z), vec3(b.x, y, b.z)]
    return distance(from, to) === 0 || !world.raycast(from, normalize(subtract(to, from)), distance(from, to))
  }
  const anchored = new Set(
    anchors.flatMap((anchor) =>
      near(anchor, Math.max(cell, ANCHOR.beside)).filter(
        (spot) =>
          anchor.y - spot.y < ANCHOR.over &&
          spot.y - anchor.y < ANCHOR.under &&
          isOpen(spot, vec3(anchor.x, spot.y, anchor.z)),
      ),
    ),
  )

  const isInExtent = ({ x, z }: Vec3): boolean =>
    x >= extent.min[0] && x <= extent.max[0] && z >= extent.min[2] && z <= extent.max[2]
  const spots: Spot[] = []
  const seen = new Set<Spot>()
  for (const start of columns.flat()) {
    if (seen.has(start)) continue
    const island = [start]
    seen.add(start)
    for (const spot of island) {
      for (const next of near(spot, 1.1 * cell)) {
        if (seen.has(next) || Math.abs(next.y - spot.y) > step || !isOpen(spot, next)) continue
        seen.add(next)
        island.push(next)
      }
    }
    // What runs on beyond the level, as a sea does, only seems covered.
    const isIndoors =
      island.filter(({ covered }) => covered).length > 0.6 * island.length && island.every(isInExtent)
    const isAnchored = island.some((spot) => anchored.has(spot))
    if (!isAnchored && island.length * cell * cell < SMALLEST_ISLAND) continue
    for (const spot of island) spots.push(Object.assign(spot, { used: isIndoors || isAnchored }))
  }
  // With no anchor and little cover, there is nothing to tell a roof by.
  const used = spots.filter((spot) => spot.used).length
  if (anchored.size === 0 && used < spots.length / 4) for (const spot of spots) spot.used = true
  return { cell, spots }
}

class Grid {
  readonly across: number
  private readonly down: number
  private readonly left: number
  private readonly top: number
  private readonly cell: number

  constructor({ min, max }: Bounds, cell: number) {
    this.cell = cell
    this.left = Math.floor(min[0] / cell) - 1 + OFFSET.x
    this.top = Math.floor(min[2] / cell) - 1 + OFFSET.z
    this.across = Math.ceil(max[0] / cell - this.left) + 1
    this.down = Math.ceil(max[2] / cell - this.top) + 1
  }

  xOf(column: number): number {
    return (this.left + column) * this.cell
  }

  zOf(row: number): number {
    return (this.top + row) * this.cell
  }

  /** The columns in a rectangle. */
  each(
    x0: number,
    z0: number,
    x1: number,
    z1: number,
    visit: (at: number, x: number, z: number) => void,
  ): void {
    const { cell, left, top, across, down } = this
    const lastColumn = Math.min(across - 1, Math.floor(x1 / cell - left))
    const lastRow = Math.min(down - 1, Math.floor(z1 / cell - top))
    for (let row = Math.max(0, Math.ceil(z0 / cell - top)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.ceil(x0 / cell - left)); column <= lastColumn; column++)
        visit(row * across + column, this.xOf(column), this.zOf(row))
    }
  }
}

/** By column, with gaps where there is nothing. */
function crossingsOf(meshes: TriangleMesh[], grid: Grid): Crossing[][] {
  const columns: Crossing[][] = []
  for (const mesh of meshes) {
    eachTriangle(mesh, [-Infinity, Infinity], (a, b, c) => {
      const area = upwardArea(a, b, c)
      if (area === 0) return
      const up = area / length(cross(subtract(b, a), subtract(c, a)))
      const [x0, x1] = [Math.min(a.x, b.x, c.x), Math.max(a.x, b.x, c.x)]
      grid.each(x0, Math.min(a.z, b.z, c.z), x1, Math.max(a.z, b.z, c.z), (at, x, z) => {
        const point = vec3(x, 0, z)
        const u = upwardArea(point, b, c) / area
        const v = upwardArea(a, point, c) / area
        if (u < 0 || v < 0 || u + v > 1) return
        ;(columns[at] ??= []).push({ y: u * a.y + v * b.y + (1 - u - v) * c.y, up })
      })
    })
  }
  return columns
}

function floorsOf(crossings: Crossing[], headroom: number): Pick<Spot, 'y' | 'covered' | 'level'>[] {
  crossings.sort((a, b) => a.y - b.y)
  const total = crossings.reduce((sum, { up }) => sum + Math.sign(up), 0)
  const floors = []
  let below = 0
  let highest = { y: -Infinity, up: 0 }
  for (const [at, { y, up }] of crossings.entries()) {
    below += Math.sign(up)
    if (up >= WALKABLE) highest = { y, up }
    const above = crossings.at(at + 1)?.y ?? Infinity
    // Counted from both ends, since a floor with no underside looks like the top of a solid from one.
    const isBuried = below < 0 && total - below > 0
    if (y - highest.y <= TOUCHING && above - y >= headroom && !isBuried)
      floors.push({ y: highest.y, covered: above < Infinity, level: highest.up >= FLAT })
  }
  return floors
}
