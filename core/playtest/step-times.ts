import type { Triple } from '../geometry/vec3.ts'
import type { Replay } from '../play/replay.ts'
import { happeningOf, type Happening } from './observe.ts'
import type { PlayerSummary } from './overview.ts'
import { eventKey } from './playtest.ts'

/** A step of a walkthrough, at a tick of its replay. */
export interface SolutionStep {
  text: string
  position: Triple
  object?: string
  tick?: number
}

export interface StepTime {
  step: SolutionStep
  /** For each player who did it, the ticks that they had spent in the level by then. Least first. */
  ticks: number[]
}

/**
 * Times the steps that a recording can show: those in which something is used, combined or entered. `canEnter` says
 * of an object whether the player can be in it or ride it.
 */
export function timeSteps(
  { replay, steps }: { replay: Replay; steps: SolutionStep[] },
  players: Pick<PlayerSummary, 'times'>[],
  canEnter: (object: string) => boolean,
): StepTime[] {
  const commands = commandsIn(replay)
  const timesOfPlayers = players.map(({ times }) => new Map(times))
  const counts = new Map<string, number>()
  return steps.flatMap((step) => {
    const { object, tick = 0 } = step
    const until = steps.find((later) => (later.tick ?? 0) > tick)?.tick ?? Infinity
    const act = commands.find((one) => one.tick >= tick && one.tick < until && one.act.object === object)?.act
    const happening =
      act ?? (object !== undefined && canEnter(object) ? { type: 'entered' as const, object } : undefined)
    if (!happening) return []
    const key = eventKey(happening)
    const count = counts.get(key) ?? 0
    // Getting off a lift or a plate is no further step.
    if (!act && count > 0) return []
    counts.set(key, count + 1)
    const ticks = timesOfPlayers.flatMap((times) => times.get(key)?.at(count) ?? [])
    return { step, ticks: ticks.sort((a, b) => a - b) }
  })
}

function commandsIn({ inputs }: Replay): { tick: number; act: Happening }[] {
  let tick = 0
  return inputs.flatMap((run) => {
    const act = happeningOf(run[6])
    tick += run[0]
    return act ? { tick: tick - run[0], act } : []
  })
}
