import { boundsMeet } from '../../geometry/bounds.ts'
import { compose, IDENTITY, isNear } from '../../geometry/transform.ts'
import { blockoutBounds, isCut, isCuttable, type PlacedBlockout } from '../cuts.ts'
import { openingIn, openingsOf, surveyOf, travellersOf, type Opening } from '../openings.ts'
import { editedObjects } from '../patch.ts'
import { place, type Placed } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import { makesHoles } from '../schema/roles.ts'
import { isBlockout } from '../shapes/shapes.ts'
import { commonParentOf, dependantsOf, findObject, findObjects } from '../structure.ts'
import { transformObjects } from './move.ts'
import { addObjects, freshId, isSame, withFields } from './objects.ts'
import { motionOf, type OpeningMotion } from './opening-motion.ts'
import { posedAt } from './pose.ts'
import { listOf, type Tell } from './tell.ts'

/** Less than this is the rounding of stored poses, and no move. */
const STILL = 5e-4

/** What an opening has to do, since its wall has moved. */
interface Shift extends OpeningMotion {
  opening: Opening
  wall: PlacedBlockout
}

/** Moves the cuts of walls that an edit moved. One that cannot leave, as another wall needs it, is copied. */
export function withOpeningsKept(before: Level, after: Level, tell: Tell): Level {
  const touched = touchedIn(before, after)
  const hasWall = findObjects(after, touched).some(
    ({ shape, role, instanceOf }) => instanceOf ?? (!role && isBlockout(shape)),
  )
  if (!hasWall || !before.objects.some(({ role }) => makesHoles(role))) return after

  /** How it is now, if it has moved or changed its shape. */
  function moveOf(was: Placed): Placed | undefined {
    const owner = touched.has(was.owner) && findObject(after, was.owner)
    const is = owner && place(after, owner).find(({ id }) => id === was.id)
    return is && !(isNear(was.transform, is.transform, STILL) && isSame(was.object.shape, is.object.shape))
      ? is
      : undefined
  }
  const { cuts, pieces, fittings } = surveyOf(before)
  const walls = pieces.filter(({ piece }) => touched.has(piece.owner))
  const arrivals = cuts.flatMap((cut) => moveOf(cut) ?? []).filter(isCut)
  const moved = new Set([...arrivals, ...fittings.filter(moveOf)].map(({ id }) => id))
  const [carried, copied, takers] = [new Set<string>(), new Set<string>(), new Set<string>()]
  let level = after

  function carry(cut: PlacedBlockout, [carrier, ...riders]: string[], shifts: Shift[]): void {
    const [{ hole, motion }] = shifts
    if (!isNear(hole, IDENTITY, STILL) && !carried.has(carrier)) {
      const left = riders.filter((id) => !moved.has(id) && !carried.has(id) && findObject(level, id))
      level = transformObjects(level, [carrier], carrier === cut.id ? hole : motion, tell)
      level = transformObjects(level, left, motion, tell)
      for (const id of [carrier, ...left]) carried.add(id)
    }
    const now = { ...cut, transform: compose(hole, cut.transform) }
    // When a wall is split, its doorway may be in the new piece.
    const isHandedOn = (): boolean =>
      openingsOf(after, now).some(({ host }) => !findObject(before, host.owner))
    for (const { opening, wall } of shifts)
      if (opening.isThrough && !openingIn(wall, now)?.isThrough && !isHandedOn())
        tell(`"${cut.id}" no longer goes through "${wall.id}".`)
  }

  function copy(cut: PlacedBlockout, { wall, hole }: Shift): void {
    const twin = { ...cut, transform: compose(hole, cut.transform) }
    const hasCome = arrivals.some(({ transform }) => isNear(transform, twin.transform, STILL))
    if (hasCome || opensAsWell(wall, cut, twin)) return
    const parent = commonParentOf(level, [cut.owner, wall.owner])
    const { shape, role } = cut.object
    const made = withFields<LevelObject>({ id: freshId(level, cut.object.id), parent, shape, role }, {})
    level = addObjects(level, [posedAt(level, made, twin.transform)])
    arrivals.push(twin)
    copied.add(cut.id)
    takers.add(wall.id)
  }

  for (const cut of cuts) {
    if (moved.has(cut.id) || !findObject(after, cut.owner)) continue
    const reach = blockoutBounds(cut)
    const openings = walls.some(({ bounds }) => boundsMeet(bounds, reach)) ? openingsOf(before, cut) : []
    const shifts = openings.flatMap((opening): Shift[] => {
      const wall = moveOf(opening.host)
      // Within one instance, the source's own cut sees to it.
      return wall && isCuttable(wall) && wall.owner !== cut.owner
        ? [{ opening, wall, ...motionOf(opening, wall, cut) }]
        : []
    })
    if (shifts.length === 0) continue
    const areAlike =
      shifts.length === openings.length && shifts.every(({ hole }) => isNear(hole, shifts[0].hole, STILL))
    const travellers = areAlike ? travellersOf(before, cut, openings) : []
    if (travellers.length > 0) carry(cut, travellers, shifts)
    else for (const shift of shifts) copy(cut, shift)
  }
  if (carried.size > 0) tell(`${listOf(carried)} moved too, to stay in the wall.`)
  if (copied.size > 0) tell(`${listOf(copied)} stayed, and ${listOf(takers)} took a copy along.`)
  return level
}

/** The objects that the edit may have moved or reshaped. */
function touchedIn(before: Level, after: Level): Set<string> {
  const edited = editedObjects(before, after).filter((object) => {
    const old = findObject(before, object.id)
    return (
      old &&
      (['position', 'rotation', 'scale', 'shape', 'parent'] as const).some((key) => old[key] !== object[key])
    )
  })
  return dependantsOf(
    after,
    edited.map(({ id }) => id),
  )
}

/** So it is when one of two rooms slides along the wall that they share. */
function opensAsWell(wall: PlacedBlockout, cut: PlacedBlockout, twin: PlacedBlockout): boolean {
  const [now, wanted] = [openingIn(wall, cut), openingIn(wall, twin)]
  if (!now || !wanted) return !wanted
  return isSame(now.slab, wanted.slab) && now.isThrough === wanted.isThrough && now.area >= 0.99 * wanted.area
}
