import type { Logic, Thing } from './baked.ts'
import type { PuzzleState, ThingState } from './puzzle-state.ts'
import { behaviourOf } from './roles/roles.ts'

/** Before anything has heard of the start. */
export function initialState(logic: Logic): PuzzleState {
  return {
    things: logic.things.map(initialStateOf),
    movers: logic.tracks.map(({ thing: number, stops }) => {
      const thing = logic.things[number]
      const { stop = 0, wait = 0 } = behaviourOf(thing).motion?.start(thing) ?? {}
      return { stop, place: stops[stop], wait }
    }),
    inventory: [],
    variables: logic.variables.map(({ value }) => value),
    timers: [],
    safePoint: null,
    seed: 1,
    dialogue: -1,
    objective: logic.objective,
    won: false,
  }
}

export function initialStateOf(thing: Thing): ThingState {
  return { absent: thing.absent, ...(thing.required && { met: false }), ...behaviourOf(thing).start?.(thing) }
}
