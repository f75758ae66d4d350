import type { Explorer } from '../explore/explorer.ts'
import { EFFORT } from '../explore/move.ts'
import { untriedEscapes } from './escapes.ts'
import { doomedIn } from './prospects.ts'
import { Search, type Searching, type Strategy } from './search.ts'
import type { Terrain } from './terrain.ts'

export interface SolveOptions {
  hasGoal: boolean
  /** Up to this many situations, a puzzle is searched in every order. */
  mostExact: number
  onPass: (search: Search) => void
}

export interface Solution {
  /** The last pass. */
  search: Search
  /** What stopped it, if it did not finish. */
  limit?: 'budget' | 'area' | 'states'
  /** Nodes that had no way out until the player struggled at random, and may have none still. */
  struggled: number[]
}

/** Past this many, the search gives up on a puzzle. */
const MOST_SITUATIONS = 200_000

/** Searches and explores by turns, until the search lacks no ground and every dead end has had a finer try. */
export async function solve(
  context: Searching,
  { hasGoal, mostExact, onPass }: SolveOptions,
): Promise<Solution> {
  const { explorer } = context
  const struggled: number[] = []
  let strategy: Strategy = 'eager'
  let terrain: Terrain | undefined
  /** The budget ended during a finer try, which therefore proves nothing. */
  let isCutShort = false
  for (;;) {
    const search: Search = new Search(
      context,
      strategy,
      strategy === 'exact' ? mostExact : MOST_SITUATIONS,
      terrain,
    )
    onPass(search)
    terrain = search.terrain
    if (strategy === 'exact' && search.overflowed) {
      strategy = 'forgetful'
    } else if (search.needsAnotherPass) {
      if (explorer.isSpent) return { search, struggled, limit: limitOf(explorer) }
      for (const [layout, nodes] of search.wanted) await explorer.flood(layout, [...nodes])
    } else if (search.overflowed) {
      return { search, struggled, limit: 'states' }
    } else if (strategy === 'eager' && search.reduced) {
      strategy = 'exact'
    } else {
      const { effort, untried } = untriedEscapes(explorer, search, doomedIn(search, hasGoal))
      if (untried.size === 0 && !isCutShort) return { search, struggled }
      if (explorer.isSpent) return { search, struggled, limit: limitOf(explorer) }
      for (const [layout, nodes] of untried) {
        const left = [...nodes].filter(
          (node) => !explorer.knows(explorer.graph.history[node], layout, effort),
        )
        if (effort === EFFORT.desperate) struggled.push(...left)
        await explorer.flood(layout, left, effort)
      }
      isCutShort = explorer.isSpent
    }
  }
}

function limitOf({ isFull }: Explorer): Solution['limit'] {
  return isFull ? 'area' : 'budget'
}
