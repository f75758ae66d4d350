import { isDeepStrictEqual } from 'node:util'
import type { Checked } from '../../core/check/check-baked.ts'
import { createCheckMemory, type CheckMemory } from '../../core/check/memory.ts'
import { BakeCache } from '../../core/play/bake/bake-cache.ts'

/** All that one check of a level leaves for the next. */
export interface Warmth {
  readonly baking: BakeCache
  readonly memory: CheckMemory
  last?: { inputs: unknown; checked: Checked }
}

export function createWarmth(): Warmth {
  return { baking: new BakeCache(), memory: createCheckMemory() }
}

let held: { level: string; warmth: Warmth } | undefined

/** A process stays warm for one level at a time. */
export function warmthFor(level: string): Warmth {
  if (held?.level !== level) held = { level, warmth: createWarmth() }
  return held.warmth
}

/** Skips a search that would be given just what the last one was, as after a change of colour. */
export async function unlessKnown<Inputs>(
  warmth: Warmth | undefined,
  inputs: Inputs,
  search: (inputs: Inputs) => Promise<Checked>,
): Promise<Checked> {
  if (warmth?.last && isDeepStrictEqual(warmth.last.inputs, inputs)) return warmth.last.checked
  const checked = await search(inputs)
  if (warmth) warmth.last = { inputs, checked }
  return checked
}
