import { z } from 'zod'
import { isSimple } from '../../geometry/polygon.ts'
import { fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { dot, scale } from '../../geometry/vec3.ts'
import { coordinate, extent, size, whenSound } from '../schema/values.ts'
import { boxMesh } from './box.ts'
import { directionOf, nameFaces, type Facet, type FacedMesh } from './faces.ts'
import { outlineRoomMesh } from './outline-room.ts'
import { roomPlanOf, USUAL_THICKNESS, withoutRepeats } from './room-plan.ts'

export const MOST_CORNERS = 200

export const roomSchema = z
  .object({
    type: z.literal('room'),
    size: size.describe('Measured outside the walls.'),
    thickness: extent.default(USUAL_THICKNESS),
    ceiling: z.boolean().default(true),
    outline: z
      .array(z.tuple([coordinate, coordinate]))
      .min(3)
      .max(MOST_CORNERS)
      .refine((outline) => isSimple(withoutRepeats(outline)), {
        error: 'must go once round a floor, without crossing or touching itself',
        ...whenSound,
      })
      .optional()
      .meta({
        format: 'hidden',
        description:
          'X and Z of each corner outside the walls, stretched to fill the size. By default, a rectangle.',
      }),
  })
  .meta({ title: 'Room' })

export type Room = z.input<typeof roomSchema>

const TOP_CORNERS = [0, 1, 2, 3]
const BOX_VERTICES = 8

export function wallThicknessOf(room: Room): number {
  return roomPlanOf(room).thickness
}

/** Its walls and the space in them, as one solid. */
export function filledRoomMesh(room: Room): TriangleMesh {
  return room.outline ? outlineRoomMesh(roomPlanOf(room), room.size[1], 'filled') : boxMesh(room)
}

export function roomMesh(room: z.output<typeof roomSchema>): FacedMesh {
  const [width, height, depth] = room.size
  if (room.outline) return outlineRoomMesh(roomPlanOf(room), height, room.ceiling ? 'roofed' : 'open')
  const wall = wallThicknessOf(room)
  const space = boxMesh({
    size: [width - 2 * wall, height - (room.ceiling ? 2 : 1) * wall, depth - 2 * wall],
  })
  const inside = transformMesh(fromPose({ position: [0, room.ceiling ? 0 : wall / 2, 0] }), space)
  const shell = mergeMeshes([boxMesh(room), { ...inside, indices: inside.indices.toReversed() }])
  return nameFaces(room.ceiling ? shell : openTop(shell), roomFace)
}

/** The inside of the left wall is `inner-left`. */
function roomFace({ normal, middle }: Facet): string {
  if (dot(normal, middle) > 0) return directionOf(normal)
  const side = directionOf(scale(normal, -1))
  return side === 'bottom' ? 'floor' : side === 'top' ? 'ceiling' : `inner-${side}`
}

/** Replaces the lids of the outer and inner box with a rim between them. */
function openTop({ positions, indices }: TriangleMesh): TriangleMesh {
  const kept: number[] = []
  for (let at = 0; at < indices.length; at += 3) {
    const corners = [...indices.subarray(at, at + 3)]
    if (!corners.every((vertex) => TOP_CORNERS.includes(vertex % BOX_VERTICES))) kept.push(...corners)
  }
  const rim = TOP_CORNERS.flatMap((a) => {
    const b = (a + 1) % TOP_CORNERS.length
    return [a, b, b + BOX_VERTICES, a, b + BOX_VERTICES, a + BOX_VERTICES]
  })
  return { positions, indices: Uint32Array.from([...kept, ...rim]) }
}
