import type { LevelObject } from '../../level/schema/object.ts'
import type { RoleType } from '../../level/schema/roles.ts'
import type { Thing } from '../baked.ts'
import { MARK, SOLID, type Behaviour, type ThingWith, type Traits } from './behaviour.ts'
import { codeLock } from './code-lock.ts'
import { crate } from './crate.ts'
import { dial } from './dial.ts'
import { door } from './door.ts'
import { goal } from './goal.ts'
import { hazard } from './hazard.ts'
import { item } from './item.ts'
import { ladder } from './ladder.ts'
import { lamp } from './lamp.ts'
import { lift } from './lift.ts'
import { note } from './note.ts'
import { plate } from './plate.ts'
import { prop } from './prop.ts'
import { safe } from './safe.ts'
import { sign } from './sign.ts'
import { socket } from './socket.ts'
import { story } from './story.ts'
import { lever } from './switch.ts'
import { teleporter } from './teleporter.ts'
import { trigger } from './trigger.ts'

const PLAIN: Behaviour = { traits: SOLID }
const LIT_PROP: Behaviour = { ...lamp, ...prop }

const BEHAVIOURS: { [T in RoleType]: Behaviour<ThingWith<T>> } = {
  spawn: { traits: { ...MARK, starts: true } },
  goal,
  safe,
  hazard,
  trigger,
  item,
  door,
  switch: lever,
  plate,
  socket,
  'code-lock': codeLock,
  lift,
  dial,
  ladder,
  crate,
  teleporter,
  note,
  sign,
  story,
  prop,
  blocker: { traits: { ...SOLID, seen: false } },
  cut: { traits: { ...MARK, cuts: true } },
}

export function behaviourOf({ role, lamp: lit }: Pick<Thing, 'role' | 'lamp'>): Behaviour {
  if (lit) return role ? LIT_PROP : lamp
  return role ? BEHAVIOURS[role.type] : PLAIN
}

/** An object with no role is a plain solid. */
export function traitsOf(role: { type: RoleType } | undefined): Traits {
  return role ? BEHAVIOURS[role.type].traits : SOLID
}

/** Whether the player can point at it. */
export function isUsable(role: { type: RoleType } | undefined): boolean {
  const { body, seen } = traitsOf(role)
  return seen && (body === 'solid' || body === 'loose')
}

/** Whether turning the object off puts out its light or sound, and leaves its shape. */
export function isLamp({ role, light, sound }: Pick<LevelObject, 'role' | 'light' | 'sound'>): boolean {
  return Boolean(light ?? sound) && (!role || traitsOf(role).shines === true)
}
