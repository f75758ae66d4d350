import type { Stance } from '../play/baked.ts'
import { copyState, type PuzzleState } from '../play/puzzle-state.ts'
import { Simulation } from '../play/simulation.ts'

/** The real state of a level as the player comes in from another. */
export interface Entrance {
  state: PuzzleState
  isFirst: boolean
}

/** The real game of one level. In a game of many, it starts again from an entrance, and not from the spawn. */
export class LevelGame extends Simulation {
  declare entrance?: Entrance

  override restart(start?: Stance): void {
    const { entrance } = this
    if (!entrance || start) super.restart(start)
    else this.enter(copyState(entrance.state), { tick: 0, isFirst: entrance.isFirst })
  }

  /** With the level entered so for the time being. */
  from<T>(entrance: Entrance | undefined, play: () => T): T {
    const usual = this.entrance
    this.entrance = entrance
    try {
      return play()
    } finally {
      this.entrance = usual
    }
  }
}
