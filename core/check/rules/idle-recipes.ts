import type { Level } from '../../level/schema/level.ts'
import { warning } from '../report.ts'
import { mentionsIn, type Rule } from './rule.ts'

export const idleRecipes: Rule = function* ({ level }, { game }) {
  const levels = game?.map((document) => document.level) ?? [level]
  const pairs = new Set<string>()
  for (const { combine, with: other, makes } of level.recipes ?? []) {
    const pair = JSON.stringify([combine, other].sort())
    const fault = pairs.has(pair)
      ? 'makes nothing: an earlier one takes the same two'
      : faultOf(levels, makes)
    pairs.add(pair)
    if (fault)
      yield warning({
        kind: 'broken-reference',
        message: `The recipe of "${combine}" and "${other}" ${fault}.`,
      })
  }
}

function faultOf(levels: Level[], makes: string): string | undefined {
  if (makes === '') return 'uses them up, and makes nothing'
  // A script may ask for any item.
  if (levels.some((level) => level.scripts?.length || level.items?.some(({ id }) => id === makes)))
    return undefined
  const isWanted = levels
    .flatMap(mentionsIn)
    .some(
      ({ kind, target, path }) =>
        kind === 'item' && target === makes && !(path[0] === 'recipes' && path[2] === 'makes'),
    )
  return isWanted
    ? undefined
    : `makes "${makes}", which is not among the level's items and which nothing needs`
}
