import { place } from '../../level/placement.ts'
import type { Level } from '../../level/schema/level.ts'
import { findObject } from '../../level/structure.ts'
import { warning, type Fix } from '../report.ts'
import { mentionsIn, placedAt, type Mention, type Rule } from './rule.ts'

export const brokenReferences: Rule = function* ({ level }) {
  const variables = new Set(level.variables?.map(({ id }) => id))
  const dialogues = new Set(level.dialogues?.map(({ id }) => id))
  const isBroken = ({ kind, target }: Mention): boolean =>
    kind === 'object'
      ? !hasObject(level, target)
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

/** A member of an instance is `instance/member`, and an id may have a slash of its own. */
function hasObject(level: Level, id: string): boolean {
  if (findObject(level, id)) return true
  for (let slash = id.indexOf('/'); slash > 0; slash = id.indexOf('/', slash + 1)) {
    const instance = findObject(level, id.slice(0, slash))
    if (instance && place(level, instance).some((member) => member.id === id)) return true
  }
  return false
}
