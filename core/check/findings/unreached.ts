import { centreOf } from '../../geometry/bounds.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import { promptFor } from '../../play/commands.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { warning, type Finding } from '../report.ts'
import type { Reach } from './reach.ts'
import { MOST_ROWS, type Results } from './results.ts'

interface Missed {
  id: string
  position: Triple
  message: string
}

/** What is there to be found or used, and that the player never gets to. The search must have been complete. */
export function findUnreached(results: Results, reach: Reach): Finding[] {
  const { logic } = results
  const all = [
    ...logic.zones.flatMap((_, zone) => missedZone(results, reach, zone) ?? []),
    ...logic.things.flatMap((thing) => missedThing(results, reach, thing) ?? []),
  ]
  const rows = all
    .slice(0, MOST_ROWS)
    .map(({ id, ...rest }) => warning({ kind: 'unreachable', objects: [id], ...rest }))
  const rest = all.slice(MOST_ROWS)
  if (rest.length === 0) return rows
  const message = `${rest.length} more things are out of reach.`
  return [
    ...rows,
    warning({ kind: 'unreachable', message, position: rest[0].position, objects: rest.map(({ id }) => id) }),
  ]
}

function missedZone({ logic, game, walkthrough }: Results, reach: Reach, zone: number): Missed | undefined {
  const { thing, patch } = logic.zones[zone]
  const { id, role, bounds } = logic.things[thing]
  const { ends, sought, body } = traitsOf(role)
  const isHeard = (['enter', 'leave'] as const).some(
    (when) => game.puzzle.wiring.listenersAt(when, id).length > 0,
  )
  // With no goal in reach, the level has been called unwinnable already.
  const isWanted =
    patch !== undefined
      ? !logic.patches[patch].fault
      : ends === 'win'
        ? walkthrough
        : body === 'volume' && !ends && (sought || isHeard)
  if (!isWanted || reach.firstIn(zone)) return undefined
  if (patch !== undefined)
    return {
      id,
      position: logic.patches[patch].point.position,
      message: `Nobody can stand in this part of the safe volume "${id}".`,
    }
  return {
    id,
    position: centreOf(bounds),
    message: `Nobody can reach the ${nounOf(logic.things[thing])} "${id}".`,
  }
}

function missedThing({ search }: Results, reach: Reach, thing: Thing): Missed | undefined {
  const { changes, body } = traitsOf(thing.role)
  const { model } = search.parts
  const { puzzle, causes } = model.knowledge
  // A door or lift that is out of reach is only scenery.
  if (!causes.acts.some((act) => act.thing === thing) || (changes && body === 'solid')) return undefined
  const shown = model.facts.initial.slice()
  for (const fact of model.facts.poseFactsOf(thing)) if (shown[fact] === true) shown[fact] = false
  const prompts: (string | undefined)[] = []
  puzzle.run(shown, [], () => prompts.push(promptFor(puzzle, thing)))
  if (prompts[0] === undefined || reach.firstBy(thing)) return undefined
  const message = reach.appears(thing)
    ? `The player can never get within reach and sight of the ${nounOf(thing)} "${thing.id}".`
    : `The ${nounOf(thing)} "${thing.id}" never appears.`
  return { id: thing.id, position: centreOf(thing.bounds), message }
}

function nounOf({ role }: Thing): string {
  return traitsOf(role).noun ?? role?.type.replace('-', ' ') ?? 'object'
}
