import { isFileReference } from '../../level/references.ts'
import { error, warning, type Fix } from '../report.ts'
import { mentionsIn, placedAt, type Rule } from './rule.ts'

export const missingFiles: Rule = function* ({ level }, { missing }) {
  if (missing.size === 0) return
  // What reads the solutions tells of those.
  const mentions = mentionsIn(level).filter(
    (one) =>
      isFileReference(one) && missing.has(one.target) && one.path[0] !== 'assets' && one.kind !== 'replay',
  )
  for (const path of new Set(mentions.map(({ target }) => target))) {
    const users = mentions.filter(({ target }) => target === path)
    const [{ kind, object }] = users
    const ids = kind === 'mesh' ? users.flatMap((user) => user.object ?? []) : []
    const fixes: Fix[] = []
    if (kind === 'mesh') fixes.push({ type: 'remove', label: 'Remove what uses it', ids })
    if (kind === 'script') fixes.push({ type: 'remove-script', label: 'Remove from the level', path })
    // Without a picture or a sound, the level still plays the same.
    yield (fixes.length > 0 ? error : warning)({
      kind: 'missing-file',
      message: `The ${kind} "${path}" is missing. Put it back in the level's folder.`,
      ...placedAt(level, object),
      fixes,
    })
  }
}
