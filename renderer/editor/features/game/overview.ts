import type { Link, Report, Unlocks } from '../../../../core/check/report.ts'
import type { Exit } from '../../../../core/level/game/exits.ts'

/** All the ways from one level to another, as one arrow of the map. Levels are known by their place in the game. */
export interface Passage {
  from: number
  /** One past the last level means that it wins the game. */
  to: number
  /** The goals that lead so. With none, a wire or script does. */
  goals: string[]
  /** The names of the items that a player must bring, whichever of those goals they take. */
  carries: string[]
  /** False once the check has found that nobody gets to it. */
  isReached: boolean
}

/** The ids of the items that every win needs, which a level uses and nothing in it gives. */
export function itemsBroughtIn({ nodes, edges }: Unlocks): string[] {
  return nodes
    .filter(
      ({ key, type, need }) =>
        type === 'inventory' && need === 'needed' && !edges.some(({ to }) => to === key),
    )
    .map(({ label }) => label)
}

/** The goals say at once what leads where. The last check adds what must be carried, and what is never reached. */
export function passagesOf(levels: readonly string[], exits: Exit[], links: Report['links'] = []): Passage[] {
  const placeOf = (path: string | undefined): number =>
    path === undefined ? levels.length : levels.indexOf(path)
  const ways = exits.flatMap(
    ({ from, goal, to }): { from: number; to: number; goal?: string; link?: Link }[] => {
      if (to.type === 'nowhere') return []
      const place = to.type === 'win' ? levels.length : to.level
      const link = links.find(
        (one) => one.from === levels[from] && one.object === goal && placeOf(one.to) === place,
      )
      return [{ from, to: place, goal, link }]
    },
  )
  for (const link of links) {
    const [from, to] = [placeOf(link.from), placeOf(link.to)]
    if (link.object === undefined && link.reached && from >= 0 && to === from + 1)
      ways.push({ from, to, link })
  }
  const pairs = new Map(ways.map(({ from, to }) => [`${from} ${to}`, { from, to }]))
  return [...pairs.values()].map(({ from, to }) => {
    const alike = ways.filter((way) => way.from === from && way.to === to)
    const [first, ...others] = alike.flatMap(({ link }) => (link?.reached ? link : []))
    const needed = (first as Link | undefined)?.carries.filter(({ id }) =>
      others.every(({ carries }) => carries.some((item) => item.id === id)),
    )
    return {
      from,
      to,
      goals: alike.flatMap(({ goal }) => goal ?? []),
      carries: needed?.map(({ name }) => name) ?? [],
      isReached: alike.some(({ link }) => link?.reached !== false),
    }
  })
}
