import { z } from 'zod'
import { projectPath } from '../schema/values.ts'
import { archMesh, archSchema } from './arch.ts'
import { boxMesh, boxSchema } from './box.ts'
import { brushMesh, brushSchema } from './brush.ts'
import { cylinderMesh, cylinderSchema } from './cylinder.ts'
import type { FacedMesh } from './faces.ts'
import { paintedMesh } from './painted-mesh.ts'
import { paintedSchema } from './painted.ts'
import { rampMesh, rampSchema } from './ramp.ts'
import { roomMesh, roomSchema } from './room.ts'
import { spiralStairsMesh, spiralStairsSchema } from './spiral-stairs.ts'
import { stairsMesh, stairsSchema } from './stairs.ts'

const meshSchema = z
  .object({
    type: z.literal('mesh'),
    source: projectPath('mesh'),
    node: z
      .string()
      .optional()
      .meta({ title: 'Part', description: 'One named part of the file, in place of all of it.' }),
  })
  .meta({ title: 'Mesh' })

export const shapeSchema = z.discriminatedUnion('type', [
  meshSchema,
  boxSchema,
  rampSchema,
  stairsSchema,
  cylinderSchema,
  roomSchema,
  archSchema,
  spiralStairsSchema,
  brushSchema,
  paintedSchema,
])

export type Shape = z.input<typeof shapeSchema>
export type MeshShape = Extract<Shape, { type: 'mesh' }>
/** A shape that the level describes in full, with no file behind it. */
export type BuiltShape = Exclude<Shape, MeshShape>
/** A built shape that is centred on its position and fills its `size`. */
export type BlockoutShape = Extract<Shape, { size: unknown }>

export function isBlockout(shape: Shape | undefined): shape is BlockoutShape {
  return shape !== undefined && shape.type !== 'mesh' && shape.type !== 'painted'
}

export type ConvexShape = Extract<Shape, { type: 'box' | 'ramp' | 'cylinder' | 'brush' }>

export function isConvex(shape: Shape | undefined): shape is ConvexShape {
  return shape !== undefined && ['box', 'ramp', 'cylinder', 'brush'].includes(shape.type)
}

/** Whether at any size it is one mesh, stretched. A room's walls, say, keep their thickness instead. */
export function merelyStretches(
  shape: Shape,
): shape is BlockoutShape & { type: ConvexShape['type'] | 'stairs' } {
  return isConvex(shape) || shape.type === 'stairs'
}

/** In the object's own space. A blockout shape's mesh is closed. */
export function builtMesh(shape: BuiltShape): FacedMesh {
  switch (shape.type) {
    case 'box':
      return boxMesh(shape)
    case 'ramp':
      return rampMesh(shape)
    case 'stairs':
      return stairsMesh(shape)
    case 'cylinder':
      return cylinderMesh(cylinderSchema.parse(shape))
    case 'room':
      return roomMesh(roomSchema.parse(shape))
    case 'arch':
      return archMesh(archSchema.parse(shape))
    case 'spiral-stairs':
      return spiralStairsMesh(spiralStairsSchema.parse(shape))
    case 'brush':
      return brushMesh(shape)
    case 'painted':
      return paintedMesh(paintedSchema.parse(shape))
  }
}
