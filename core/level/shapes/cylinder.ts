import { z } from 'zod'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import { size } from '../schema/values.ts'
import { prism, type Outline } from './prism.ts'

export const cylinderSchema = z
  .object({ type: z.literal('cylinder'), size, sides: z.int().min(3).max(128).default(24) })
  .meta({ title: 'Cylinder' })

export function cylinderMesh({
  size: [width, height, depth],
  sides,
}: z.output<typeof cylinderSchema>): TriangleMesh {
  const outline: Outline = Array.from({ length: sides }, (_, side) => {
    const angle = (360 * side) / sides
    return [(cosDegrees(angle) * width) / 2, (sinDegrees(angle) * depth) / 2]
  })
  return prism(outline, 'y', height)
}
