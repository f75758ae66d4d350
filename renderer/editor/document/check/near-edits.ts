import type { Finding } from '../../../../core/check/report.ts'
import { boundsMeet, boundsOf, transformBounds, type Bounds } from '../../../../core/geometry/bounds.ts'
import { toTriple, type Triple } from '../../../../core/geometry/vec3.ts'
import type { AssetInfo } from '../../../../core/level/asset.ts'
import { diff, type LevelDocument, type ObjectChanges } from '../../../../core/level/patch.ts'
import { place, type Placed } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { builtMesh } from '../../../../core/level/shapes/shapes.ts'
import { dependantsOf, findObjects } from '../../../../core/level/structure.ts'

/** About a running jump, in metres. */
const NEAR = 3
/** With more objects changed than this, everything counts as near. */
const MOST_OBJECTS = 300

type InfoOf = (source: string) => AssetInfo | undefined

/**
 * Tells whether a finding lies by an edit made since `before`, or names what was edited. A change to
 * wires, scripts or the player is near everything. This only decides what looks stale, never what is searched.
 */
export function nearEdits(
  before: LevelDocument | undefined,
  after: LevelDocument,
  infoOf: InfoOf,
): (finding: Finding) => boolean {
  if (!before) return () => true
  const { objects, fields, scripts } = diff(before, after)
  if (scripts.length > 0 || fields.some(([key]) => key !== 'accepted')) return () => true
  const sides = [touchedIn(before.level, objects.removed), touchedIn(after.level, objects.added)]
  if (sides.some(({ ids }) => ids.size > MOST_OBJECTS)) return () => true
  const placed = sides.flatMap(({ level, ids }) =>
    findObjects(level, ids).flatMap((one) => place(level, one)),
  )
  const ids = new Set(placed.map(({ id }) => id))
  const places = placed.map((one) => worldBounds(one, infoOf))
  return ({ position, objects: named }) => {
    const [min, max] = [-NEAR, NEAR].map((by) => position.map((part) => part + by) as Triple)
    return named.some((id) => ids.has(id)) || places.some((bounds) => boundsMeet(bounds, { min, max }))
  }
}

function touchedIn(level: Level, entries: ObjectChanges['added']): { level: Level; ids: Set<string> } {
  return {
    level,
    ids: dependantsOf(
      level,
      entries.map(([, { id }]) => id),
    ),
  }
}

function worldBounds({ object: { shape }, transform }: Placed, infoOf: InfoOf): Bounds {
  const own =
    shape?.type === 'mesh' ? infoOf(shape.source)?.bounds : shape && boundsOf(builtMesh(shape).positions)
  return own ? transformBounds(transform, own) : boundsOf(toTriple(transform.origin))
}
