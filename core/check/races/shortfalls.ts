import type { Thing } from '../../play/baked.ts'
import { TICK } from '../../play/ticks.ts'
import type { Place } from '../ground/ground.ts'
import { SPOT } from '../ground/move.ts'
import { runHeat, type Heat, type RaceParts } from './heat.ts'
import { stepsTo, type Step } from './steps.ts'

/** What a race allows and what it takes, in seconds from when it is set off. */
export interface Margin {
  /** The door, lift or other thing that the player has to get past. */
  gate: Thing
  allowed: number
  needed: number
}

const MOST_RACES = 8
const PACES = [1.5, 3, 12]
const HALVINGS = 7

/** Races that would lead somewhere new if the player were faster. It finds how much faster, by halving. */
export async function findShortfalls(
  parts: RaceParts,
  heats: Heat[],
  isReached: (place: Place) => boolean,
): Promise<Margin[]> {
  const margins = new Map<Thing, Margin>()
  const timed = heats.toSorted((a, b) => b.moment.timers.length - a.moment.timers.length)
  for (const heat of timed.slice(0, MOST_RACES)) {
    const margin = await shortfallOf(parts, heat, isReached)
    const other = margin && margins.get(margin.gate)
    if (margin && (!other || margin.needed - margin.allowed < other.needed - other.allowed))
      margins.set(margin.gate, margin)
  }
  return [...margins.values()]
}

async function shortfallOf(
  parts: RaceParts,
  heat: Heat,
  isReached: (place: Place) => boolean,
): Promise<Margin | undefined> {
  const { survey } = parts.ground
  const gatesOf = (last: Step): Step[] => stepsTo(last).filter(({ gate }) => gate >= 0)
  const isBeyond = (step: Step): boolean =>
    step.isHurried &&
    survey.spotAt(step.place) === SPOT.lattice &&
    !survey.carrierAt(step.place) &&
    !isReached(step.place) &&
    step.gate < 0
  const beyondAt = async (pace: number): Promise<Step | undefined> => {
    const { flood } = await runHeat(parts, heat, { pace })
    return [...flood.visits.values()]
      .filter(isBeyond)
      .sort((a, b) => a.time - b.time)
      .at(0)
  }
  let [slow, fast] = [1, 1]
  let best: Step | undefined
  for (const pace of PACES) {
    if (best) break
    ;[slow, fast] = [fast, pace]
    best = await beyondAt(pace)
  }
  for (let n = 0; best && n < HALVINGS; n++) {
    const pace = (slow + fast) / 2
    const step = await beyondAt(pace)
    if (step) [fast, best] = [pace, step]
    else slow = pace
  }
  const gates = best ? gatesOf(best) : []
  // The last moves near the gate only lead away from it.
  const passing = gates.at(Math.max(0, gates.length - 2))
  if (!passing) return undefined
  const gate = parts.model.facts.logic.things[survey.fixtures[passing.gate].thing]
  return { gate, allowed: passing.time * TICK, needed: passing.time * fast * TICK }
}
