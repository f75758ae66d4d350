import type { Thing } from '../../play/baked.ts'
import { carriedIn, isCrate } from '../../play/crates/crate.ts'
import type { Simulation } from '../../play/simulation.ts'
import type { Told } from '../evidence/words.ts'
import type { SearchGraph } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import { crateAt } from './handling.ts'
import { spotsOf, type Spot } from './spots.ts'

/** As it is about to be done. Nothing unless the thing is part of a spot. */
export function tellCrateAct(game: Pick<Simulation, 'logic' | 'state'>, thing: Thing): Told | undefined {
  const spots = spotsOf(game.logic)
  const spot = spots?.byThing.get(thing)
  if (!spot) return undefined
  const { purpose, by, body } = spot
  const { id: object } =
    (thing === body ? crateAt(game, spot) : carriedIn(game.logic, game.state)) ?? spot.crate
  if (thing === body)
    return { text: purpose === 'plate' ? `take ${object} off ${by}` : `pick up ${object}`, object }
  const below = spots?.all
    .flatMap((other) => (other.above.includes(spot) && crateAt(game, other)) || [])
    .at(0)
  const where = below
    ? `on ${below.id}`
    : {
        plate: `on ${by}`,
        lift: `on ${by}`,
        wedge: `in the way of ${by}`,
        step: by ? `by ${by} as a step` : 'down as a step',
        start: 'down',
        aside: 'down',
      }[purpose]
  return { text: `put ${object} ${where}`, object }
}

/** A crate of a kind that the walkthrough uses, which after a slip can never again be got to where it is used. */
export function strandedAfter(
  { parts: { model, states } }: SearchGraph,
  future: Situation[],
  slip: Way,
  used: Thing[],
): { id: string; text: string } | undefined {
  const { logic, fields } = model.facts
  const spots = spotsOf(logic)
  const needed = used.filter(isCrate)
  const holds = ({ state }: Pick<Situation, 'state'>, { body }: Spot): number =>
    Number(states.valueIn(state, fields[body.number].holds))
  const isLeft = (spot: Spot): boolean =>
    spot.purpose !== 'plate' &&
    future.every((one) => holds(one, spot) >= 0) &&
    needed.some((crate) => spots?.kinds.get(crate)?.number === holds(slip, spot))
  const left = spots?.all.find(isLeft)
  if (left)
    return {
      id: (left.purpose === 'start' ? left.crate : logic.things[holds(slip, left)]).id,
      text: 'out of reach',
    }
  const held = needed.find((crate) =>
    states.valueIn(slip.state, fields[spots?.kinds.get(crate)?.number ?? crate.number].carried),
  )
  const isUsed = (spot: Spot): boolean =>
    spot.purpose !== 'aside' && future.some((one) => holds(one, spot) >= 0)
  return held && !spots?.all.some(isUsed)
    ? { id: held.id, text: 'where it cannot be carried back from' }
    : undefined
}

/** What the verdict rests on, in a level with crates. */
export function assumptionsAboutCrates({ parts: { model } }: SearchGraph, hasRaces: boolean): string[] {
  const spots = spotsOf(model.facts.logic)?.all
  if (!spots) return []
  const has = (purpose: Spot['purpose']): boolean => spots.some((spot) => spot.purpose === purpose)
  return [
    `Crates were set down at ${spots.length} ${spots.length === 1 ? 'place' : 'places'} where they matter. Any other place was taken to be as good as the rest of the floor that it can be fetched from, and a crate there to be in nobody's way.`,
    `Crates were tried as steps about a metre apart along walls and edges, and under what is out of reach, in up to three stacks side by side.${has('step') ? ' One such stair was built at a time on each floor.' : ''}`,
    ...(hasRaces ? ['Leaving a crate beyond a door in the middle of a race was not tried.'] : []),
    ...(has('wedge') || has('lift')
      ? [
          'A crate was tried at the rim and in the middle of each lift, and in one place in the way of each lift and of each door that shuts by itself.',
        ]
      : []),
  ]
}
