import type { Overview } from './findings/overview.ts'
import type { Results, Searched } from './findings/results.ts'
import type { LevelGame } from './level-game.ts'
import { Relearnt, type Knowledge } from './puzzle/knowledge.ts'
import type { Entry } from './puzzle/situations.ts'

/** The search of one level, as it is improved. Any step may throw `Relearnt`, and each `true` means "search again". */
export interface Inquiry {
  readonly game: LevelGame
  readonly knowledge: Knowledge
  /** From these ways in and from any that it was given before. A level that is played alone has one, `undefined`. */
  search(entries: (Entry | undefined)[]): Promise<Searched>
  /** Uses the reductions from now on, however small the puzzle. */
  reduce(): boolean
  /** Looks harder at what seems to be a dead end. */
  refine(results: Results): Promise<boolean>
  /** Holds the search against real play, and adds to the results what that showed. */
  test(results: Results): Promise<boolean>
  /** Before another check of a game, in which this level has not changed. */
  renew(): void
}

/** Searches until there is nothing more to learn, or a limit is met. `survey` puts the levels' searches together. */
export async function settle(inquiries: Inquiry[], survey: () => Promise<Overview>): Promise<Overview> {
  for (;;) {
    try {
      const overview = await survey()
      const { levels } = overview
      const isAnyStale = async (step: 'refine' | 'test'): Promise<boolean> => {
        let isStale = false
        for (const [level, inquiry] of inquiries.entries())
          isStale = (await inquiry[step](levels[level])) || isStale
        return isStale
      }
      const isLimited = levels.some(({ limit }) => limit)
      if (!isLimited && (await isAnyStale('refine'))) continue
      overview.findWalkthrough()
      if (isLimited || !(await isAnyStale('test'))) return overview
    } catch (error) {
      if (!(error instanceof Relearnt)) throw error
    }
  }
}
