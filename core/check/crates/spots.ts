import { boundsMeet, transformBounds, type Bounds } from '../../geometry/bounds.ts'
import { boxMeetsBox } from '../../geometry/box.ts'
import type { Transform } from '../../geometry/transform.ts'
import { transformMesh } from '../../geometry/triangle-mesh.ts'
import { add, fromTriple, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { BakedLevel, Logic, Thing } from '../../play/baked.ts'
import {
  baseOf,
  boxOf,
  liftCalled,
  motionTo,
  soleOf,
  TOUCH,
  type Crate,
  type CrateState,
} from '../../play/crates/crate.ts'
import { grown } from '../../play/crates/queries.ts'

// The search never moves a crate. It works on a copy of the level that has a hidden crate at each spot that matters,
// and shows and hides those. So a move depends only on the spots near it, as it does on any door.

/** A place on a track from which a crate keeps a door or lift from going on (1) or back (-1). */
export interface Wedge {
  track: number
  place: number
  heading: number
}

/** How a crate stands somewhere. */
export interface Placing extends Pick<CrateState, 'x' | 'y' | 'z' | 'turn' | 'rides'> {
  /** Any crate of the same shape can stand there too. */
  crate: Crate
  plates: number[]
  /** The things under it that can move or vanish, apart from crates. */
  bearers: number[]
  /** It stands on open floor, where it is in nobody's way. */
  isClear: boolean
}

export interface SpotPlan extends Placing {
  purpose: 'start' | 'plate' | 'step' | 'wedge' | 'lift' | 'aside'
  /** The id of what it is on, beside or in the way of. */
  by?: string
  wedges: Wedge[]
  /** Spots of one pool are all alike, and are filled in order. */
  pool?: number
  /** The stair that it is part of, and the others that are not built while that one stands. */
  stair?: { number: number; rivals: number[] }
}

export interface Spot extends SpotPlan {
  /** There while a crate stands on the spot. It is solid unless the spot is clear. */
  body: Thing
  /** Always there, for the player to aim at. */
  berth: Thing
  /** The spots that rest on it. */
  above: Spot[]
}

/** By crate, the first that has its shape, and the first that the puzzle cannot tell from it. */
export interface Likeness {
  shapes: Map<Crate, Crate>
  kinds: Map<Crate, Crate>
}

export interface Spots extends Likeness {
  all: Spot[]
  byThing: Map<Thing, Spot>
}

/** Comes between a crate's id and a spot's number, in the id of a spot. */
const MARK = '\u001f'
/** A crate this near to a solid one counts as solid too, in metres. */
const ELBOW_ROOM = 0.7

const known = new WeakMap<Thing[], Spots>()

/** Nothing unless the level is one that `withSpots` made. */
export function spotsOf({ things }: Logic): Spots | undefined {
  return known.get(things)
}

/** With the ids of spots turned into those of their crates. */
export function namingCrates<T>(value: T): T {
  return JSON.parse(JSON.stringify(value).replace(/\\u001f\d+/g, '')) as T
}

export function baseOfPlacing({ crate, x, y, z }: Placing): Vec3 {
  return add(fromTriple(crate.box.base), vec3(x, y, z))
}

/** From where its crate was baked, with any lift at its first stop. */
export function motionOfPlacing(placing: Placing): Transform {
  return motionTo(placing.crate, baseOfPlacing(placing), placing.crate.arrival.yaw + placing.turn)
}

export function boundsOfPlacing(placing: Placing): Bounds {
  return transformBounds(motionOfPlacing(placing), placing.crate.bounds)
}

export function restsOn(upper: Placing, lower: Placing): boolean {
  const height = lower.crate.box.size[1]
  const top = boxOf(lower.crate, motionOfPlacing(lower), 0, height - TOUCH, height)
  return upper.rides === lower.rides && boxMeetsBox(top, soleOf(upper.crate, motionOfPlacing(upper)))
}

export function areNeighbours(one: Placing, other: Placing): boolean {
  return boundsMeet(grown(boundsOfPlacing(one), ELBOW_ROOM), boundsOfPlacing(other))
}

/** A real game goes just the same on it, since no spot is ever shown there. */
export function withSpots(baked: BakedLevel, plans: SpotPlan[], likeness: Likeness): BakedLevel {
  const { logic } = baked
  const [things, solids, objectIds] = [[...logic.things], [...logic.solids], [...logic.objectIds]]
  const meshes = [...baked.meshes]
  const all = plans.map((plan): Spot => {
    const { crate, turn, rides } = plan
    const motion = motionOfPlacing(plan)
    const moved = (mesh: number): number => meshes.push(transformMesh(motion, meshes[mesh])) - 1
    const addThing = (own: Pick<Thing, 'absent' | 'bounds' | 'handle'>): Thing => {
      const [number, id] = [things.length, `${crate.id}${MARK}${things.length}`]
      const arrival = { position: toTriple(baseOf(crate, motion)), yaw: crate.arrival.yaw + turn }
      const parent = liftCalled(logic, rides)?.number
      things.push({ number, id, objects: [objectIds.push(id) - 1], parent, lamp: false, arrival, ...own })
      return things[number]
    }
    const bounds = boundsOfPlacing(plan)
    const body = addThing({
      absent: true,
      bounds,
      handle: crate.handle === undefined ? undefined : moved(crate.handle),
    })
    const berth = addThing({ absent: false, bounds: grown(bounds, 2 * TOUCH) })
    for (const { thing, mesh } of plan.isClear ? [] : logic.solids)
      if (thing === crate.number)
        solids.push({ thing: body.number, object: body.objects[0], mesh: moved(mesh) })
    return { ...plan, body, berth, above: [] }
  })
  for (const spot of all) spot.above = all.filter((other) => other !== spot && restsOn(other, spot))
  const byThing = new Map(
    all.flatMap((spot) => [spot.body, spot.berth].map((thing) => [thing, spot] as const)),
  )
  known.set(things, { ...likeness, all, byThing })
  return { ...baked, meshes, logic: { ...logic, things, solids, objectIds } }
}
