import { z } from 'zod'
import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import { extent, size } from '../schema/values.ts'
import { directionOf, type FacedMesh } from './faces.ts'
import { prism, type Outline } from './prism.ts'
import { triangulate } from './triangulate.ts'

export const archSchema = z
  .object({
    type: z.literal('arch'),
    size,
    form: z
      .enum(['round', 'square', 'filled'])
      .default('round')
      .describe('Square is a wall with an arched opening. Filled has no opening: as a cut, it makes one.'),
    thickness: extent.default(0.5).describe('Of its legs and its crown.'),
    rise: extent.optional().describe('The height of the curve. By default, it is a half circle.'),
    segments: z.int().min(2).max(64).default(12),
  })
  .meta({ title: 'Arch', description: 'Its opening runs along Z.' })

export type Arch = z.output<typeof archSchema>

/** What it really has, however small it is dragged. `spring` is the height at which its curve begins. */
export function archMeasures({ size: [width, height], form, ...asked }: Arch): {
  thickness: number
  rise: number
  spring: number
} {
  const thickness = form === 'filled' ? 0 : Math.min(asked.thickness, 0.45 * width, 0.9 * height)
  const rise = Math.min(asked.rise ?? width / 2 - thickness, height - thickness)
  return { thickness, rise, spring: height / 2 - thickness - rise }
}

export function archMesh(arch: Arch): FacedMesh {
  const { size, form, segments } = arch
  const [u, v] = [size[0] / 2, size[1] / 2]
  const { thickness, rise, spring } = archMeasures(arch)

  /** From the right foot, over the crown, to the left foot. */
  function curve(across: number, up: number): Outline {
    const angles = Array.from({ length: segments + 1 }, (_, at) => (180 * at) / segments)
    const crown = Math.max(...angles.map(sinDegrees))
    const bow: Outline = angles.map((angle) => [
      across * cosDegrees(angle),
      spring + (up * sinDegrees(angle)) / crown,
    ])
    return [[across, -v], ...(spring + v > 1e-4 ? bow : bow.slice(1, -1)), [-across, -v]]
  }
  const block: Outline = [
    [u, -v],
    [u, v],
    [-u, v],
    [-u, -v],
  ]
  const outer = form === 'square' ? block : curve(u, rise + thickness)
  const outline = form === 'filled' ? outer : [...outer, ...curve(u - thickness, rise).reverse()]
  const cap = triangulate(outline)

  const sides = outline.map(([a, b], at) => {
    const [c, d] = outline[(at + 1) % outline.length]
    if (b === -v && d === -v) return 'bottom'
    if (at >= outer.length) return 'inside'
    return form === 'square' ? directionOf({ x: d - b, y: a - c, z: 0 }) : 'outside'
  })
  const ends = ['front', 'back'].flatMap((name) => Array<string>(cap.length / 3).fill(name))
  return { ...prism(outline, 'z', size[2], cap), faces: [...ends, ...sides.flatMap((name) => [name, name])] }
}
