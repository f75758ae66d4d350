import type { Replay } from '../play/replay.ts'
import type { Geometry } from './ground/carry-over.ts'
import type { Graph } from './ground/graph.ts'

/** What a warm checker keeps between checks of one level, on one thread. Only the checker looks inside. */
export interface CheckMemory {
  ground?: { graph: Graph; geometry: Geometry; air: boolean }
  /** Where roaming has surprised the search. */
  surprises: Replay[]
}

export function createCheckMemory(): CheckMemory {
  return { surprises: [] }
}
