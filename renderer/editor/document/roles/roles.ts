import {
  Armchair,
  Ban,
  Container,
  Flag,
  Flame,
  MessageSquareText,
  PersonStanding,
  Scissors,
  ShieldCheck,
  Signpost,
  StickyNote,
  Zap,
} from 'lucide-react'
import type { Role, RoleType } from '../../../../core/level/schema/roles.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { codeLock } from './code-lock.ts'
import { dial } from './dial.ts'
import { door } from './door.ts'
import { item } from './item.ts'
import { ladder } from './ladder.ts'
import { lift } from './lift.ts'
import { thing, volume, type RoleLook, type RoleOf } from './look.ts'
import { plate } from './plate.ts'
import { socket } from './socket.ts'
import { lever } from './switch.ts'
import { teleporter } from './teleporter.ts'

/** In the order of the Add menu. */
const LOOKS: { [T in RoleType]: RoleLook<RoleOf<T>> } = {
  spawn: {
    icon: PersonStanding,
    colour: COLOURS.spawn,
    preset: { section: 'layout', sits: 'floor' },
    response: () => 'teleport',
  },
  goal: { icon: Flag, colour: COLOURS.goal, preset: volume('layout', [2, 2, 2]) },
  safe: {
    icon: ShieldCheck,
    colour: COLOURS.safe,
    preset: volume('layout', [2, 1, 2]),
    response: () => 'safe-point',
  },
  hazard: {
    icon: Flame,
    colour: COLOURS.hazard,
    preset: volume('layout', [2, 0.5, 2]),
    response: () => 'vanish',
  },
  trigger: { icon: Zap, preset: volume('layout', [2, 2, 2]) },
  blocker: {
    icon: Ban,
    colour: COLOURS.blocker,
    preset: volume('layout', [2, 3, 0.25]),
    response: () => 'vanish',
  },
  item,
  door,
  switch: lever,
  plate,
  socket,
  'code-lock': codeLock,
  lift,
  dial,
  ladder,
  crate: { icon: Container, preset: thing('floor', [0.8, 0.8, 0.8], '#c08f55') },
  teleporter,
  note: { icon: StickyNote, preset: thing('wall', [0.3, 0.4, 0.02], '#f4ecd8', 0.3), tells: true },
  sign: {
    icon: Signpost,
    preset: { ...thing('wall', [1.2, 0.6, 0.04], '#27435c'), fields: { text: 'Sign' } },
    tells: true,
  },
  story: { icon: MessageSquareText, preset: volume('puzzle', [2, 2, 2]) },
  prop: { icon: Armchair, preset: thing('floor', [0.8, 0.8, 0.8], '#9c8468'), response: () => 'vanish' },
  cut: { icon: Scissors, colour: COLOURS.cut },
}

export const ROLE_TYPES = Object.keys(LOOKS) as RoleType[]

export function roleLook({ type }: { type: RoleType }): RoleLook {
  return LOOKS[type]
}

/** The colour in which the editor shows something that the player cannot see. */
export function roleColour(role: Role | undefined): string {
  return (role && roleLook(role).colour) ?? COLOURS.trigger
}

/** A role as it starts out on the object of this id. */
export function namedRole(role: Role, id: string): Role {
  return { ...role, ...roleLook(role).named?.(id) } as Role
}
