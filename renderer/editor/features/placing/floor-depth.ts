import { worldTransformOf } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { roomSchema } from '../../../../core/level/shapes/room.ts'
import { findObject } from '../../../../core/level/structure.ts'

/** How far an object reaches below the level that it stands on. A room is sunk by its floor. */
export function floorDepthOf(level: Level, id: string): number {
  const shape = findObject(level, id)?.shape
  return shape?.type === 'room' ? roomSchema.parse(shape).thickness * worldTransformOf(level, id).y.y : 0
}
