import type { Logic, Thing } from '../../play/baked.ts'
import type { Command } from '../../play/input.ts'
import type { PuzzleState } from '../../play/puzzle-state.ts'
import { LOADED, ON, SPENT, packed } from '../search/flags.ts'
import { NONE, type Graph } from '../explore/graph.ts'
import { isJump } from '../explore/move.ts'
import type { Leg } from './plans.ts'

export interface Told {
  text: string
  object?: string
}

/** What a leg does, in a designer's words. One that only walks, or passes through a zone to no effect, has none. */
export function tell(logic: Logic, graph: Graph, legs: Leg[], at: number, edge: number): Told | undefined {
  const { act, state, sequel } = legs[at]
  const isLast = at === legs.length - 1
  if (act?.type === 'command')
    return { text: tellCommand(logic, state.puzzle, act.command, act.thing), object: act.thing?.id }
  if (act?.type === 'await-timer') return { text: 'wait' }
  if (act) return tellLift(act.lift, legs, at)
  if (edge === NONE) return undefined

  const crossings = graph.zoneLists.all[graph.crossings[edge]]
  const crossing = crossings.findLast((one) => one > 0) ?? crossings.at(-1)
  const verb = isJump(graph.move[edge]) ? 'jump' : 'walk'
  if (sequel.journeys.at(0)?.cause === 'fell') return { text: `${verb} off the edge` }
  if (crossing === undefined || (sequel.state === state && !sequel.carried)) {
    const drops =
      sequel.node !== NONE && graph.y(sequel.node) < graph.y(graph.from[edge]) - logic.player.stepHeight
    return isLast ? { text: drops ? (verb === 'jump' ? 'jump down' : 'drop down') : `${verb} on` } : undefined
  }
  const { id, role } = logic.things[logic.zones[Math.abs(crossing) - 1].thing]
  const [enter, leave] = ZONE_VERBS.get(role?.type) ?? ['enter', 'leave']
  return { text: `${crossing > 0 ? enter : leave} ${id}`, object: id }
}

function tellLift(lift: Thing, legs: Leg[], at: number): Told | undefined {
  if (legs[at].sequel.carried) return { text: `ride ${lift.id}`, object: lift.id }
  const rides = legs.slice(at).filter(({ sequel }) => sequel.carried)
  // A lift that nobody goes on to ride only marks the time.
  if (rides.length === 0) return { text: 'wait' }
  // One that the player is done with goes back by itself.
  const awaits = ({ act }: Leg): boolean => act?.type === 'await-lift' && act.lift === lift
  if (at > 0 && awaits(legs[at - 1]) && !rides.some(awaits)) return undefined
  return { text: `wait for ${lift.id}`, object: lift.id }
}

const ZONE_VERBS = new Map<string | undefined, [enter: string, leave: string]>([
  ['goal', ['reach', 'leave']],
  ['hazard', ['touch', 'leave']],
  ['plate', ['step on', 'step off']],
  ['safe', ['stand in', 'leave']],
])

function tellCommand(logic: Logic, state: PuzzleState, command: Command, thing: Thing | undefined): string {
  if (command.type === 'combine') return `combine ${command.item} with ${command.with}`
  if (command.type === 'enter-code') return `enter ${command.code} at ${command.object}`
  if (command.type === 'choose') {
    const choice = logic.dialogues[state.dialogue].choices.at(command.choice)
    return choice ? `answer "${choice.text}"` : `hear ${logic.dialogues[state.dialogue].id}`
  }
  if (command.type !== 'use' || !thing) return command.type
  return command.item === undefined
    ? tellUse(thing, packed(state)[thing.number])
    : `use ${command.item} on ${thing.id}`
}

function tellUse({ id, role }: Thing, flags: number): string {
  switch (role?.type) {
    case 'item':
      return `take ${role.item || id}`
    case 'note':
      return `read ${id}`
    case 'switch':
      return `turn ${flags & ON ? 'off' : 'on'} ${id}`
    case 'lift':
      return `start ${id}`
    case 'door':
      if (flags & ON) return `close ${id}`
      return role.needs && !(flags & SPENT) ? `open ${id} with ${role.needs}` : `open ${id}`
    case 'socket':
      return flags & ON ? `take ${role.takes} from ${id}` : `put ${role.takes} in ${id}`
    case 'plate':
      if (!role.takes) return `use ${id}`
      return flags & LOADED ? `take ${role.takes} off ${id}` : `put ${role.takes} on ${id}`
    default:
      return `use ${id}`
  }
}
