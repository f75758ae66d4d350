import type { RoleType } from '../../level/schema/roles.ts'
import type { Thing } from '../baked.ts'
import type { Behaviour, ThingWith } from './behaviour.ts'
import { codeLock } from './code-lock.ts'
import { door } from './door.ts'
import { goal } from './goal.ts'
import { hazard } from './hazard.ts'
import { item } from './item.ts'
import { lamp } from './lamp.ts'
import { lift } from './lift.ts'
import { note } from './note.ts'
import { plate } from './plate.ts'
import { prop } from './prop.ts'
import { safe } from './safe.ts'
import { socket } from './socket.ts'
import { story } from './story.ts'
import { lever } from './switch.ts'
import { teleporter } from './teleporter.ts'
import { trigger } from './trigger.ts'

const INERT: Behaviour = {}
const LIT_PROP: Behaviour = { ...prop, ...lamp }

const BEHAVIOURS: { [T in RoleType]: Behaviour<ThingWith<T>> } = {
  spawn: INERT,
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
  teleporter,
  note,
  story,
  prop,
  blocker: INERT,
  cut: INERT,
}

export function behaviourOf({ role, lamp: lit }: Pick<Thing, 'role' | 'lamp'>): Behaviour {
  if (lit) return role ? LIT_PROP : lamp
  return role ? BEHAVIOURS[role.type] : INERT
}
