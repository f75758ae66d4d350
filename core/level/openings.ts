import { boundsMeet, centreOf, type Bounds } from '../geometry/bounds.ts'
import { encloses } from '../geometry/polygon.ts'
import { compose, IDENTITY, invert, transformPoint, type Transform } from '../geometry/transform.ts'
import { length, toTriple } from '../geometry/vec3.ts'
import { blockoutBounds, isCut, isCuttable, type PlacedBlockout } from './cuts.ts'
import { place, type Placed } from './placement.ts'
import type { Level } from './schema/level.ts'
import type { LevelObject } from './schema/object.ts'
import { roomPlanOf } from './shapes/room-plan.ts'
import { depthOf, slabsOf, type Slab } from './shapes/slabs.ts'
import { instancesOf, isWithin, lineageOf, withDescendants } from './structure.ts'

// A level does not say which wall a doorway belongs to, so that is read from where the cut lies.

/** In metres. Faces this near are flush. */
const FLUSH = 1e-3
/** A door whose pivot is at its hinge or its foot lies on the very edge of its doorway. */
const EDGE = 0.05
const AXES = [0, 1, 2]

/** How a cut meets a piece. */
export interface Opening {
  host: PlacedBlockout
  slab: Slab
  isThrough: boolean
  /** In square metres. */
  area: number
}

interface Survey {
  cuts: PlacedBlockout[]
  pieces: { piece: PlacedBlockout; bounds: Bounds }[]
  /** Doors and the like. */
  fittings: Placed[]
}

const surveys = new WeakMap<Level, Survey>()

/** So that a nudge in a large level surveys only what it moved. */
const earlier = new WeakMap<LevelObject, { lineage: LevelObject[]; survey: Survey }>()

export function surveyOf(level: Level): Survey {
  let survey = surveys.get(level)
  if (!survey) {
    const parts = level.objects.map((object) => surveyOne(level, object))
    survey = {
      cuts: parts.flatMap(({ cuts }) => cuts),
      pieces: parts.flatMap(({ pieces }) => pieces),
      fittings: parts.flatMap(({ fittings }) => fittings),
    }
    surveys.set(level, survey)
  }
  return survey
}

function surveyOne(level: Level, object: LevelObject): Survey {
  const [lineage, known] = [lineageOf(level, object.id), earlier.get(object)]
  if (known?.lineage.length === lineage.length && lineage.every((above, at) => above === known.lineage[at]))
    return known.survey
  const placed = place(level, object)
  const survey = {
    cuts: placed.filter(isCut),
    pieces: placed.filter(isCuttable).map((piece) => ({ piece, bounds: blockoutBounds(piece) })),
    fittings: placed.filter((one) => one.object.role && one.object.shape?.type !== 'painted' && !isCut(one)),
  }
  // An instance also depends on its source.
  if (object.instanceOf === undefined) earlier.set(object, { lineage, survey })
  return survey
}

/** The largest way through the piece that the cut makes, or else its largest recess. */
export function openingIn(host: PlacedBlockout, cut: PlacedBlockout): Opening | undefined {
  const { shape } = host.object
  const boundsIn = (space: Transform): Bounds =>
    blockoutBounds({ ...cut, transform: compose(invert(space), cut.transform) })
  const whole = boundsIn(host.transform)
  // What a cut swallows whole is no wall of it.
  if (shape.size.every((side, axis) => whole.min[axis] <= -side / 2 && whole.max[axis] >= side / 2))
    return undefined
  const [x, , z] = centreOf(whole)
  const isOverFloor = shape.type !== 'room' || !shape.outline || encloses(roomPlanOf(shape).outer, [x, z])
  const openings = slabsOf(shape).flatMap((slab) => {
    const space = compose(host.transform, slab.frame)
    const { min, max } = slab.frame === IDENTITY ? whole : boundsIn(space)
    const scales = [space.x, space.y, space.z].map(length)
    const overlaps = AXES.map(
      (axis) => (Math.min(max[axis], slab.max[axis]) - Math.max(min[axis], slab.min[axis])) * scales[axis],
    )
    if (Math.min(...overlaps) <= FLUSH || (slab.axis === 1 && !isOverFloor)) return []
    const [u, v] = overlaps.toSpliced(slab.axis, 1)
    const isThrough = overlaps[slab.axis] >= depthOf(slab) * scales[slab.axis] - FLUSH
    return { host, slab, isThrough, area: u * v }
  })
  return openings.sort(byWorth)[0]
}

function byWorth(a: Opening, b: Opening): number {
  return Number(b.isThrough) - Number(a.isThrough) || b.area - a.area
}

/** The walls that a cut is an opening in: two, where they stand back to back. A crate that it clips is not one. */
export function openingsOf(level: Level, cut: PlacedBlockout): Opening[] {
  const reach = blockoutBounds(cut)
  const all = surveyOf(level)
    .pieces.flatMap(({ piece, bounds }) => (boundsMeet(bounds, reach) && openingIn(piece, cut)) || [])
    .sort(byWorth)
  return all.filter(({ isThrough, area }) => isThrough === all[0].isThrough && area >= all[0].area / 2)
}

/**
 * The objects that go wherever a cut's walls go: first the cut, or the prefab that it is a part of, then what
 * stands in it. None if the cut is locked, or its prefab also opens other walls.
 */
export function travellersOf(level: Level, cut: PlacedBlockout, openings: Opening[]): string[] {
  const { cuts, fittings } = surveyOf(level)
  const hosts = new Set(openings.map(({ host }) => host.id))
  function carrierOf({ owner }: Placed): string | undefined {
    const apart = lineageOf(level, owner).filter(({ id }) =>
      openings.every(({ host }) => !isWithin(level, host.owner, id)),
    )
    if (apart.some(({ locked }) => locked)) return undefined
    return (apart.findLast(({ id }) => instancesOf(level, id).length > 0) ?? apart.at(0))?.id
  }
  const carrier = carrierOf(cut)
  if (carrier === undefined) return []
  const carried = withDescendants(level, [carrier])
  const others = cuts.filter((other) => other !== cut && carried.has(other.owner))
  if (others.some((other) => openingsOf(level, other).some(({ host }) => !hosts.has(host.id)))) return []

  const toCut = invert(cut.transform)
  const isInside = ({ transform }: Placed): boolean =>
    toTriple(transformPoint(toCut, transform.origin)).every(
      (along, axis) => Math.abs(along) <= cut.object.shape.size[axis] / 2 + EDGE,
    )
  const inside = fittings.filter(
    (one) => one.object.shape && isInside(one) && !carried.has(one.owner) && carrierOf(one) === one.id,
  )
  return [carrier, ...inside.map(({ id }) => id)]
}

/** These objects, and the doorways and doors that are theirs alone. */
export function withOpenings(level: Level, ids: readonly string[]): string[] {
  const all = withDescendants(level, ids)
  const { cuts, pieces } = surveyOf(level)
  const own = pieces.filter(({ piece }) => all.has(piece.owner))
  const more = cuts.flatMap((cut) => {
    const reach = blockoutBounds(cut)
    if (all.has(cut.owner) || !own.some(({ bounds }) => boundsMeet(bounds, reach))) return []
    const openings = openingsOf(level, cut)
    const isTheirs = openings.length > 0 && openings.every(({ host }) => all.has(host.owner))
    return isTheirs ? travellersOf(level, cut, openings) : []
  })
  return [...new Set([...ids, ...more.filter((id) => !all.has(id))])]
}
