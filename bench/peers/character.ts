import type { Walker } from '../../core/collision/index.ts'

/** As much of a walker as its peers can stand in for. */
export type Character = Pick<Walker, 'teleport' | 'step' | 'position' | 'grounded'>

export interface PeerCharacter extends Character {
  /** Frees its WebAssembly memory. */
  dispose(): void
}
