import { isDeepStrictEqual } from 'node:util'
import type { Checked } from '../../core/check/check-baked.ts'
import type { GameLevel } from '../../core/check/game/check-game.ts'
import { createCheckMemory, type CheckMemory } from '../../core/check/memory.ts'
import { BakeCache } from '../../core/play/bake/bake-cache.ts'

/** All that one check of a level leaves for the next. */
export interface Warmth {
  readonly baking: BakeCache
  readonly memory: CheckMemory
  last?: { inputs: unknown; checked: Checked }
  /** In a game, its whole search, for as long as it is given the same. */
  inGame?: NonNullable<GameLevel['kept']> & { settings: unknown }
}

export function createWarmth(): Warmth {
  return { baking: new BakeCache(), memory: createCheckMemory() }
}

let held: { name: string; warmths: Map<string, Warmth> } | undefined

/** A process stays warm for one level at a time, or for the `levels` of one game. */
export function warmthsFor(name: string, levels: string[]): Warmth[] {
  const last = held?.name === name ? held.warmths : undefined
  held = { name, warmths: new Map(levels.map((level) => [level, last?.get(level) ?? createWarmth()])) }
  return [...held.warmths.values()]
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
