import type { WireEvent } from '../level/schema/logic.ts'

/** Something that has happened, for wires and scripts to answer. */
export interface Signal {
  when: WireEvent | 'timer'
  /** The id of an object, or the name of a timer. */
  from?: string
  /** The item that was used or made. */
  item?: string
  stop?: number
}

/** A listener that names no item or stop hears of all. But a bare use and the use of an item are apart. */
export function hears(listener: Signal, signal: Signal): boolean {
  const anyItem = listener.item === undefined && signal.when !== 'use'
  return (anyItem || listener.item === signal.item) && (listener.stop ?? signal.stop) === signal.stop
}
