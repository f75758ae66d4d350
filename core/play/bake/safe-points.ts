import { boundsOf, centreOf, sizeOf } from '../../geometry/bounds.ts'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { distance, fromTriple, vec3, type Triple } from '../../geometry/vec3.ts'
import type { Player } from '../../level/schema/level.ts'
import type { SafePatch, Stance } from '../baked.ts'
import { Probe, Zone } from '../zone.ts'
import type { Footing, Ground } from './ground.ts'
import type { PatchShape } from './zones.ts'

/** Floor is looked for in this many columns, and in the larger number before a patch is called bad. */
const COLUMNS = [400, 20_000]
const FINEST = 0.05
/** A spot is better for each other spot within this many columns of it, which keeps it from edges. */
const SURROUNDINGS = 3
/** A point moved by hand is put on the floor from this far above it to this far below. */
const [ABOVE_MOVED, BELOW_MOVED] = [0.5, 2]
/** Sound but doubtful spots tried before one of them is taken. */
const MOST_DOUBTS = 200

interface Spot {
  column: number
  row: number
  position: Triple
}

/** Gives each patch its return point: the one moved by hand that is nearest to it, or else the best that can be found. */
export function placePatches(shapes: PatchShape[], ground: Ground): SafePatch[] {
  const moved = new Map<PatchShape, number>()
  for (const object of new Set(shapes.map((shape) => shape.object))) {
    const own = shapes.filter((shape) => shape.object === object)
    own[0].moved.forEach((point, number) => {
      const nearest = nearestPatch(own, point, ground.logic.player)
      if (!moved.has(nearest)) moved.set(nearest, number)
    })
  }
  return shapes.map((shape) => {
    const number = moved.get(shape)
    const placed =
      number === undefined
        ? placeAutomatically(shape, ground)
        : { ...placeByHand(shape.moved[number], ground), moved: number }
    return { object: shape.object, ...placed }
  })
}

type Placing = Pick<SafePatch, 'point' | 'fault'>

/** Of one volume's patches, the one that a point moved by hand belongs to. */
export function nearestPatch<Patch extends { mesh: TriangleMesh }>(
  patches: Patch[],
  point: Stance,
  player: Player,
): Patch {
  const gaps = patches.map(({ mesh }) => gapTo(mesh, point, player))
  return patches[gaps.indexOf(Math.min(...gaps))]
}

function gapTo(mesh: TriangleMesh, { position }: Stance, player: Player): number {
  const point = fromTriple(position)
  const legs = new Probe(player, 'standing')
  legs.standAt(point)
  if (new Zone(mesh).meets(legs)) return 0
  const { positions } = mesh
  let gap = Infinity
  for (let at = 0; at < positions.length; at += 3)
    gap = Math.min(gap, distance(point, vec3(positions[at], positions[at + 1], positions[at + 2])))
  return gap
}

function placeByHand(point: Stance, ground: Ground): Placing {
  const [x, y, z] = point.position
  const floor = ground.floorsUnder(vec3(x, y + ABOVE_MOVED, z), ABOVE_MOVED + BELOW_MOVED).at(0)
  if (floor === undefined) return { point, fault: 'no-floor' }
  const footing = ground.footingAt([x, floor, z])
  if (!footing) return { point, fault: 'no-room' }
  return { point: { ...point, position: footing.position }, ...(footing.inHazard && { fault: 'in-hazard' }) }
}

function placeAutomatically(shape: PatchShape, ground: Ground): Placing {
  const zone = new Zone(shape.mesh)
  let failure: Placing = {
    point: { position: centreOf(boundsOf(shape.mesh.positions)), yaw: 0 },
    fault: 'no-floor',
  }
  for (const columns of COLUMNS) {
    const spots = bestFirst(spotsIn(shape, zone, columns, ground))
    const footing = firstFooting(spots, ground)
    if (footing && !footing.inHazard)
      return { point: { position: footing.position, yaw: ground.facingAt(footing.position) } }
    if (footing) failure = { point: { position: footing.position, yaw: 0 }, fault: 'in-hazard' }
    else if (spots.length > 0) failure = { point: { position: spots[0].position, yaw: 0 }, fault: 'no-room' }
  }
  return failure
}

/** A sound one if there is any, then a doubtful one, then one in a hazard. */
function firstFooting(spots: Spot[], ground: Ground): Footing | undefined {
  const doubtful: Footing[] = []
  let hazardous: Footing | undefined
  for (const { position } of spots) {
    const footing = ground.footingAt(position)
    if (!footing) continue
    if (footing.inHazard) hazardous ??= footing
    else if (!footing.doubtful) return footing
    else if (doubtful.push(footing) >= MOST_DOUBTS) break
  }
  return doubtful.at(0) ?? hazardous
}

/** The floors, on a grid, where a player would be standing in the patch. */
function spotsIn({ mesh }: PatchShape, zone: Zone, count: number, ground: Ground): Spot[] {
  const { player } = ground.logic
  const bounds = boundsOf(mesh.positions)
  const [width, height, depth] = sizeOf(bounds)
  const spacing = Math.max(FINEST, Math.sqrt((width * depth) / count))
  // Odd counts put a column in the very middle.
  const [columns, rows] = [width, depth].map((side) => Math.min(count, Math.floor(side / spacing)) | 1)
  const legs = new Probe(player, 'standing')
  const spots: Spot[] = []
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const x = bounds.min[0] + (width * (column + 0.5)) / columns
      const z = bounds.min[2] + (depth * (row + 0.5)) / rows
      for (const y of ground.floorsUnder(vec3(x, bounds.max[1], z), height + player.height / 2)) {
        legs.standAt(vec3(x, y, z))
        if (zone.meets(legs)) spots.push({ column, row, position: [x, y, z] })
      }
    }
  }
  return spots
}

/** Those with the most level floor round them first and, of those, the nearest to the middle. */
function bestFirst(spots: Spot[]): Spot[] {
  const placeOf = (column: number, row: number): number => column * 0x10000 + row
  const heights = new Map<number, number[]>()
  for (const { column, row, position } of spots)
    heights.set(placeOf(column, row), [...(heights.get(placeOf(column, row)) ?? []), position[1]])
  const middle = fromTriple(centreOf(boundsOf(spots.flatMap(({ position }) => position))))

  function company({ column, row, position }: Spot): number {
    let count = 0
    for (let x = column - SURROUNDINGS; x <= column + SURROUNDINGS; x++) {
      for (let z = row - SURROUNDINGS; z <= row + SURROUNDINGS; z++) {
        if (heights.get(placeOf(x, z))?.some((y) => Math.abs(y - position[1]) < 0.25)) count++
      }
    }
    return count
  }
  return spots
    .map((spot) => ({ spot, company: company(spot), offCentre: distance(fromTriple(spot.position), middle) }))
    .sort((a, b) => b.company - a.company || a.offCentre - b.offCentre)
    .map(({ spot }) => spot)
}
