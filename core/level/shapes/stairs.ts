import { z } from 'zod'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { size } from '../schema/values.ts'
import { prism, type Outline } from './prism.ts'

const USUAL_RISE = 0.18
const MAX_STEPS = 500

export const stairsSchema = z
  .object({
    type: z.literal('stairs'),
    size,
    steps: z
      .int()
      .min(1)
      .max(MAX_STEPS)
      .optional()
      .describe('By default, as many as make each about 18 cm high.'),
  })
  .meta({ title: 'Stairs', description: 'Rise towards -Z.' })

type Stairs = z.output<typeof stairsSchema>

export function stepCount(stairs: Pick<Stairs, 'size' | 'steps'>): number {
  return stairs.steps ?? Math.min(MAX_STEPS, Math.max(1, Math.round(stairs.size[1] / USUAL_RISE)))
}

export function stairsMesh(stairs: Stairs): TriangleMesh {
  const [width, height, depth] = stairs.size
  const steps = stepCount(stairs)
  const at = (across: number, up: number): Outline[number] => [
    depth * (across / steps - 0.5),
    height * (up / steps - 0.5),
  ]
  const outline = [at(0, 0), at(steps, 0)]
  for (let step = steps; step > 0; step--) outline.push(at(step, step), at(step - 1, step))
  return prism(outline, 'x', width)
}
