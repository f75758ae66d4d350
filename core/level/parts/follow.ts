import {
  compose,
  fromPose,
  IDENTITY,
  invert,
  transformPoint,
  transformVector,
  type Transform,
} from '../../geometry/transform.ts'
import { add, fromTriple, subtract, toTriple, type Vec3 } from '../../geometry/vec3.ts'
import { updateObjects } from '../edits/objects.ts'
import { removeObjects } from '../edits/remove.ts'
import { UNHEARD } from '../edits/tell.ts'
import { resolvePath } from '../member-paths.ts'
import { referencesIn } from '../references.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import type { KnownPart, Split } from '../schema/split.ts'
import { childrenOf, findObject, findObjects } from '../structure.ts'
import { noChanges, type PartChanges } from './describe.ts'
import { matchParts, rereadingOf, stemOf } from './match.ts'
import { addParts, isNear, partShownBy, withPosition } from './split.ts'

/** A split group, and how its file has changed. */
interface Update {
  group: string
  source: string
  /** By the earlier name. */
  parts: Map<string | undefined, { was: KnownPart; now: KnownPart | undefined }>
  /** For each earlier name, the object that stands for that part. Any others that show it are copies. */
  originals: Map<string | undefined, LevelObject>
  rereading: Transform | undefined
}

/** Brings each group that was split from a file in step with it. With nothing to do, it gives the same level. */
export function followParts(level: Level, file: Split): { level: Level; changes: PartChanges } {
  const changes = noChanges()
  let followed = level
  for (const { id, split } of level.objects)
    if (split?.source === file.source) followed = followGroup(followed, id, split, file, changes)
  return { level: followed, changes }
}

function followGroup(level: Level, group: string, before: Split, after: Split, changes: PartChanges): Level {
  if (isInStep(before, after)) return level
  const { source } = after
  const matches = matchParts(before.parts, after.parts)
  const inside = new Set(membersOf(level, group, source))
  const shown = level.objects.filter(
    (object) => inside.has(object.id) && partShownBy(object, source) !== undefined,
  )
  const update: Update = {
    group,
    source,
    parts: new Map(before.parts.map((was) => [was.name, { was, now: matches.get(was) }])),
    // A copy comes later in the level than what it was made from.
    originals: new Map(shown.toReversed().map((object) => [partShownBy(object, source), object])),
    rereading: rereadingOf(before, after),
  }
  noteChanges(update, changes)

  const lost = shown.filter((object) => {
    const part = update.parts.get(partShownBy(object, source))
    return part && !part.now
  })
  const used = lost.length > 0 ? idsInUse(level) : new Set()
  const removed = lost.filter(({ id }) => !used.has(id))
  const kept = lost.filter(({ id }) => used.has(id))
  const keptNames = new Set(kept.map((object) => partShownBy(object, source)))
  const missing = before.parts.filter(({ name }) => keptNames.has(name))
  changes.removed = changes.removed.concat(removed.map(({ id }) => id))
  for (const object of kept)
    if (!update.parts.get(partShownBy(object, source))?.was.missing) changes.missing.push(object.id)

  const taken = new Set(after.parts.map(({ name }) => name))
  // Its name may have passed to another part, which its object must not show.
  const freeName = (name: string): string => (taken.has(name) ? freeName(`${name} (removed)`) : name)
  const split = {
    ...after,
    parts: [
      ...after.parts,
      ...missing.map((part) => ({ ...part, name: freeName(part.name), missing: true })),
    ],
  }
  const placed = placeMembers(level, update)
  const renamed = updateObjects(placed, inside, (object) => {
    const part = update.parts.get(partShownBy(object, source))
    if (!part || object.shape?.type !== 'mesh') return object
    return { ...object, shape: { ...object.shape, node: part.now?.name ?? freeName(part.was.name) } }
  })
  const recorded = updateObjects(renamed, [group], (object) => ({ ...object, split }))
  const thinned =
    removed.length > 0
      ? removeObjects(
          recorded,
          removed.map(({ id }) => id),
          UNHEARD,
        )
      : recorded

  const matched = new Set(matches.values())
  // The designer may have pointed an object at the new part already.
  const fresh = after.parts.filter(
    (part) => !matched.has(part) && (update.parts.has(part.name) || !update.originals.has(part.name)),
  )
  const grown = addParts(thinned, group, { source, parts: fresh }, sharedLookOf(shown))
  changes.added = changes.added.concat(grown.objects.slice(thinned.objects.length).map(({ id }) => id))
  return grown
}

function isInStep(before: Split, after: Split): boolean {
  const present = before.parts.filter(({ missing }) => !missing)
  const now = new Map(after.parts.map((part) => [part.name, part]))
  return (
    before.metresPerUnit === after.metresPerUnit &&
    before.up === after.up &&
    present.length === now.size &&
    present.every(({ name, origin, size }) => {
      const part = now.get(name)
      return part && isNear(origin, part.origin) && isNear(size, part.size)
    })
  )
}

/** What is inside a group at any depth, parents first, but not what is inside another split of the same file. */
function membersOf(level: Level, group: string, source: string): string[] {
  return childrenOf(level, group).flatMap((id) =>
    findObject(level, id)?.split?.source === source ? id : [id, ...membersOf(level, id, source)],
  )
}

function noteChanges({ parts, originals, rereading }: Update, changes: PartChanges): void {
  if (rereading) changes.reread = true
  for (const { was, now } of parts.values()) {
    const id = originals.get(was.name)?.id
    if (!now || id === undefined) continue
    if (stemOf(was) !== stemOf(now)) changes.renamed.push(`${was.name} to ${now.name}`)
    else if (was.name !== now.name) changes.renumbered = true
    if (was.missing) changes.added.push(id)
    else if (rereading) continue
    else if (!isNear(was.size, now.size)) changes.resized.push(id)
    else if (!isNear(was.origin, now.origin)) changes.moved.push(id)
  }
}

/** Moves what is in the group. Places are worked out in the group's own space, which is the file's. */
function placeMembers(level: Level, { group, source, parts, originals, rereading }: Update): Level {
  const updated = new Map<string, LevelObject>()

  /** Nothing, for an object that only rides on its parent. */
  function targetOf(object: LevelObject, place: Vec3): Vec3 | undefined {
    const name = partShownBy(object, source)
    const part = parts.get(name)
    if (!part?.now || (!rereading && originals.get(name) !== object))
      return rereading && transformPoint(rereading, place)
    const offset = subtract(place, fromTriple(part.was.origin))
    return add(fromTriple(part.now.origin), transformVector(rereading ?? IDENTITY, offset))
  }

  function visit(parent: string, frameBefore: Transform, frameAfter: Transform): void {
    for (const object of findObjects(level, childrenOf(level, parent))) {
      const before = compose(frameBefore, fromPose(object))
      const target = targetOf(object, before.origin)
      const position = target && toTriple(transformPoint(invert(frameAfter), target))
      const moved =
        position && !isNear(position, object.position ?? [0, 0, 0]) ? withPosition(object, position) : object
      updated.set(object.id, moved)
      if (object.split?.source !== source) visit(object.id, before, compose(frameAfter, fromPose(moved)))
    }
  }

  visit(group, IDENTITY, IDENTITY)
  return updateObjects(level, updated.keys(), (object) => updated.get(object.id) ?? object)
}

/** The objects that hold some work of the designer's, or that something else names. */
function idsInUse(level: Level): Set<string> {
  const named = referencesIn(level).filter(({ kind }) => kind === 'object')
  const cast = level.objects.filter(({ role, light, sound }) => role ?? light ?? sound)
  return new Set([
    ...named.flatMap(({ target }) => resolvePath(level, target) ?? []),
    ...cast.map(({ id }) => id),
  ])
}

/** What all the parts have in common, a new one gets too. */
function sharedLookOf(parts: LevelObject[]): Pick<LevelObject, 'collision' | 'material'> {
  const shared = <Field extends 'collision' | 'material'>(field: Field): LevelObject[Field] | undefined =>
    new Set(parts.map((part) => JSON.stringify(part[field]))).size === 1 ? parts[0][field] : undefined
  return { collision: shared('collision'), material: shared('material') }
}
