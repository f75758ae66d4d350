import type { Stance } from '../play/baked.ts'
import type { Scripts } from '../play/puzzle.ts'
import type { Simulation } from '../play/simulation.ts'
import { Witness, type Claim, type Evidence } from './evidence/witness.ts'
import { Explorer, type Crew } from './explore/explorer.ts'
import type { Inquiry } from './findings/inquiry.ts'
import { Consequences } from './search/consequences.ts'
import { Model } from './search/model.ts'
import { doomedIn, isWin } from './search/prospects.ts'
import { canBeWon, zoneKindsOf } from './search/rulebook.ts'
import type { Search } from './search/search.ts'
import { Sites } from './search/sites.ts'
import { solve, type Solution } from './search/solve.ts'
import { WatchedPuzzle } from './search/watched-puzzle.ts'

export interface InquiryOptions {
  budget: number
  /** Spreads the work over threads. Without it, all is done on this one. */
  hire?: (zoneKinds: Uint8Array) => Crew
  /** Up to this many situations, a puzzle is searched in every order. */
  mostExact?: number
  onSteps: (steps: number) => void
  /** Called with what has been searched so far, each time that a long search has grown fourfold. */
  onPause: (inquiry: Inquiry) => void
}

const MOST_EXACT = 1500
const FIRST_PAUSE = 1_000_000
/** Ways to win that are tried for a walkthrough. */
const MOST_WINS = 6

const alone: Crew = (batches, here) => Promise.resolve(batches.map((batch) => here.expand(batch)))
const WINS: Claim = { follows: ({ state }) => state.puzzle.won, shown: ({ outcome }) => outcome === 'won' }

/** Searches, and plays the walkthrough. If that shows that a timer cannot be beaten, it searches again knowing so. */
export async function inquire(
  game: Simulation,
  scripts: Scripts | undefined,
  spawn: Stance,
  { budget, hire, mostExact = MOST_EXACT, onSteps, onPause }: InquiryOptions,
): Promise<{ inquiry: Inquiry; limit: Solution['limit'] }> {
  const { logic, stage } = game
  const hasGoal = canBeWon(logic)
  const puzzle = new WatchedPuzzle(stage, scripts)
  const zoneKinds = zoneKindsOf(logic, puzzle.wiring)
  const explorer: Explorer = new Explorer(stage, zoneKinds, {
    budget,
    crew: hire?.(zoneKinds) ?? alone,
    onWave: () => onSteps(explorer.steps),
  })
  const model = new Model(puzzle, explorer.layouts)
  const context = {
    explorer,
    consequences: new Consequences(model, explorer, zoneKinds),
    sites: new Sites(explorer),
    spawn,
  }

  function inquiryInto(search: Search, struggled: number[]): Inquiry {
    const witness = new Witness(context, search, game, zoneKinds)
    const ways = witness.plans.shortestFirst(search.situations.flatMap((situation) => situation.ways))
    const doomed = doomedIn(search, hasGoal)
    return {
      ...context,
      logic,
      graph: explorer.graph,
      search,
      witness,
      ways,
      hasGoal,
      doomed,
      struggled,
      walkthrough: undefined,
    }
  }

  function onPass(search: Search): void {
    onSteps(explorer.steps)
    if (explorer.steps < explorer.pauseAt) return
    explorer.pauseAt = 4 * explorer.steps
    if (search.needsAnotherPass && !explorer.isSpent) onPause(inquiryInto(search, []))
  }

  explorer.pauseAt = FIRST_PAUSE
  for (;;) {
    const { search, limit, struggled } = await solve(context, { hasGoal, mostExact, onPass })
    const inquiry = inquiryInto(search, struggled)
    const walkthrough = walkthroughOf(inquiry)
    const unbeaten = [...inquiry.witness.unbeaten].filter((fires) => !model.unbeatable.has(fires))
    if (walkthrough || limit || unbeaten.length === 0) return { inquiry: { ...inquiry, walkthrough }, limit }
    for (const fires of unbeaten) model.unbeatable.add(fires)
  }
}

function walkthroughOf({ search, ways, witness }: Inquiry): Evidence | undefined {
  if (isWin({ sequel: search.start })) return witness.show(undefined, WINS)
  let walkthrough: Evidence | undefined
  for (const way of ways.filter(isWin).slice(0, MOST_WINS)) walkthrough ??= witness.show(way, WINS)
  return walkthrough
}
