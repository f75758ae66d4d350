import { z } from 'zod'
import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import { size } from '../schema/values.ts'
import { directionOf, nameFaces, type FacedMesh } from './faces.ts'
import { prism, type Outline } from './prism.ts'

export const cylinderSchema = z
  .object({ type: z.literal('cylinder'), size, sides: z.int().min(3).max(128).default(24) })
  .meta({ title: 'Cylinder' })

export function cylinderMesh({
  size: [width, height, depth],
  sides,
}: z.output<typeof cylinderSchema>): FacedMesh {
  const outline: Outline = Array.from({ length: sides }, (_, side) => {
    const angle = (360 * side) / sides
    return [(cosDegrees(angle) * width) / 2, (sinDegrees(angle) * depth) / 2]
  })
  return nameFaces(prism(outline, 'y', height), ({ normal }) =>
    Math.abs(normal.y) > 0.5 ? directionOf(normal) : 'side',
  )
}
