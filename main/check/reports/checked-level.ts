import type { Checked } from '../../../core/check/check-baked.ts'

/** One of the levels in a run: its result, or why it has none. */
export type CheckedLevel = { file: string } & (Checked | { error: string })
