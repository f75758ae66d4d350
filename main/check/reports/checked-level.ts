import type { Checked } from '../../../core/check/check-baked.ts'
import type { Plan } from '../../../core/plan/plan.ts'

export interface WithPlans {
  /** By level of a game, and then by storey. */
  plans?: Plan[][]
}

/** One of the levels in a run: its result, or why it has none. */
export type CheckedLevel = { file: string } & ((Checked & WithPlans) | { error: string })
