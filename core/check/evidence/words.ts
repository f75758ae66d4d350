import type { Logic } from '../../play/baked.ts'
import type { Puzzle } from '../../play/puzzle.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import { ticksIn } from '../../play/ticks.ts'
import { tellCrateAct } from '../crates/words.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { FELL, STUCK, type Edge } from '../ground/ground.ts'
import { isClimb, isJump, isWalk, MOVE } from '../ground/move.ts'
import type { Cause } from '../puzzle/causes.ts'
import type { Way } from '../puzzle/situations.ts'
import type { Step } from '../races/steps.ts'

/** Something that the player does, in a designer's words. */
export interface Told {
  text: string
  object?: string
}

/** Standing still for less than this is not worth telling. */
const SHORT_WAIT = ticksIn(1)

/** As it is about to be done in this puzzle. */
export function tellAct(puzzle: Puzzle, { command, thing, times }: Cause): Told | undefined {
  const { logic, state } = puzzle
  if (command?.type === 'combine')
    return { text: `combine ${puzzle.nameOf(command.item)} with ${puzzle.nameOf(command.with)}` }
  if (command?.type === 'choose' && state.dialogue >= 0) {
    const { id, choices } = logic.dialogues[state.dialogue]
    const choice = choices.at(command.choice)
    return { text: choice ? `answer "${choice.text}"` : `hear ${id}` }
  }
  if (!thing || !command) return undefined
  const handled = tellCrateAct(puzzle, thing)
  if (handled) return handled
  const object = thing.id
  if (command.type === 'enter-code') return { text: `enter ${command.code} at ${object}`, object }
  if ('item' in command && command.item !== undefined)
    return { text: `use ${puzzle.nameOf(command.item)} on ${object}`, object }
  const text = behaviourOf(thing).describeUse?.(puzzle, thing, puzzle.stateOf(thing)) ?? `use ${object}`
  return { text: times > 1 ? `${text} ${times} times` : text, object }
}

/** A move is told by the zone that it goes into or out of, if that has an effect. */
export function tellMove(
  ground: ExploredGround,
  logic: Logic,
  edge: Edge,
  hasEffect: boolean,
): Told | undefined {
  const { from, to, zones } = ground.tripOf(edge)
  const { kind } = ground.survey.moveOf(edge)
  const verb = isJump(kind) ? 'jump' : isClimb(kind) ? 'climb' : 'walk'
  if (to === FELL) return { text: kind === MOVE.wait ? 'fall' : `${verb} off the edge` }
  if (to === STUCK) return undefined
  const entered = zones.flatMap((now, at) =>
    at === 0 ? [] : now.filter((zone) => !zones[at - 1].includes(zone)),
  )
  const left = zones.at(0)?.filter((one) => !zones.at(-1)?.includes(one)) ?? []
  const live = [...left, ...entered].filter((one) => ground.isLive(one))
  const zone = live.findLast((one) => logic.zones[one].patch === undefined) ?? live.at(-1)
  if (zone === undefined || !hasEffect) {
    const drops = to >= 0 && ground.feetAt(to).y < ground.feetAt(from).y - logic.player.stepHeight
    return { text: drops ? (verb === 'jump' ? 'jump down' : 'drop down') : `${verb} on` }
  }
  const { id, role } = logic.things[logic.zones[zone].thing]
  const { ends, shelters, body } = traitsOf(role)
  const [enter, leave] =
    body === 'solid'
      ? ['step on', 'step off']
      : [shelters ? 'stand in' : ends === 'win' ? 'reach' : ends === 'return' ? 'touch' : 'enter', 'leave']
  return { text: `${entered.includes(zone) ? enter : leave} ${id}`, object: id }
}

/** What the player does about whatever is moving, once they have set it off. */
export function tellRun(
  { survey }: ExploredGround,
  logic: Logic,
  { doing, run, story }: Way,
  steps: Step[],
): Told | undefined {
  const carriers = steps.map(({ place }) => (place >= 0 ? survey.carrierAt(place) : undefined))
  const isMove = ({ edge }: Step): boolean => edge >= 0 && survey.moveOf(edge).kind !== MOVE.wait
  const off = steps.findLastIndex(
    (step, at) => at > 0 && isMove(step) && carriers[at - 1] && carriers[at] !== carriers[at - 1],
  )
  const left = carriers[off - 1]
  if (left)
    return {
      text: `${isWalk(survey.moveOf(steps[off].edge).kind) ? 'step' : 'jump'} off ${left.id} on its way`,
      object: left.id,
    }
  const ridden = carriers.at(-1)
  if (ridden && story.isCarried && (doing.wait || doing.cause?.thing !== ridden))
    return { text: `ride ${ridden.id}`, object: ridden.id }
  const gate = steps.findLast((step) => step.gate >= 0)?.gate
  const passed = gate === undefined ? undefined : logic.things[survey.fixtures[gate].thing]
  if (passed && !ridden) return { text: `run past ${passed.id}`, object: passed.id }
  const waitsForNothing = doing.wait?.lift !== undefined || ridden !== undefined || run?.takesSkill
  return !waitsForNothing && (run?.until ?? 0) > SHORT_WAIT && doing.cause?.thing?.track === undefined
    ? { text: 'wait' }
    : undefined
}
