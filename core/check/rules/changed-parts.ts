import { describeChanges } from '../../level/parts/describe.ts'
import { followParts } from '../../level/parts/follow.ts'
import { splitOf } from '../../level/parts/split.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

/** The editor follows a file at once. This is for a level that it has not opened since, or where that was undone. */
export const changedParts: Rule = function* ({ level }, { assets }) {
  const seen = new Set<string>()
  for (const { id, split } of level.objects) {
    const info = split && assets.get(split.source)
    if (!info || seen.has(split.source)) continue
    seen.add(split.source)
    const file = splitOf(split.source, info)
    const summary = describeChanges(followParts(level, file).changes)
    if (summary === '') continue
    yield warning({
      kind: 'changed-parts',
      message: `"${split.source}" has changed, and its parts in the level have not followed. ${summary}`,
      ...placedAt(level, id),
      fixes: [{ type: 'follow-parts', label: 'Update the parts', file }],
    })
  }
}
