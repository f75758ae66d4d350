import { warning } from '../report.ts'
import { mentionsIn, placedAt, type Rule } from './rule.ts'

/** An item that something needs and nothing gives is most often a slip of the pen. */
export const ungivenItems: Rule = function* ({ level, scripts }) {
  const choices = level.dialogues?.flatMap((dialogue) => dialogue.choices ?? []) ?? []
  const actions = [...(level.wires ?? []), ...choices].flatMap((rule) => rule.do ?? [])
  const given = new Set([
    ...actions.flatMap((action) => (action.type === 'give' ? action.item : [])),
    ...(level.recipes ?? []).map(({ makes }) => makes),
  ])
  for (const { role } of level.objects) {
    if (role?.type === 'item') given.add(role.item)
    if (role?.type === 'socket' && role.filled) given.add(role.takes)
  }
  // A script may work out the name of what it gives.
  if (Object.values(scripts).some((text) => /\bgive\b/.test(text))) return
  for (const { kind, target, by, object } of mentionsIn(level)) {
    if (kind !== 'item' || target === '' || given.has(target)) continue
    given.add(target)
    yield warning({
      kind: 'broken-reference',
      message: `${by} refers to the item "${target}", which nothing gives.`,
      ...placedAt(level, object),
    })
  }
}
