import { boundsMeet } from '../../geometry/bounds.ts'
import {
  compose,
  fromPose,
  IDENTITY,
  invert,
  isNear,
  transformPoint,
  type Transform,
} from '../../geometry/transform.ts'
import { toTriple, type Triple } from '../../geometry/vec3.ts'
import { blockoutBounds, isCut, isCuttable, type PlacedBlockout } from '../cuts.ts'
import { openingIn, openingsOf, slabsOf, surveyOf, travellersOf, type Opening } from '../openings.ts'
import { diffObjects } from '../patch.ts'
import { place, type Placed } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import {
  commonParentOf,
  dependantsOf,
  findObject,
  findObjects,
  instancesOf,
  lineageOf,
} from '../structure.ts'
import { transformObjects } from './move.ts'
import { addObjects, freshId, isSame, tidyTriple, updateObjects, withFields } from './objects.ts'
import { posedAt } from './pose.ts'
import { listOf, type Tell } from './tell.ts'

/** Less than this is the rounding of stored poses, and no move. */
const STILL = 5e-4

/**
 * Completes any edit, whether a tool or a typed number made it: instances take on a change of their source's
 * scale, and doorways go with their walls.
 */
export function withFollowers(before: Level, after: Level, tell: Tell): Level {
  return withOpeningsKept(before, withInstancesScaled(before, after), tell)
}

function editedIn(before: Level, after: Level): LevelObject[] {
  return diffObjects(before.objects, after.objects).added.map(([, object]) => object)
}

function withInstancesScaled(before: Level, after: Level): Level {
  const ratios = new Map<string, number[]>()
  for (const { id, parent, scale = [1, 1, 1] } of editedIn(before, after)) {
    const old = findObject(before, id)
    // Under another parent, a new scale only keeps it as large as it was.
    if (!old || old.parent !== parent) continue
    const ratio = scale.map((factor, axis) => factor / (old.scale?.[axis] ?? 1))
    if (ratio.some((factor) => factor !== 1)) ratios.set(id, ratio)
  }
  const named = new Set(ratios.keys())
  let level = after
  for (const [source, [x, y, z]] of ratios) {
    const followers = instancesOf(after, source).filter(
      (id) => findObject(before, id) && !lineageOf(after, id).some((above) => named.has(above.id)),
    )
    level = updateObjects(level, followers, (instance) => {
      const [a, b, c] = instance.scale ?? [1, 1, 1]
      const scale = tidyTriple([a * x, b * y, c * z], 6)
      return withFields(instance, { scale: scale.every((factor) => factor === 1) ? undefined : scale })
    })
    for (const id of followers) ratios.set(id, [x, y, z])
  }
  return level
}

/** Each placed object that the edit moved or reshaped, as it was and as it is. */
function movesIn(before: Level, after: Level): Map<string, [was: Placed, is: Placed]> {
  const moves = new Map<string, [Placed, Placed]>()
  const edited = editedIn(before, after).map(({ id }) => id)
  for (const object of findObjects(after, dependantsOf(after, edited))) {
    const old = findObject(before, object.id)
    const earlier = new Map((old ? place(before, old) : []).map((was) => [was.id, was]))
    for (const is of place(after, object)) {
      const was = earlier.get(is.id)
      if (was && !(isNear(was.transform, is.transform, STILL) && isSame(was.object.shape, is.object.shape)))
        moves.set(is.id, [was, is])
    }
  }
  return moves
}

function withOpeningsKept(before: Level, after: Level, tell: Tell): Level {
  if (!before.objects.some(({ role }) => role?.type === 'cut')) return after
  const moves = movesIn(before, after)
  const pairs = [...moves.values()]
  const walls = pairs.flatMap(([was, is]) =>
    isCuttable(was) && isCuttable(is) ? { is, from: blockoutBounds(was) } : [],
  )
  if (walls.length === 0) return after
  const wallsNow = new Map(walls.map(({ is }) => [is.id, is]))
  const arrivals = pairs.map(([, is]) => is).filter(isCut)
  const carried = new Set<string>()
  let level = after

  for (const cut of surveyOf(before).cuts) {
    const reach = blockoutBounds(cut)
    if (
      moves.has(cut.id) ||
      !findObject(after, cut.owner) ||
      !walls.some(({ from }) => boundsMeet(from, reach))
    )
      continue
    const openings = openingsOf(before, cut)
    const shifts = openings.flatMap((opening) => {
      const wall = wallsNow.get(opening.host.id)
      // Within one instance, the source's own cut sees to it.
      return wall && wall.owner !== cut.owner ? { opening, wall, ...shiftOf(opening, wall) } : []
    })
    const [first] = shifts
    if (shifts.length === 0) continue
    const areAlike =
      shifts.length === openings.length && shifts.every(({ hole }) => isNear(hole, first.hole, STILL))
    const [carrier, ...fittings] = areAlike ? travellersOf(before, cut, openings) : []
    if (carrier === undefined) {
      for (const { wall, hole } of shifts) {
        const twin = { ...cut, transform: compose(hole, cut.transform) }
        const hasCome = arrivals.some(({ transform }) => isNear(transform, twin.transform, STILL))
        if (hasCome || opensAsWell(wall, cut, twin)) continue
        const parent = commonParentOf(level, [cut.owner, wall.owner])
        const { shape, role } = cut.object
        const made = withFields<LevelObject>({ id: freshId(level, cut.object.id), parent, shape, role }, {})
        level = addObjects(level, [posedAt(level, made, twin.transform)])
        arrivals.push(twin)
        tell(`"${cut.id}" stays where it is, and "${wall.id}" takes a copy of it along.`)
      }
      continue
    }
    if (!isNear(first.hole, IDENTITY, STILL) && !carried.has(carrier)) {
      const riders = fittings.filter((id) => !moves.has(id) && !carried.has(id) && findObject(level, id))
      level = transformObjects(level, [carrier], carrier === cut.id ? first.hole : first.motion, tell)
      level = transformObjects(level, riders, first.motion, tell)
      for (const id of [carrier, ...riders]) carried.add(id)
    }
    const moved = { ...cut, transform: compose(first.hole, cut.transform) }
    for (const { opening, wall } of shifts)
      if (opening.isThrough && !openingIn(wall, moved)?.isThrough)
        tell(`"${cut.id}" no longer goes through "${wall.id}".`)
  }
  if (carried.size > 0) tell(`${listOf(carried)} moved too, to stay in the wall.`)
  return level
}

/** So it is when one of two rooms slides along the wall that they share. */
function opensAsWell(wall: PlacedBlockout, cut: PlacedBlockout, twin: PlacedBlockout): boolean {
  const [now, wanted] = [openingIn(wall, cut), openingIn(wall, twin)]
  if (!now || !wanted) return !wanted
  return isSame(now.slab, wanted.slab) && now.isThrough === wanted.isThrough && now.area >= 0.99 * wanted.area
}

/**
 * The change in world space that keeps something in its place in a wall, and for the `hole` also as deep as the
 * wall. When a face is pushed, only the openings in that face move, and those that stand on a room's floor.
 */
function shiftOf({ host, slab }: Opening, wall: PlacedBlockout): { motion: Transform; hole: Transform } {
  const [was, is] = [host, wall].map(({ object }) => object.shape)
  const shift = toTriple(transformPoint(invert(wall.transform), host.transform.origin))
  for (const axis of [0, 1, 2]) if (was.size[axis] === is.size[axis]) shift[axis] = 0
  if (was.type === 'room' && is.type === 'room') {
    const [oldFloor, floor] = [was, is].map((room) => slabsOf(room).find(({ axis }) => axis === 1)?.to ?? 0)
    shift[1] = floor - oldFloor
  }
  const { axis, side } = slab
  const now = slabsOf(is).find((other) => other.axis === axis && other.side === side) ?? slab
  function change(deepening: number): Transform {
    const [position, scale]: Triple[] = [[...shift], [1, 1, 1]]
    scale[axis] = deepening
    position[axis] = (now.from + now.to - deepening * (slab.from + slab.to)) / 2
    return compose(compose(wall.transform, fromPose({ position, scale })), invert(host.transform))
  }
  return { motion: change(1), hole: change(Math.max(1, (now.to - now.from) / (slab.to - slab.from))) }
}
