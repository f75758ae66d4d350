import { createWalker, type Walker } from '../../core/collision/walker.ts'
import { createWorld, type World } from '../../core/collision/world.ts'
import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import { cross, dot, subtract, vec3, type Vec3 } from '../../core/geometry/vec3.ts'
import { tidyTriple } from '../../core/level/edits/objects.ts'
import type { Player } from '../../core/level/schema/level.ts'
import type { Stance } from '../../core/play/baked.ts'

const MOST_COLUMNS = 10_000
const MOST_LAYERS = 32
const FINEST_CELL = 0.4
/** The share of vertices at each side that the first search leaves out, in case they are a sky box or a stray. */
const OUTLIERS = 0.02
const MOST_TRIED = 50
const DOWN = vec3(0, -1, 0)
const SIDES = 4

/** How likely a floor is to be meant for walking on. A building's roof is as large as its floor. */
const WORTH = { indoors: 3, outdoors: 1, insideSolid: 0.2, underside: 0.05 }

interface Spot {
  feet: Vec3
  worth: number
  neighbours: Spot[]
}

/** A place to stand well inside the largest stretch of floor, facing the longest view. */
export function findSpawn(mesh: TriangleMesh, player: Player): Stance | undefined {
  const world = createWorld(mesh)
  const walker = createWalker(world, player)
  for (const outliers of [OUTLIERS, 0]) {
    const regions = regionsOf(
      surveyFloors(world, walker, player, spanOf(mesh, 0, outliers), spanOf(mesh, 2, outliers)),
    )
    for (const { feet } of regions.flatMap(innermostFirst).slice(0, MOST_TRIED)) {
      walker.teleport(feet.x, feet.y, feet.z)
      for (let tick = 0; tick < 60; tick++) walker.step({ x: 0, z: 0 }, 1 / 60)
      if (!walker.grounded || walker.stuck) continue
      const { x, y, z } = walker.position
      return {
        position: tidyTriple([x, y, z], 3),
        yaw: longestView(world, vec3(x, y + player.height - 0.15, z)),
      }
    }
  }
  return undefined
}

function spanOf({ positions }: TriangleMesh, axis: number, outliers: number): [number, number] {
  const sorted = Float64Array.from(
    { length: positions.length / 3 },
    (_, at) => positions[at * 3 + axis],
  ).sort()
  const skipped = Math.floor(sorted.length * outliers)
  return [sorted[skipped] ?? 0, sorted[sorted.length - 1 - skipped] ?? 0]
}

/** Every place on a grid where the player could stand, on every storey, linked to those that they could walk to. */
function surveyFloors(
  world: World,
  walker: Walker,
  player: Player,
  [west, east]: number[],
  [north, south]: number[],
): Spot[] {
  const [width, depth] = [east - west, south - north]
  const cell = Math.max(
    FINEST_CELL,
    Math.sqrt((width * depth) / MOST_COLUMNS),
    Math.max(width, depth) / MOST_COLUMNS,
  )
  const [columns, rows] = [width, depth].map((length) => Math.ceil(length / cell))
  const mostRise = Math.max(player.stepHeight, cell * Math.tan((player.maxSlope * Math.PI) / 180))
  const grid: Spot[][] = []

  function link(spot: Spot, other: Spot): void {
    const way = subtract(other.feet, spot.feet)
    const waist = vec3(spot.feet.x, spot.feet.y + player.height / 2, spot.feet.z)
    if (Math.abs(way.y) > mostRise || world.raycast(waist, way, Math.sqrt(dot(way, way)))) return
    spot.neighbours.push(other)
    other.neighbours.push(spot)
  }

  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const spots = spotsUnder(
        west + ((column + 0.5) * width) / columns,
        north + ((row + 0.5) * depth) / rows,
        world,
        walker,
        player,
      )
      const before = [
        ...(column > 0 ? grid[grid.length - 1] : []),
        ...(row > 0 ? grid[grid.length - columns] : []),
      ]
      for (const spot of spots) for (const other of before) link(spot, other)
      grid.push(spots)
    }
  }
  return grid.flat()
}

function spotsUnder(
  x: number,
  z: number,
  world: World,
  walker: Walker,
  { radius, maxSlope }: Player,
): Spot[] {
  const spots: Spot[] = []
  let y = world.bounds.max[1] + 1
  let worth = WORTH.outdoors
  for (let layer = 0; layer < MOST_LAYERS; layer++) {
    const hit = world.raycast(vec3(x, y, z), DOWN)
    if (!hit) break
    const [a, b, c] = world.triangle(hit.triangle)
    const facesUp = cross(subtract(b, a), subtract(c, a)).y > 0
    // On a slope, the capsule rests on a point that is not under its feet.
    const feet = vec3(x, hit.point.y + radius * (1 / hit.normal.y - 1) + 0.02, z)
    if (hit.normal.y >= Math.cos((maxSlope * Math.PI) / 180) && walker.fits(x, feet.y, z))
      spots.push({ feet, worth: facesUp ? worth : WORTH.underside, neighbours: [] })
    worth = facesUp ? WORTH.insideSolid : WORTH.indoors
    y = hit.point.y - 0.001
  }
  return spots
}

/** The best first. */
function regionsOf(spots: Spot[]): Spot[][] {
  const unvisited = new Set(spots)
  const regions: { spots: Spot[]; worth: number }[] = []
  for (const first of unvisited) {
    const region = spreadFrom([first])
    for (const spot of region) unvisited.delete(spot)
    regions.push({ spots: region, worth: region.reduce((sum, { worth }) => sum + worth, 0) })
  }
  return regions.sort((a, b) => b.worth - a.worth).map((region) => region.spots)
}

/** All that can be reached, nearest first. */
function spreadFrom(starts: Spot[]): Spot[] {
  const reached = new Set(starts)
  for (const spot of reached) for (const neighbour of spot.neighbours) reached.add(neighbour)
  return [...reached]
}

function innermostFirst(region: Spot[]): Spot[] {
  const spots = spreadFrom(region.filter(({ neighbours }) => neighbours.length < SIDES)).reverse()
  const isBuried = ({ worth }: Spot): number => Number(worth < WORTH.outdoors)
  return spots.sort((a, b) => isBuried(a) - isBuried(b))
}

/** A view of nothing at all shows nothing of the level, and counts least. */
function longestView(world: World, eye: Vec3): number {
  const views = [0, 90, 180, -90].map((yaw) => {
    const angle = (yaw * Math.PI) / 180
    return { yaw, distance: world.raycast(eye, vec3(-Math.sin(angle), 0, -Math.cos(angle)))?.distance ?? 0 }
  })
  return views.reduce((best, view) => (view.distance > best.distance ? view : best)).yaw
}
