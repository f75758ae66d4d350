import { z } from 'zod'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { size } from '../schema/values.ts'
import { prism } from './prism.ts'

export const rampSchema = z
  .object({ type: z.literal('ramp'), size })
  .meta({ title: 'Ramp', description: 'Rises towards -Z.' })

export function rampMesh({ size: [width, height, depth] }: z.output<typeof rampSchema>): TriangleMesh {
  const [u, v] = [depth / 2, height / 2]
  return prism(
    [
      [-u, -v],
      [u, -v],
      [u, v],
    ],
    'x',
    width,
  )
}
