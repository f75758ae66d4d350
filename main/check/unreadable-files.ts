import { error, type Finding } from '../../core/check/report.ts'
import { placedAt } from '../../core/check/rules/rule.ts'
import { partShownBy } from '../../core/level/parts/split.ts'
import type { Level } from '../../core/level/schema/level.ts'
import { noSuchPart } from '../import/faults.ts'
import type { BakedProject } from '../project/bake-project.ts'

/** A finding for each mesh that is there but did not import, and for each object whose part a mesh has lost. */
export function unreadableFiles(
  level: Level,
  { assets, faults }: BakedProject,
  missing: Set<string>,
): Finding[] {
  return [...faults]
    .filter(([source]) => !missing.has(source))
    .flatMap(([source, { reason }]) => {
      const users = level.objects.filter(({ shape }) => shape?.type === 'mesh' && shape.source === source)
      const names = new Set(assets.get(source)?.parts.map(({ name }) => name))
      const lost = users.flatMap((user) => {
        const part = partShownBy(user, source)
        if (part === undefined || names.size === 0 || names.has(part)) return []
        return error({
          kind: 'unreadable-file',
          message: `${source}: ${noSuchPart(source, part).reason}`,
          ...placedAt(level, user.id),
          fixes: [{ type: 'remove', label: 'Remove the object', ids: [user.id] }],
        })
      })
      if (lost.length > 0) return lost
      return error({
        kind: 'unreadable-file',
        message: `${source}: ${reason}`,
        ...placedAt(level, users.at(0)?.id),
      })
    })
}
