import { assumptionsAboutCrates } from '../crates/words.ts'
import type { SearchOptions } from '../options.ts'
import { assumptionAboutPlaytests } from '../playtests/playtests.ts'
import type { Fact } from '../puzzle/facts.ts'
import { MOST_AWAY } from '../puzzle/lift-limits.ts'
import { SPOT } from '../ground/move.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import { about, listed, type Results } from './results.ts'

/** What the verdict on this level rests on: each limit that the search met, and each thing that it did not try. */
export function assumptionsOf(results: Results, { without = [] }: SearchOptions): string[] {
  const { survey, logic, search, races, islands, ground } = results
  const { radius, spacing, jumpHeight } = survey.gauge
  const { model, states } = search.parts
  const { knowledge } = model
  let hasBrinks = false
  for (let place = 0; place < survey.placeCount && !hasBrinks; place++)
    hasBrinks = survey.spotAt(place) === SPOT.brink && islands.has(ground.islandAt(place))
  const parked = new Map(search.situations.map(({ state }) => [state.key.slice(states.facts.length), state]))
  const waits = [...parked.values()].flatMap((state) => search.parts.time.waitsIn(states.momentOf(state)))
  const lifts = [...new Set(waits.flatMap(({ lift }) => lift?.id ?? []))]
  const timers = waits.flatMap(({ parked: one }) => (one && 'timer' in one ? one : []))
  const locks = knowledge.causes.acts.flatMap(({ command, thing }) =>
    command?.type === 'enter-code' && thing ? thing.id : [],
  )
  const asks = search.situations.some(({ ways }) => ways.some(({ story }) => story.askedForPlayer))
  const { order } = search.limits

  return [
    `Places were tried ${about(spacing)} m apart, and more finely along walls and edges. An opening less than ${Math.round(radius * 20)} cm wider than the player may have been missed.`,
    hasBrinks &&
      `${jumpHeight > 0 ? 'Jumps and drops' : 'Drops'} were tried in a few directions from each edge${without.includes('air') ? '' : ', and with one turn in the air towards ground that nothing else reached'}.`,
    jumpHeight > 0 &&
      logic.things.some(({ role }) => traitsOf(role).shelters) &&
      'Jumping over a safe volume, to miss it, was not tried.',
    logic.things.some((thing) => behaviourOf(thing).climbSpeed !== undefined) &&
      jumpHeight > 0 &&
      'Jumps off a ladder were tried in seven directions, from heights about half the player apart.',
    model.facts.positions.size > 0 &&
      (races?.firstHeats.length ?? 0) > 0 &&
      'In a race, a dial is taken to turn in no time.',
    (races?.firstHeats.length ?? 0) > 0 &&
      'In a race, doors and lifts were tried at sampled moments of their travel, and each act at once, from the best place, and at the last moment.',
    knowledge.sharing.isRevisited &&
      search.situations.some(({ ways }) => ways.some(({ ending }) => ending)) &&
      'Leaving the level in the middle of a race and coming back was tried with one of the times that could be left.',
    races?.skipped && 'During a race, only a few of the things that have nothing to do with it were tried.',
    lifts.length > 0 &&
      `The player is taken to be able to catch ${listed(lifts.slice(0, 6))} at each stop. Changing between two such lifts while both move was not tried.`,
    search.liftLimits.wasReached &&
      `Lifts that always move were tried away from their first stops only with their neighbours, and at most ${MOST_AWAY} at once.`,
    timers.some(({ repeats }) => repeats) &&
      'A timer that repeats is taken to let the player choose their moment.',
    timers.some(({ repeats }) => !repeats) &&
      'A timer of over a minute is taken to leave the player all the time that they need.',
    ...[...knowledge.counters].map(([fact, { kind, followed }]) => {
      if (kind === 'random')
        return "Random numbers follow the game's own sequence for 16 draws, and are then taken to repeat."
      return (
        kind === 'quiet' &&
        fact !== model.facts.seed &&
        `${capital(nameOf(results, fact))} was followed through ${followed.toLocaleString('en')} values. The last 500 did nothing new, nor did some far larger ones, so no later value is taken to.`
      )
    }),
    asks && 'A script asks where the player stands or looks. It was run from a few places only.',
    locks.length > 0 &&
      `The code of ${listed(locks.slice(0, 6))} is entered only once its clue, if any, has been read. Guessing was not tried.`,
    order &&
      search.isBounded &&
      `The puzzle is too large to try in every order. What can only help was done at once, and also left undone, up to ${order.mostForgone} such acts or kinds of act at a time.`,
    ...assumptionsAboutCrates(search, (races?.firstHeats.length ?? 0) > 0),
    assumptionAboutPlaytests(results),
    without.length > 0 && `Turned off: ${without.join(', ')}.`,
  ].filter((text) => typeof text === 'string')
}

export function nameOf({ search, game }: Results, fact: Fact): string {
  const owner = search.parts.model.facts.owners[fact]
  if ('thing' in owner) return `"${owner.thing.id}"`
  if ('item' in owner) return `the count of ${game.puzzle.nameOf(owner.item)}`
  return 'variable' in owner ? `the variable "${owner.variable}"` : owner.other
}

export function capital(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}`
}
