/** When the window is left, the lock goes a moment before the focus does. In milliseconds. */
const FOCUS_DELAY = 80

export interface LockListener {
  changed: () => void
  /** The player pressed Esc, which a browser keeps to itself while the pointer is locked. */
  escaped: () => void
  /** In pixels. */
  moved: (x: number, y: number) => void
}

/** The mouse, held by an element for looking round. Where the browser refuses that, dragging looks round. */
export class PointerLock {
  readonly #surface: HTMLElement
  readonly #signal: AbortSignal
  #wanted = false
  #wasLocked = false
  #fresh = false

  constructor(surface: HTMLElement, listener: LockListener, signal: AbortSignal) {
    this.#surface = surface
    this.#signal = signal
    const onChange = (): void => {
      const lost = this.#wasLocked && !this.locked && this.#wanted
      this.#fresh = this.#wasLocked = this.locked
      if (this.locked && !this.#wanted) document.exitPointerLock()
      if (lost) this.#wanted = false
      if (lost) setTimeout(() => document.hasFocus() && !signal.aborted && listener.escaped(), FOCUS_DELAY)
      listener.changed()
    }
    const onMove = (event: MouseEvent): void => {
      // The first report after locking can be the jump to where the browser parks the pointer.
      if (this.#fresh) this.#fresh = false
      else if (this.locked || (event.buttons !== 0 && event.target === surface))
        listener.moved(event.movementX, event.movementY)
    }
    document.addEventListener('pointerlockchange', onChange, { signal })
    document.addEventListener('mousemove', onMove, { signal })
    signal.addEventListener('abort', () => this.release())
  }

  get locked(): boolean {
    return document.pointerLockElement === this.#surface
  }

  /** It may be refused, as it is for a second after Esc. The next click then asks again. */
  async take(): Promise<void> {
    if (this.#signal.aborted) return
    this.#wanted = true
    if (this.locked) return
    try {
      await this.#surface.requestPointerLock({ unadjustedMovement: true })
    } catch {
      // Not every system can give raw movement.
      if (this.#wanted) await Promise.resolve(this.#surface.requestPointerLock()).catch(() => undefined)
    }
    // A request that is granted after the game has ended would hold the mouse for nothing.
    if (!this.#wanted) this.release()
  }

  release(): void {
    this.#wanted = false
    // So that taking it again at once is not mistaken for Esc when this release is reported.
    this.#wasLocked = false
    if (this.locked) document.exitPointerLock()
  }
}
