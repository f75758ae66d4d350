import type { Logic, Stance, Thing } from '../baked.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'

export const safe: Behaviour<ThingWith<'safe'>> = {
  enter(puzzle, _, zone) {
    const patch = zone.patch === undefined ? undefined : puzzle.logic.patches[zone.patch]
    if (patch && !patch.fault) puzzle.setSafePoint(patch.point)
  },
}

/** That of its first sound patch, if it is a safe volume. */
export function returnPointOf(logic: Logic, { id }: Thing): Stance | undefined {
  return logic.patches.find(({ object, fault }) => object === id && !fault)?.point
}
