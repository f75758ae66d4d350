import {
  Box,
  Boxes,
  Brush,
  Component,
  Cylinder,
  Folder,
  Lightbulb,
  LocateFixed,
  Package,
  SquareSquare,
  TrendingUp,
  TriangleRight,
  Volume2,
  type LucideIcon,
} from 'lucide-react'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import type { Shape } from '../../../core/level/shapes/shapes.ts'
import { roleLook } from '../document/roles/roles.ts'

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
  if (role) return roleLook(role).icon
  if (light) return Lightbulb
  if (shape) return SHAPE_ICONS[shape.type]
  return sound ? Volume2 : is.group ? Folder : LocateFixed
}
