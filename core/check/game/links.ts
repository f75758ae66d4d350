import { destinationOf } from '../../level/game/destinations.ts'
import type { Carried } from '../../play/campaign/travel.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import type { Results } from '../findings/results.ts'
import type { Way } from '../puzzle/situations.ts'
import type { Arrival, Link } from '../report.ts'

const MOST_ARRIVALS = 12

/** One for each goal of the level, and one for wires and scripts if they end it. */
export function linksFrom(results: Results, paths: readonly string[]): Link[] {
  const { logic, level, game, overview } = results
  const exits = results.waysWhere(({ wins }) => wins)
  const goalOf = ({ departure, story }: Way): string | undefined =>
    departure?.exit ??
    story.entered
      .map((zone) => logic.things[logic.zones[zone].thing])
      .findLast((thing) => traitsOf(thing.role).ends === 'win')?.id
  const goals = logic.things.filter(({ role }) => traitsOf(role).ends === 'win')
  return [...goals, ...(exits.some((way) => !goalOf(way)) ? [undefined] : [])].flatMap((goal) => {
    const to = destinationOf(paths, level, goal?.role && behaviourOf(goal).wayOut?.(goal.role))
    if (to.type === 'nowhere') return []
    const taken = exits.filter((way) => goalOf(way) === goal?.id)
    const held = taken.flatMap((way) => (overview.prospects.leadsOn(way) && way.departure?.carried) || [])
    const always = [...new Set(held.at(0)?.inventory)].filter((item) =>
      held.every(({ inventory }) => inventory.includes(item)),
    )
    return {
      from: paths[level],
      ...(goal && { object: goal.id }),
      ...(to.type === 'level' && { to: paths[to.level] }),
      reached: taken.length > 0,
      carries: always.map((id) => ({ id, name: game.puzzle.nameOf(id) })),
    }
  })
}

/** The walkthrough's has all that the real player had. The others have only what makes a difference. */
export function arrivalsAt({ walkthrough, overview, search, paths }: Results): Arrival[] {
  const arrivals = new Map<string, Arrival>()
  const add = (key: Carried, { inventory, variables }: Carried, canWin: boolean): void => {
    const known = arrivals.get(JSON.stringify(key))
    const values = Object.fromEntries(variables.map(({ id, value }) => [id, value]))
    if (known) known.canWin ||= canWin
    else arrivals.set(JSON.stringify(key), { inventory, variables: values, canWin })
  }
  const walked = walkthrough?.first?.origin
  if (walked) add(walked.entry.carried, walked.brought, true)
  for (const way of paths.shortestFirst(search.root.ways)) {
    const { entry } = way.doing
    if (entry?.isFirst) add(entry.carried, entry.carried, overview.prospects.leadsOn(way))
  }
  return [...arrivals.values()].slice(0, MOST_ARRIVALS)
}
