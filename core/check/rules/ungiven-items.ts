import type { Level } from '../../level/schema/level.ts'
import { warning } from '../report.ts'
import { mentionsIn, placedAt, type Rule } from './rule.ts'

/** An item that something needs and nothing gives is most often a slip of the pen. */
export const ungivenItems: Rule = function* (document, { game = [] }) {
  const { level } = document
  const documents = [document, ...game]
  // A script may work out the name of what it gives.
  if (documents.some(({ scripts }) => Object.values(scripts).some((text) => /\bgive\b/.test(text)))) return
  const given = new Set(documents.flatMap((one) => itemsGivenIn(one.level)))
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

function itemsGivenIn({ objects, wires = [], dialogues = [], recipes = [] }: Level): string[] {
  const actions = [...wires, ...dialogues.flatMap(({ choices = [] }) => choices)].flatMap(
    (rule) => rule.do ?? [],
  )
  return [
    ...actions.flatMap((action) => (action.type === 'give' ? action.item : [])),
    ...recipes.map(({ makes }) => makes),
    ...objects.flatMap(({ role }) =>
      role?.type === 'item' ? role.item : role?.type === 'socket' && role.filled ? role.takes : [],
    ),
  ]
}
