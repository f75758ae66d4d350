import { fromTriple, subtract } from '../geometry/vec3.ts'
import { group } from '../level/edits/group.ts'
import { moveObjects } from '../level/edits/move.ts'
import { addObjects, freshId, updateObjects, withFields } from '../level/edits/objects.ts'
import { removeObjects } from '../level/edits/remove.ts'
import { UNHEARD, type Tell } from '../level/edits/tell.ts'
import { followParts } from '../level/parts/follow.ts'
import { worldTransformOf } from '../level/placement.ts'
import type { Level } from '../level/schema/level.ts'
import type { Fix } from './report.ts'

/** An added object comes last in the level, under an id that is free. */
export function applyFix(level: Level, fix: Fix, tell: Tell = UNHEARD): Level {
  switch (fix.type) {
    case 'add':
      return addObjects(level, [{ ...fix.object, id: freshId(level, fix.object.id) }])
    case 'move':
      return moveObjects(
        level,
        [fix.id],
        subtract(fromTriple(fix.to), worldTransformOf(level, fix.id).origin),
      )
    case 'remove':
      return removeObjects(level, fix.ids, tell)
    case 'update':
      return updateObjects(level, [fix.id], (object) => withFields(object, fix.fields))
    case 'set-unit': {
      const { source, unit } = fix
      const assets = level.assets ?? []
      const all = assets.some((asset) => asset.source === source) ? assets : [...assets, { source }]
      return { ...level, assets: all.map((asset) => (asset.source === source ? { ...asset, unit } : asset)) }
    }
    case 'follow-parts':
      return followParts(level, fix.file).level
    case 'remove-wire':
      return { ...level, wires: level.wires?.filter((_, index) => index !== fix.index) }
    case 'remove-script':
      return { ...level, scripts: level.scripts?.filter((path) => path !== fix.path) }
    case 'remove-solution':
      return { ...level, solutions: level.solutions?.filter((path) => path !== fix.path) }
  }
}

/** Applies fixes that each add an object, and puts those objects in one new group. */
export function applyAsGroup(level: Level, fixes: Fix[], name: string): Level {
  const fixed = fixes.reduce((now, fix) => applyFix(now, fix), level)
  const added = fixed.objects.slice(level.objects.length).map(({ id }) => id)
  return added.length > 1 ? group(fixed, added, freshId(fixed, name), [0, 0, 0], UNHEARD) : fixed
}
