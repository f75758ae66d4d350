import type { Thing } from '../../play/baked.ts'
import type { Ground, Region } from '../ground/ground.ts'
import type { Cause } from '../puzzle/causes.ts'
import type { Facts, Values } from '../puzzle/facts.ts'
import { spotsOf, type Spot } from './spots.ts'

/**
 * Leaves out the acts with crates that lead to nothing of their own. A pool is filled from its first spot and emptied
 * from its last, and a stair is not begun while a rival stands.
 */
export function withoutRepeats<T extends [Cause, ...unknown[]]>(
  acts: T[],
  { facts, ground, region, values }: { facts: Facts; ground: Ground; region: Region; values: Values },
): T[] {
  const spots = spotsOf(facts.logic)
  if (!spots) return acts
  const possible = new Set(acts.map(([{ thing }]) => thing))
  const holds = ({ body }: Spot): number => Number(values[facts.fields[body.number].holds])
  const isInReach = (thing: Thing): boolean => ground.sitesIn(region, thing, 'best').length > 0
  const isStanding = (spot: Spot): boolean => holds(spot) >= 0
  return acts.filter(([{ thing }]) => {
    const spot = thing && spots.byThing.get(thing)
    if (!spot) return true
    const { pool, stair } = spot
    const at = spots.all.indexOf(spot)
    const isMate = (other: Spot, part: Thing): boolean =>
      pool !== undefined && other.pool === pool && possible.has(part) && isInReach(part)
    if (thing === spot.body)
      return !spots.all
        .slice(at + 1)
        .some((other) => holds(other) === holds(spot) && isMate(other, other.body))
    if (spots.all.slice(0, at).some((other) => isMate(other, other.berth))) return false
    return !spots.all.some((other) => stair?.rivals.includes(other.stair?.number ?? -1) && isStanding(other))
  })
}
