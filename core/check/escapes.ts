import type { Results } from './findings/results.ts'
import type { Region } from './ground/ground.ts'
import { EFFORT } from './ground/move.ts'

/** Places of a dead end from which a finer escape is tried, at most, and the same when nothing leads to a goal. */
const MOST_TRIED = 128
const MOST_TRIED_UNWON = 2048
/** Dead ends that get a finer try: with one main island, and in all. */
const MOST_ALIKE = 3
const MOST_DEAD_ENDS = 300

/** Gives each dead end a finer try. True if any has a way out after all. The harder effort waits for the easier. */
export async function escapeDeadEnds({ doomed, search, ground }: Results): Promise<boolean> {
  const most = doomed.size === search.situations.length ? MOST_TRIED_UNWON : MOST_TRIED
  const sound = new Set(search.situations.flatMap((one) => (doomed.has(one) ? [] : one.region.main)))
  const alike = new Map<number, Set<Region>>()
  for (const { region } of doomed) {
    const regions = alike.get(region.main) ?? new Set()
    if (regions.size < MOST_ALIKE) alike.set(region.main, regions.add(region))
  }
  const regions = [...alike.values()].flatMap((some) => [...some]).slice(0, MOST_DEAD_ENDS)
  for (const effort of [EFFORT.thorough, EFFORT.desperate]) {
    let escapes = false
    for (const region of regions)
      if (effort === EFFORT.thorough || !sound.has(region.main))
        escapes = (await ground.tryToEscape(region, effort, most)) || escapes
    if (escapes) ground.forgetRegions()
    if (escapes) return true
  }
  return false
}
