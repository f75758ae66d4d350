/** By their places in the standard layout. */
const BUTTONS = {
  confirm: 0,
  back: 1,
  use: 2,
  inventory: 3,
  crouch: 4,
  sprint: 6,
  trigger: 7,
  pause: 9,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
}
const DEAD_ZONE = 0.18

export type PadButton = keyof typeof BUTTONS

export interface PadReading {
  /** Each from -1 to 1, with up positive. */
  move: [right: number, up: number]
  look: [right: number, up: number]
  held: PadButton[]
  /** Those that were not held at the last reading. */
  pressed: PadButton[]
}

export const NO_PAD: PadReading = { move: [0, 0], look: [0, 0], held: [], pressed: [] }

type Pad = Pick<Gamepad, 'axes' | 'mapping'> & { buttons: readonly Pick<GamepadButton, 'pressed'>[] }

/** Other layouts are left alone, since a wheel or a joystick may rest with an axis at its end. */
export function readPad(pads: (Pad | null)[], last: PadReading): PadReading {
  const pad = pads.find((one) => one?.mapping === 'standard')
  if (!pad) return NO_PAD
  const held = (Object.keys(BUTTONS) as PadButton[]).filter((name) => pad.buttons.at(BUTTONS[name])?.pressed)
  return {
    move: stick(pad.axes[0], pad.axes[1]),
    look: stick(pad.axes[2], pad.axes[3]),
    held,
    pressed: held.filter((name) => !last.held.includes(name)),
  }
}

/** A page in a frame may be forbidden to ask. */
export function connectedPads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads()
  } catch {
    return []
  }
}

function stick(right = 0, down = 0): [number, number] {
  const tilt = Math.hypot(right, down)
  if (tilt <= DEAD_ZONE) return [0, 0]
  const share = Math.min(1, (tilt - DEAD_ZONE) / (1 - DEAD_ZONE)) / tilt
  return [right * share, -down * share]
}
