import type { WireEvent } from './schema/logic.ts'
import type { RoleType } from './schema/roles.ts'

export interface RoleTraits {
  /**
   * How its shape meets the player. `solid` blocks the way, `volume` notices them inside it,
   * `loose` can be pointed at but walked through, and `none` is only for the designer.
   */
  body: 'solid' | 'volume' | 'loose' | 'none'
  /** Whether the player sees its shape. */
  seen: boolean
  /** What it tells wires and scripts, in a designer's words. The first is the usual one. */
  events: Partial<Record<WireEvent, string>>
}

const VOLUME: RoleTraits = { body: 'volume', seen: false, events: { enter: 'is entered', leave: 'is left' } }
const MARK: RoleTraits = { body: 'none', seen: false, events: {} }
const PLAIN: RoleTraits = { body: 'solid', seen: true, events: {} }
const use = 'is used'

const TRAITS: Record<RoleType, RoleTraits> = {
  spawn: MARK,
  goal: VOLUME,
  safe: VOLUME,
  hazard: VOLUME,
  trigger: VOLUME,
  teleporter: VOLUME,
  story: VOLUME,
  item: { body: 'loose', seen: true, events: { pickup: 'is picked up' } },
  note: { body: 'loose', seen: true, events: { use: 'is read' } },
  switch: { body: 'loose', seen: true, events: { on: 'is turned on', off: 'is turned off', use } },
  'code-lock': { body: 'loose', seen: true, events: { on: 'is solved', use } },
  door: { ...PLAIN, events: { on: 'opens', off: 'closes', use } },
  plate: { ...PLAIN, events: { on: 'is pressed', off: 'is released' } },
  socket: { ...PLAIN, events: { on: 'is filled', off: 'is emptied', use } },
  lift: { ...PLAIN, events: { arrive: 'reaches a stop', use } },
  prop: { ...PLAIN, events: { use } },
  blocker: { ...PLAIN, seen: false },
  cut: MARK,
}

/** An object with no role is a plain solid. */
export function traitsOf(role: { type: RoleType } | undefined): RoleTraits {
  return role ? TRAITS[role.type] : PLAIN
}
