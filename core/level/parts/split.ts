import { sizeOf } from '../../geometry/bounds.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { AssetInfo } from '../asset.ts'
import { addObjects, idMaker, tidyTriple, updateObjects, withFields } from '../edits/objects.ts'
import type { Level } from '../schema/level.ts'
import type { LevelObject } from '../schema/object.ts'
import type { KnownPart, Split } from '../schema/split.ts'
import { childrenOf, findObject, findObjects, structureOf } from '../structure.ts'

const PLACES = 6
/** Exporters write single precision, so a part that nobody touched can shift by this share of a coordinate. */
const NOISE = 2e-7
const SMALLEST_CHANGE = 2e-5

export function isNear(a: Readonly<Triple>, b: Readonly<Triple>): boolean {
  return a.every((value, axis) => Math.abs(value - b[axis]) <= SMALLEST_CHANGE + NOISE * Math.abs(value))
}

/** The name of the part of `source` that an object shows, if it shows one. */
export function partShownBy({ shape }: LevelObject, source: string): string | undefined {
  return shape?.type === 'mesh' && shape.source === source ? shape.node : undefined
}

export function splitOf(source: string, { reading: { metresPerUnit, up }, parts }: AssetInfo): Split {
  const known = parts.map(({ name, origin, bounds }) => ({
    name,
    origin: tidyTriple(origin, PLACES),
    size: tidyTriple(sizeOf(bounds), PLACES),
  }))
  return { source, metresPerUnit, up, parts: known }
}

/** `position` is left out at the origin, as a default is everywhere. */
export function withPosition(object: LevelObject, position: Readonly<Triple>): LevelObject {
  const tidied = tidyTriple(position, PLACES)
  return withFields(object, { position: tidied.some(Boolean) ? tidied : undefined })
}

/** Adds a child to a group for each of these parts, where the file has it. */
export function addParts(
  level: Level,
  parent: string,
  { source, parts }: { source: string; parts: KnownPart[] },
  { collision, material }: Pick<LevelObject, 'collision' | 'material'>,
): Level {
  const makeId = idMaker(structureOf(level).indexes.keys())
  const children = parts.map(({ name, origin }) =>
    withPosition(
      { id: makeId(name), parent, shape: { type: 'mesh', source, node: name }, collision, material },
      origin,
    ),
  )
  return addObjects(level, children)
}

/** The object becomes a group with a child for each part of its file, and looks the same. */
export function splitIntoParts(level: Level, id: string, info: AssetInfo): Level {
  const whole = findObject(level, id)
  if (whole?.shape?.type !== 'mesh') return level
  const split = splitOf(whole.shape.source, info)
  const emptied = updateObjects(level, [id], (object) =>
    withFields(object, { shape: undefined, collision: undefined, material: undefined, split }),
  )
  return addParts(emptied, id, split, whole)
}

/**
 * Gives a record to each group that was split without one, by hand or by release 0.1.0. Such a group is told from
 * one built of a kit's pieces by most of its parts standing where the file, as `info` describes it, has them.
 */
export function adoptSplits(level: Level, source: string, info: AssetInfo): Level {
  const shown = level.objects.filter((object) => partShownBy(object, source) !== undefined)
  if (shown.length === 0) return level
  const split = splitOf(source, info)
  const origins = new Map<string | undefined, Triple>(split.parts.map(({ name, origin }) => [name, origin]))

  function wasSplit(group: LevelObject): boolean {
    if (group.split ?? group.shape) return false
    const parts = findObjects(level, childrenOf(level, group.id)).flatMap((child) => {
      const name = partShownBy(child, source)
      const origin = origins.get(name)
      return origin ? { name, isInPlace: isNear(origin, child.position ?? [0, 0, 0]) } : []
    })
    const inPlace = new Set(parts.filter(({ isInPlace }) => isInPlace).map(({ name }) => name))
    return inPlace.size * 2 >= new Set(parts.map(({ name }) => name)).size && inPlace.size > 0
  }

  const parents = new Set(shown.flatMap(({ parent }) => parent ?? []))
  return updateObjects(level, parents, (group) => (wasSplit(group) ? { ...group, split } : group))
}
