import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { initialStateOf } from '../../play/initial-state.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import { SPOT } from '../ground/move.ts'
import { SHUT } from '../puzzle/facts.ts'
import { error, type Finding, type Race } from '../report.ts'
import { listed, type Results } from './results.ts'

/** `races` are those that the player is too slow for. */
export function describeUnwinnable(results: Results, races: Race[]): Finding {
  const { logic, search, ground, survey, islands, spawn } = results
  const { model, states } = search.parts
  const entered = results.waysWhere(({ wins }) => wins).flatMap(({ story }) => story.entered)
  const reached = new Set(entered.map((zone) => logic.zones[zone].thing))
  const goals = logic.things.filter(
    ({ role, number }) => traitsOf(role).ends === 'win' && !reached.has(number),
  )
  const isMet = (door: Thing): boolean =>
    ground
      .placesNear(door, survey.gauge.spacing)
      .some(
        (place) =>
          survey.spotAt(place) === SPOT.wall &&
          islands.has(ground.islandAt(place)) &&
          door.objects.includes(survey.objectAt(place)),
      )
  const neverOpens = (thing: Thing): boolean => {
    const stop = model.facts.stops[thing.track ?? 0]
    return (
      traitsOf(thing.role).bars === true &&
      model.facts.initial[stop] === SHUT &&
      states.countOf(stop) === 1 &&
      !races.some(({ object }) => object === thing.id) &&
      isMet(thing)
    )
  }
  const doors = logic.things.filter(neverOpens).slice(0, 3)
  const reasons = [...races.map(({ text }) => text), ...doors.map((door) => whyShut(results, door))]
  const what =
    goals.length > 0
      ? `The player cannot reach ${listed(goals.slice(0, 3).map(({ id }) => id))}`
      : reached.size > 0
        ? 'No way out of this level leads to the end of the game'
        : 'Nothing that the player can do wins the level'
  return error({
    kind: 'unwinnable',
    message: reasons.length > 0 ? `${what}: ${reasons.join(', and ')}.` : `${what}.`,
    position: goals.length > 0 ? centreOf(goals[0].bounds) : spawn.position,
    objects: [
      ...goals.map(({ id }) => id),
      ...races.map(({ object }) => object),
      ...doors.map(({ id }) => id),
    ],
  })
}

function whyShut({ search, game }: Results, door: Thing): string {
  const { model, states } = search.parts
  const key = keyOf(door)
  const fact = key === undefined ? undefined : model.facts.items.get(key)
  const opens = [...model.knowledge.footprints.of.values()].some(({ changes }) =>
    changes.has(model.facts.fields[door.number].on),
  )
  if (key === undefined || fact === undefined)
    return opens ? `nothing that the player can do keeps "${door.id}" open` : `nothing opens "${door.id}"`
  return `"${door.id}" needs the ${game.puzzle.nameOf(key)}, which ${states.countOf(fact) > 1 ? 'is used up on the way' : 'the player cannot get'}`
}

/** The item that it first wants. */
export function keyOf(thing: Thing): string | undefined {
  return behaviourOf(thing).wants?.(thing, initialStateOf(thing))
}
