import { z } from 'zod'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { size } from '../schema/values.ts'
import { prism } from './prism.ts'

export const boxSchema = z.object({ type: z.literal('box'), size }).meta({ title: 'Box' })

/** Vertices 0 to 3 go round the top, and 4 to 7 round the bottom. */
export function boxMesh({ size: [width, height, depth] }: { size: Triple }): TriangleMesh {
  const [u, v] = [width / 2, depth / 2]
  return prism(
    [
      [-u, -v],
      [u, -v],
      [u, v],
      [-u, v],
    ],
    'y',
    height,
  )
}
