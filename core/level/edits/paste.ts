import { resolvePath } from '../member-paths.ts'
import { worldTransformOf } from '../placement.ts'
import type { Level } from '../schema/level.ts'
import type { Wire } from '../schema/logic.ts'
import { listNode } from '../schema/tree.ts'
import {
  findObject,
  findObjects,
  instancesOf,
  lineageOf,
  structureOf,
  topmost,
  withDescendants,
} from '../structure.ts'
import {
  clip,
  freshIds,
  insert,
  pointAtCopies,
  type Clipping,
  type Insertion,
  type Renaming,
} from './copy.ts'
import { isSame, withFields } from './objects.ts'
import { poseObjects } from './pose.ts'
import { releaseInstances, repack, type Unpacking } from './prefabs.ts'
import { partWire, type Taken } from './remove.ts'
import type { Tell } from './tell.ts'

/** A clipping that needs nothing else of its level: it is posed in world space, and has its own prefabs. */
export function clipAlone(level: Level, ids: readonly string[], tell: Tell): Clipping {
  const roots = topmost(level, ids)
  const whole = withOwnSources(level, roots, () => false, tell)
  const loose = poseObjects(
    whole,
    roots,
    ({ id }) => ({ parent: undefined, world: worldTransformOf(whole, id) }),
    tell,
  )
  return clip(loose, roots)
}

/**
 * Pastes objects where they stood, in the level that they came from. After a cut, it also puts back the wires
 * that led to them and the instances that followed them.
 */
export function pasteBack(
  level: Level,
  { whole, ids, unpackings }: Taken,
  { keepParents }: { keepParents: boolean },
  tell: Tell,
): Insertion {
  const originals = topmost(whole, ids)
  const from = withOwnSources(whole, originals, (source) => findObject(level, source) !== undefined, tell)
  const clipping = clip(from, originals)
  const copies = freshIds(level, clipping.objects)
  const { level: added, roots } = insert(level, unpackings ? { ...clipping, wires: [] } : clipping, copies)

  const places = new Map(
    findObjects(from, originals).map(({ id, parent }) => [
      copies.get(id),
      {
        parent: keepParents && findObject(level, parent) ? parent : undefined,
        world: worldTransformOf(from, id),
      },
    ]),
  )
  const posed = poseObjects(
    added,
    roots,
    ({ id }) => places.get(id) ?? { parent: undefined, world: worldTransformOf(added, id) },
    tell,
  )
  const parents = keepParents && !unpackings ? findObjects(posed, roots).map(({ parent }) => parent) : []
  for (const { id } of new Set(parents.flatMap((parent) => lineageOf(level, parent))))
    if (instancesOf(level, id).length > 0) tell(`The instances of "${id}" gain what was pasted too.`)
  if (!unpackings) return { level: posed, roots }

  const rewired = rewire(inOldOrder(posed, from, copies), from, copies, tell)
  return { level: unpackings.reduceRight((now, each) => relink(now, each, copies, tell), rewired), roots }
}

/** Releases the instances among these objects whose source is neither among them nor `isThere`. */
function withOwnSources(
  level: Level,
  roots: string[],
  isThere: (source: string) => boolean,
  tell: Tell,
): Level {
  return releaseInstances(
    level,
    (now) => {
      const inside = withDescendants(now, roots)
      return findObjects(now, inside).filter(
        ({ instanceOf = '' }) =>
          findObject(now, instanceOf) && !inside.has(instanceOf) && !isThere(instanceOf),
      )
    },
    tell,
  ).level
}

/** The copies, which come last, go back to their old rows of the outliner and lines of the file. */
function inOldOrder(level: Level, from: Level, copies: Renaming): Level {
  const objects = level.objects.slice(0, level.objects.length - copies.size)
  for (const [id, index] of structureOf(from).indexes) {
    const copy = findObject(level, copies.get(id))
    if (copy) objects.splice(index, 0, copy)
  }
  return { ...level, objects }
}

/** Wires go back to their old turn too, since they fire in order. */
function rewire(level: Level, from: Level, copies: Renaming, tell: Tell): Level {
  const [old, gone] = [level.wires ?? [], new Set(copies.keys())]
  const wires = [...old]
  const atCopies = (wire: Wire): Wire => pointAtCopies(from, copies, wire, listNode('wires'))
  for (const [index, whole] of (from.wires ?? []).entries()) {
    const { wire, isOwn, rest, lost } = partWire(from, whole, gone)
    const restored = atCopies(wire)
    // A second paste is a mere copy, which only has the wires that start at it.
    const isCopy = isOwn ? restored.from === wire.from : true
    if (rest === wire || (isCopy && old.some((other) => isSame(other, wire)))) continue
    const at = wires.findIndex((other) => isSame(other, rest))
    if (
      restored.from !== undefined &&
      resolvePath(from, wire.from ?? '') &&
      !resolvePath(level, restored.from)
    )
      tell(`A wire from "${restored.from}" could not be put back, since that is no longer there.`)
    else if (at >= 0) wires[at] = restored
    else wires.splice(index, 0, rest ? atCopies({ ...wire, do: lost }) : restored)
  }
  return isSame(wires, old) ? level : withFields(level, { wires })
}

function relink(level: Level, unpacking: Unpacking, pasted: Renaming, tell: Tell): Level {
  const { id, instanceOf = '' } = unpacking.instance
  const now = findObject(level, id)
  if (!now || now.instanceOf === instanceOf) return level
  const packed = (pasted.get(instanceOf) ?? instanceOf) === instanceOf && repack(level, unpacking)
  if (!packed) tell(`"${id}" stays apart from "${instanceOf}", since the two are no longer alike.`)
  return packed || level
}
