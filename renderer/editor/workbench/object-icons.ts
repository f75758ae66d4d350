import {
  Armchair,
  ArrowUpDown,
  Ban,
  Box,
  Boxes,
  Brush,
  CircleDot,
  Component,
  Cylinder,
  DoorOpen,
  Flag,
  Flame,
  Folder,
  KeyRound,
  Lightbulb,
  LocateFixed,
  MessageSquareText,
  Orbit,
  Package,
  PersonStanding,
  RectangleEllipsis,
  Scissors,
  ShieldCheck,
  SquareArrowDown,
  SquareSquare,
  StickyNote,
  ToggleRight,
  TrendingUp,
  TriangleRight,
  Volume2,
  Zap,
  type LucideIcon,
} from 'lucide-react'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import type { RoleType } from '../../../core/level/schema/roles.ts'
import type { Shape } from '../../../core/level/shapes/shapes.ts'

export const ROLE_ICONS: Record<RoleType, LucideIcon> = {
  spawn: PersonStanding,
  goal: Flag,
  safe: ShieldCheck,
  hazard: Flame,
  trigger: Zap,
  item: KeyRound,
  door: DoorOpen,
  switch: ToggleRight,
  plate: SquareArrowDown,
  socket: CircleDot,
  'code-lock': RectangleEllipsis,
  lift: ArrowUpDown,
  teleporter: Orbit,
  note: StickyNote,
  story: MessageSquareText,
  prop: Armchair,
  blocker: Ban,
  cut: Scissors,
}

const SHAPE_ICONS: Record<Shape['type'], LucideIcon> = {
  mesh: Package,
  box: Box,
  ramp: TriangleRight,
  stairs: TrendingUp,
  cylinder: Cylinder,
  room: SquareSquare,
  painted: Brush,
}

export function iconOf(
  { instanceOf, role, shape, light, sound }: LevelObject,
  is: { group: boolean; prefab: boolean },
): LucideIcon {
  if (instanceOf !== undefined) return Component
  if (is.prefab) return Boxes
  if (role) return ROLE_ICONS[role.type]
  if (light) return Lightbulb
  if (shape) return SHAPE_ICONS[shape.type]
  return sound ? Volume2 : is.group ? Folder : LocateFixed
}
