import type { Replay } from '../play/replay.ts'
import type { CheckMemory } from './memory.ts'

/** The parts of the search that tests and benchmarks can turn off, to see what each is worth. */
export type Technique = 'air' | 'races' | 'roaming' | 'cone-of-influence' | 'partial-order' | 'clusters'

/** One of the level's `solutions`: a replay that should win. */
export interface RecordedSolution {
  /** In the project. */
  path: string
  replay: Replay
}

export interface SearchOptions {
  solutions?: RecordedSolution[]
  without?: Technique[]
  /** Ticks of random play, in place of the usual share. */
  roam?: number
  /** States that the plain search may take before the reductions are used. 0 forces them. */
  plainUpTo?: number
  memory?: CheckMemory
}
