import type { WireEvent } from '../level/schema/logic.ts'
import type { ScriptFault } from './baked.ts'
import type { Puzzle } from './puzzle.ts'

/** Something that has happened, for wires and scripts to answer. */
export interface Signal {
  when: WireEvent | 'timer'
  /** The id of an object, or the name of a timer. */
  from?: string
  /** The item that was used or made. */
  item?: string
  stop?: number
}

/** A level's scripts, loaded. They keep nothing between signals, so any number of puzzles may share them. */
export interface Scripts {
  /** What they have handlers for. */
  readonly listeners: Signal[]
  /** Of those that could not be loaded. */
  readonly faults: ScriptFault[]
  /** What they logged as they loaded. */
  readonly logs: ScriptFault[]
  /** Gives the work that it took, where a wire takes 1. */
  run(listener: number, signal: Signal, puzzle: Puzzle): number
}

/** A listener that names no item or stop hears of all. But a bare use and the use of an item are apart. */
export function hears(listener: Signal, signal: Signal): boolean {
  const anyItem = listener.item === undefined && signal.when !== 'use'
  return (anyItem || listener.item === signal.item) && (listener.stop ?? signal.stop) === signal.stop
}
