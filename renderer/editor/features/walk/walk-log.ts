import type { PlayEvent } from '../../../../core/play/events.ts'

/** What scripts log and how they or the wires fail, and the beginning of each walk. */
export type WalkLog = (Extract<PlayEvent, { type: 'log' | 'error' }> & { tick: number }) | { type: 'start' }

const listeners = new Set<(entry: WalkLog) => void>()

export function onWalkLog(listener: (entry: WalkLog) => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

export function logWalk(entry: WalkLog): void {
  for (const listener of listeners) listener(entry)
}
