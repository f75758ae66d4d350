import { resolvePath } from '../../level/member-paths.ts'
import { warning, type Fix } from '../report.ts'
import { mentionsIn, placedAt, type Mention, type Rule } from './rule.ts'

export const brokenReferences: Rule = function* ({ level }) {
  const variables = new Set(level.variables?.map(({ id }) => id))
  const dialogues = new Set(level.dialogues?.map(({ id }) => id))
  const isBroken = ({ kind, target }: Mention): boolean =>
    kind === 'object'
      ? !resolvePath(level, target)
      : kind === 'variable'
        ? !variables.has(target)
        : kind === 'dialogue' && !dialogues.has(target)

  for (const mention of mentionsIn(level)) {
    if (!isBroken(mention)) continue
    const { kind, target, path, by, object } = mention
    const fixes: Fix[] = []
    if (path[0] === 'wires')
      fixes.push({ type: 'remove-wire', label: 'Remove the wire', index: Number(path[1]) })
    yield warning({
      kind: 'broken-reference',
      message:
        target === ''
          ? `${by} does not say which ${kind} it means.`
          : `${by} refers to the ${kind} "${target}", which does not exist.`,
      ...placedAt(level, object),
      fixes,
    })
  }
}
