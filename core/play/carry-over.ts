import { distance, fromTriple, type Triple } from '../geometry/vec3.ts'
import type { Logic, Stance } from './baked.ts'
import { IDLE, STEPS_PER_DEGREE } from './input.ts'
import { Locomotion } from './locomotion.ts'
import { fitState, nameState, type NamedState } from './named-state.ts'
import { shellRound } from './shell.ts'
import type { Simulation, Snapshot } from './simulation.ts'
import { loadState } from './stored-state.ts'
import { ticksIn } from './ticks.ts'

/** A game in one level by ids, so that it can go on in another version of that level. It survives JSON. */
export interface NamedSnapshot {
  tick: number
  feet: Triple
  /** As an input has them. */
  yaw: number
  pitch: number
  grounded: boolean
  crouching: boolean
  /** The ids of the volumes that the player is in. */
  inside: string[]
  named: NamedState
}

const LONGEST_FALL = ticksIn(5)
/** A place is still the same if the player comes to stand within this much of it, in metres. */
const SAME_PLACE = 1

export type Footing = Pick<NamedSnapshot, 'grounded' | 'crouching'>

export function nameSnapshot(
  logic: Logic,
  snapshot: Snapshot,
  { grounded, crouching }: Footing,
): NamedSnapshot {
  const { tick, yaw, pitch, body, puzzle } = snapshot
  const inside = [...new Set(snapshot.inside.map((zone) => logic.things[logic.zones[zone].thing].id))]
  const named = nameState(logic, loadState(logic, puzzle))
  return { tick, feet: [body[0], body[1], body[2]], yaw, pitch, grounded, crouching, inside, named }
}

/**
 * Goes on from a game of another version of the level. What the two have in common keeps its state, and the player
 * stays where they were if that is still a place to stand. Gives a sentence for each thing that could not be kept.
 */
export function resume(simulation: Simulation, old: NamedSnapshot): string[] {
  const { logic, stage, puzzle } = simulation
  const { state, unkept } = fitState(logic, old.named)
  stage.arrange(state)
  if (state.safePoint && !canStand(simulation, { feet: state.safePoint.position })) state.safePoint = null
  const stays = canStand(simulation, old)
  const stance: Stance | undefined = stays
    ? { position: old.feet, yaw: old.yaw / STEPS_PER_DEGREE }
    : undefined
  // Of a safe volume, any one patch will do: it is left on the next tick if it is the wrong one.
  const inside = old.inside.map((id) => logic.zones.findIndex(({ thing }) => logic.things[thing].id === id))
  simulation.enter(state, {
    tick: old.tick,
    isFirst: false,
    stance,
    crouching: stays && old.crouching,
    inside: inside.filter((zone) => zone >= 0),
  })
  if (stays) simulation.pitch = old.pitch
  const back = puzzle.state.safePoint ? 'the last safe place' : 'the start of the level'
  return stays ? unkept : [...unkept, `The place where you stood has changed, so you are back at ${back}.`]
}

/** Goes on with one game in another simulation, of the same level with other scripts or geometry. */
export function carryOver(from: Simulation, to: Simulation): void {
  if (from.stage === to.stage) to.restore(from.snapshot())
  else resume(to, nameSnapshot(from.logic, from.snapshot(), from.locomotion))
  to.puzzle.reportLoading()
}

/** Tried with a body of its own, on the stage as it is arranged. */
function canStand(
  { stage, logic }: Simulation,
  { feet, grounded = true, crouching = false }: Pick<NamedSnapshot, 'feet'> & Partial<NamedSnapshot>,
): boolean {
  const body = new Locomotion(stage)
  let fate = body.place(feet, crouching)
  for (let ticks = 0; ticks < LONGEST_FALL && fate === 'free' && !body.grounded; ticks++)
    fate = body.step({ ...IDLE, crouch: crouching })
  const { position } = body.walker
  if (fate !== 'free' || (grounded && distance(position, fromTriple(feet)) > SAME_PLACE)) return false
  // A room whose faces are inside out also looks like a solid, but then the spawn is in it too.
  const shell = shellRound(stage, position, Infinity)
  return (
    shell === undefined ||
    (!!logic.spawn && shell === shellRound(stage, fromTriple(logic.spawn.position), Infinity))
  )
}
