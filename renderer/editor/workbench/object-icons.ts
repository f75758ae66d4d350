import {
  Box,
  Boxes,
  Brush,
  Component,
  Cylinder,
  Folder,
  Gem,
  Lightbulb,
  LocateFixed,
  Package,
  Shell,
  SquareSquare,
  TrendingUp,
  TriangleRight,
  Volume2,
  createLucideIcon,
  type LucideIcon,
} from 'lucide-react'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import type { Shape } from '../../../core/level/shapes/shapes.ts'
import { roleLook } from '../document/roles/roles.ts'

const Arch = createLucideIcon('arch', [
  ['path', { d: 'M3 21v-9a9 9 0 0 1 18 0v9h-5v-9a4 4 0 0 0-8 0v9z', key: 'arch' }],
])

export const SHAPE_ICONS: Record<Shape['type'], LucideIcon> = {
  mesh: Package,
  box: Box,
  ramp: TriangleRight,
  stairs: TrendingUp,
  cylinder: Cylinder,
  room: SquareSquare,
  arch: Arch,
  'spiral-stairs': Shell,
  brush: Gem,
  painted: Brush,
}

export function iconOf(
  { instanceOf, role, shape, light, sound }: LevelObject,
  is: { group: boolean; prefab: boolean },
): LucideIcon {
  if (instanceOf !== undefined) return Component
  if (is.prefab) return Boxes
  if (role) return roleLook(role).icon
  if (light) return Lightbulb
  if (shape) return SHAPE_ICONS[shape.type]
  return sound ? Volume2 : is.group ? Folder : LocateFixed
}
