import type { Cause } from './causes.ts'
import { Clusters } from './clusters.ts'
import type { Fact } from './facts.ts'
import { Relearnt } from './knowledge.ts'
import { PartialOrder } from './partial-order.ts'
import { Prospects } from './prospects.ts'
import { Search, type Recording, type SearchParts } from './search.ts'
import type { Entry, Way } from './situations.ts'

export interface Strategy {
  /** Up to this many situations, the puzzle is searched with no reduction. */
  plainUpTo: number
  partialOrder: boolean
  clusters: boolean
  hasGoal: boolean
  /** What earlier tries have shown not to fit a reduction. */
  banned: { acts: Set<Cause>; clusters: Set<Fact>; plainSearch?: true }
}

/** With the ways between them, this many take about half a gigabyte. */
export const MOST_SITUATIONS = 300_000
const MOST_FORGONE = 2
/** More is left undone at once if the search should stay under this size: if nothing can be lost, and if something might. */
const WORTH_DEEPENING = { level: 1200, risky: 50_000 }

/** Searches the puzzle plainly if it is small, and otherwise with the reductions. It may throw `Relearnt`. */
export async function solve(
  parts: SearchParts,
  strategy: Strategy,
  recordings: Recording[],
  entries?: (Entry | undefined)[],
): Promise<Search> {
  const { model, ground } = parts
  const { plainUpTo, partialOrder, banned, hasGoal } = strategy
  const reduces = partialOrder || strategy.clusters
  const findClusters = (): Clusters | undefined =>
    strategy.clusters ? new Clusters(model, ground, banned.clusters) : undefined
  if ((plainUpTo > 0 && !banned.plainSearch) || !reduces) {
    // Each state in which a level can be left for later multiplies those of the others, and clusters lose nothing.
    const clusters = model.knowledge.sharing.isRevisited ? findClusters() : undefined
    const plain = await new Search(parts, {
      situations: reduces ? plainUpTo : MOST_SITUATIONS,
      clusters,
    }).run(recordings, entries)
    if (!plain.isOverflowed || !reduces) return plain
    banned.plainSearch = true
  }

  const clusters = findClusters()
  const reduction = new PartialOrder(model, ground, banned.acts)
  let best: Search | undefined
  for (let mostForgone = 1; ; mostForgone++) {
    const situations = best ? WORTH_DEEPENING.risky : MOST_SITUATIONS
    const order = partialOrder ? { reduction, mostForgone } : undefined
    const search = await new Search(parts, { situations, clusters, order }).run(recordings, entries)
    if (!search.isComplete) return best ?? search
    best = search
    const { hopeful } = new Prospects([search], hasGoal)
    const ways = search.situations.flatMap((situation) => situation.ways)
    const slips = ways.filter(({ from, to }) => to && hopeful.has(from) && !hopeful.has(to))
    const harmful = slips.flatMap(({ doing: { order: kind, cause } }) =>
      kind === 'eager' && cause ? cause : [],
    )
    for (const cause of harmful) banned.acts.add(cause)
    if (harmful.length > 0) throw new Relearnt()
    const worth = ways.some(isRisky) ? WORTH_DEEPENING.risky : WORTH_DEEPENING.level
    const choices = new Set(search.situations.flatMap(({ forgone }) => forgone)).size
    const foreseen = (search.situations.length * choices) / (mostForgone + 1)
    if (!search.isBounded || slips.length > 0 || foreseen > worth || mostForgone >= MOST_FORGONE)
      return search
  }
}

/** Whether it is anything but a gain or a win. */
function isRisky({ doing, from, to }: Way): boolean {
  return (
    to !== undefined &&
    doing.order === undefined &&
    (to.region.main !== from.region.main || doing.exit !== undefined)
  )
}
