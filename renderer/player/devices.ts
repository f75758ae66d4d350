import type { Controls } from '../../core/play/input.ts'
import { connectedPads, NO_PAD, readPad, type PadButton } from './gamepad.ts'
import { HeldKeys, isMoveKey } from './held-keys.ts'
import { PointerLock } from './pointer-lock.ts'

const DEGREES_PER_PIXEL = 0.12
/** With the stick all the way over. */
const DEGREES_PER_SECOND = 200
const MOST_PITCH = 89

/** What a press means, whichever device it came from. */
export type Intent = 'use' | 'inventory' | 'put-away' | 'escape' | 'free-mouse' | 'take-over'

const KEYS: Partial<Record<string, Intent>> = {
  KeyE: 'use',
  Tab: 'inventory',
  KeyI: 'inventory',
  KeyQ: 'put-away',
  KeyM: 'free-mouse',
  Escape: 'escape',
}
const PAD: Partial<Record<PadButton, Intent>> = {
  use: 'use',
  trigger: 'use',
  inventory: 'inventory',
  back: 'put-away',
  pause: 'escape',
}

export interface LookSettings {
  /** Times the usual speed. */
  speed: number
  invert: boolean
}

export interface DeviceHost {
  look: () => LookSettings
  intend: (intent: Intent) => void
  /** Whether a screen or a menu has the controls, so that the player neither walks nor turns. */
  isBusy: () => boolean
  /** A button of the pad, while busy. */
  navigate: (button: PadButton) => void
  changed: () => void
  turned: () => void
}

/** Keyboard, mouse and gamepad. The facing lives here, so that looking round never waits for the simulation. */
export class Devices {
  yaw = 0
  pitch = 0
  /** Whether the pad was touched after the keyboard and mouse. */
  onPad = false
  readonly pointer: PointerLock
  readonly #keys = new HeldKeys()
  readonly #host: DeviceHost
  readonly #surface: HTMLElement
  #pad = NO_PAD
  /** A press that chose something on a screen is no jump, for as long as it lasts. */
  #confirming = false

  constructor(surface: HTMLElement, host: DeviceHost, signal: AbortSignal) {
    this.#host = host
    this.#surface = surface
    const moved = (x: number, y: number): void => this.#turn(x * DEGREES_PER_PIXEL, -y * DEGREES_PER_PIXEL)
    this.pointer = new PointerLock(
      surface,
      { changed: host.changed, escaped: () => host.intend('escape'), moved },
      signal,
    )
    window.addEventListener('keydown', (event) => this.#onKeyDown(event), { capture: true, signal })
    window.addEventListener(
      'keyup',
      ({ code, timeStamp }) => isMoveKey(code) && this.#keys.change(code, false, timeStamp),
      { capture: true, signal },
    )
    window.addEventListener('blur', () => this.#keys.releaseAll(), { signal })
    surface.addEventListener('mousedown', ({ button }) => this.#onClick(button), { signal })
  }

  /** Gives the game the keyboard and, unless the player is on the pad, the mouse. */
  capture(): void {
    this.#surface.focus({ preventScroll: true })
    if (!this.onPad) void this.pointer.take()
  }

  /** A pad has no events, so call this often, with the seconds since the last time. */
  poll(seconds: number): void {
    const { move, look, pressed, held } = (this.#pad = readPad(
      document.hasFocus() ? connectedPads() : [],
      this.#pad,
    ))
    const moving = move[0] !== 0 || move[1] !== 0
    if (pressed.length > 0 || moving) this.#switchTo(true)
    if (moving) this.#host.intend('take-over')
    // Squared, for fine aim near the middle.
    const rate = DEGREES_PER_SECOND * seconds * Math.hypot(...look)
    this.#turn(look[0] * rate, look[1] * rate)
    this.#confirming = held.includes('confirm') && (this.#confirming || this.#host.isBusy())
    for (const button of pressed) {
      const intent = PAD[button]
      if (intent) this.#host.intend(intent)
      else if (this.#host.isBusy()) this.#host.navigate(button)
    }
  }

  /** For the tick that ends at this time, as events tell it. */
  controlsAt(time: number): Controls {
    const { yaw, pitch } = this
    const { forward, right, jump, crouch, sprint } = this.#keys.readUntil(time)
    if (this.#host.isBusy()) return { yaw, pitch }
    const { move, held } = this.#pad
    return {
      yaw,
      pitch,
      forward: forward + move[1],
      right: right + move[0],
      jump: jump || (held.includes('confirm') && !this.#confirming),
      crouch: crouch || held.includes('crouch'),
      sprint: sprint || held.includes('sprint'),
    }
  }

  /** Goes a share of the shorter way to a facing in degrees. */
  turnTowards({ yaw, pitch }: { yaw: number; pitch: number }, share: number): void {
    const left = ((((yaw - this.yaw) % 360) + 540) % 360) - 180
    if (Math.hypot(left, pitch - this.pitch) > 0.01) this.#host.turned()
    this.yaw += left * share
    this.pitch += (pitch - this.pitch) * share
  }

  #turn(right: number, up: number): void {
    if (this.#host.isBusy() || (right === 0 && up === 0)) return
    this.#host.turned()
    const { speed, invert } = this.#host.look()
    this.yaw -= right * speed
    this.pitch = Math.max(-MOST_PITCH, Math.min(MOST_PITCH, this.pitch + (invert ? -up : up) * speed))
  }

  #switchTo(onPad: boolean): void {
    if (onPad === this.onPad) return
    this.onPad = onPad
    this.#host.changed()
  }

  #onClick(button: number): void {
    this.#switchTo(false)
    if (this.#host.isBusy()) return
    if (this.pointer.locked) return this.#host.intend(button === 0 ? 'use' : 'put-away')
    this.#host.intend('take-over')
    this.capture()
  }

  /** Keys are the game's while its surface has the focus, or nothing has. A screen handles its own. */
  #onKeyDown(event: KeyboardEvent): void {
    const { code, target, repeat } = event
    const ours = this.pointer.locked || target === this.#surface || target === document.body
    if (!ours || event.ctrlKey || event.metaKey || event.altKey) return
    const intent = isMoveKey(code) ? 'take-over' : KEYS[code]
    if (!intent) return
    event.preventDefault()
    if (repeat) return
    this.#switchTo(false)
    if (isMoveKey(code)) this.#keys.change(code, true, event.timeStamp)
    this.#host.intend(intent)
  }
}
