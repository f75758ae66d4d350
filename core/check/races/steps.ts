import { NONE, type Place } from '../ground/ground.ts'
import type { Layout } from '../ground/layouts.ts'
import type { Visit } from '../ground/timed-flood.ts'
import type { Cause } from '../puzzle/causes.ts'
import type { Start } from '../puzzle/outcomes.ts'
import type { Wait } from '../puzzle/time.ts'

/** Something other than moving that happens in a run. */
export type Deed =
  | { type: 'act'; cause: Cause; jump: boolean }
  | { type: 'wait'; wait: Wait }
  /** The player is put elsewhere. */
  | { type: 'journey' }
  /** The player stays where they are until it happens. */
  | { type: 'stay' }

/** A visit in a run. The first has its `start`. */
export interface Step extends Visit {
  before?: Step
  start?: Start
  deed?: Deed
}

const DEED = 50

export function stepsTo(last: Step): Step[] {
  const steps: Step[] = []
  for (let step: Step | undefined = last; step; step = step.before) steps.push(step)
  return steps.reverse()
}

/** `waited` is the tick that it is not to be done before, or 0. */
export function stepAfter(
  before: Step,
  deed: Deed,
  now: { place: Place; time: number; layout: Layout; waited: number },
): Step {
  const { place, time, layout, waited } = now
  return {
    place,
    time,
    layout,
    waited,
    before,
    deed,
    edge: NONE,
    gate: -1,
    isHurried: before.isHurried,
    difficulty: before.difficulty + DEED,
  }
}
