import type { Carried } from '../../play/campaign/travel.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Departure } from '../puzzle/situations.ts'
import type { Results } from './results.ts'

/** What a player who leaves a level so lacks, that those who can still win have. */
export function lossOnLeaving(
  results: Results,
  { to, exit, carried }: Departure,
): { text: string; object?: string } {
  const { overview, game, logic } = results
  const next = to.type === 'level' ? overview.levels[to.level].logic.name : ''
  const sound = results
    .waysWhere((way) => way.departure?.exit === exit && way.wins && overview.prospects.leadsOn(way))
    .flatMap(({ departure }) => departure?.carried ?? [])
  const differences = sound.map((other) => differencesOf(carried, other))
  // The nearest that can still win shows best what made the difference.
  const [nearest = []] = differences.sort((a, b) => a.length - b.length)
  const first = nearest.at(0)
  if (!first) return { text: `takes the player to "${next}", and from there the game cannot be won` }
  if ('variable' in first)
    return {
      text: `leaves for "${next}" with the variable "${first.variable}" at ${first.value}, and the game cannot be won`,
    }

  const name = game.puzzle.nameOf(first.item)
  const source = logic.things.find((thing) => behaviourOf(thing).standsFor?.(thing) === first.item)
  if (!first.lacks)
    return { text: `takes the ${name} to "${next}", and with it the game cannot be won`, object: source?.id }
  const what = carried.inventory.includes(first.item) ? `with too few of the ${name}` : `without the ${name}`
  return {
    text: `leaves for "${next}" ${what}, which is needed later, and there is no way back for it`,
    object: source?.id,
  }
}

type Difference = { item: string; lacks: boolean } | { variable: string; value: string }

function differencesOf(own: Carried, other: Carried): Difference[] {
  const count = ({ inventory }: Carried, item: string): number =>
    inventory.filter((held) => held === item).length
  const items = [...new Set([...other.inventory, ...own.inventory])]
    .filter((item) => count(own, item) !== count(other, item))
    .map((item) => ({ item, lacks: count(own, item) < count(other, item) }))
  const variables = own.variables
    .filter(({ id, value }) => other.variables.some((one) => one.id === id && one.value !== value))
    .map(({ id, value }) => ({ variable: id, value: JSON.stringify(value) }))
  return [...items.sort((a, b) => Number(b.lacks) - Number(a.lacks)), ...variables]
}
