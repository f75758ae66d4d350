import type { Replay } from '../play/replay.ts'
import type { Visit } from '../playtest/playtest.ts'
import type { CheckMemory } from './memory.ts'

/** The parts of the search that tests and benchmarks can turn off, to see what each is worth. */
export type Technique = 'air' | 'races' | 'roaming' | 'cone-of-influence' | 'partial-order' | 'clusters'

/** One of the level's `solutions`: a replay that should win. */
export interface RecordedSolution {
  /** In the project. */
  path: string
  replay: Replay
}

/** One stay in the level, from a playtest. Its inputs are read only if its trail makes them worth replaying. */
export interface RecordedVisit {
  /** The player had been in the level before, so it was not in its first state. */
  isReturn?: boolean
  visit: Visit
  loadInputs: () => Promise<Replay | undefined>
}

export interface SearchOptions {
  solutions?: RecordedSolution[]
  /** Those that come first are replayed first. */
  playtests?: RecordedVisit[]
  without?: Technique[]
  /** Ticks of random play, in place of the usual share. */
  roam?: number
  /** States that the plain search may take before the reductions are used. 0 forces them. */
  plainUpTo?: number
  memory?: CheckMemory
}
