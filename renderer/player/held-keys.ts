import type { Controls } from '../../core/play/input.ts'

/** By physical key, so that they lie together on any layout. */
const MOVES = {
  forward: ['KeyW', 'ArrowUp'],
  back: ['KeyS', 'ArrowDown'],
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  jump: ['Space'],
  // Not Ctrl: with W, that closes a browser's tab.
  crouch: ['KeyC'],
  sprint: ['ShiftLeft', 'ShiftRight'],
}

export function isMoveKey(code: string): boolean {
  return Object.values(MOVES).some((codes) => codes.includes(code))
}

/** Keys by the time that they went down and up, so that a slow frame neither loses a tap nor stretches it. */
export class HeldKeys {
  readonly #held = new Set<string>()
  #changes: { code: string; down: boolean; time: number }[] = []

  change(code: string, down: boolean, time: number): void {
    this.#changes.push({ code, down, time })
  }

  releaseAll(): void {
    this.#held.clear()
    this.#changes = []
  }

  /** For the tick that ends at this time. A key pressed within it counts, even if it is up again. */
  readUntil(time: number): Required<Pick<Controls, 'forward' | 'right' | 'jump' | 'crouch' | 'sprint'>> {
    const tapped = new Set<string>()
    while (this.#changes.length > 0 && this.#changes[0].time <= time) {
      const [{ code, down }] = this.#changes.splice(0, 1)
      if (down) tapped.add(code)
      if (down) this.#held.add(code)
      else this.#held.delete(code)
    }
    const level = (codes: string[]): number =>
      Number(codes.some((code) => this.#held.has(code) || tapped.has(code)))
    return {
      forward: level(MOVES.forward) - level(MOVES.back),
      right: level(MOVES.right) - level(MOVES.left),
      jump: level(MOVES.jump) > 0,
      crouch: level(MOVES.crouch) > 0,
      sprint: level(MOVES.sprint) > 0,
    }
  }
}
