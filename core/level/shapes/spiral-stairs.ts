import { z } from 'zod'
import { fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { extent, size } from '../schema/values.ts'
import { cylinderMesh } from './cylinder.ts'
import { FacedBuilder, type Corner } from './faced-builder.ts'
import { facesOf, type FacedMesh } from './faces.ts'
import { stairsSchema, stepCount } from './stairs.ts'

/** In degrees. */
export const [LEAST_TURN, MOST_TURN] = [15, 3600]

export const spiralStairsSchema = z
  .object({
    type: z.literal('spiral-stairs'),
    size,
    turn: z
      .number()
      .min(LEAST_TURN)
      .max(MOST_TURN)
      .default(360)
      .meta({ unit: '°', description: 'From foot to head.' }),
    clockwise: z.boolean().default(false).describe('Going up, as seen from above.'),
    steps: stairsSchema.shape.steps,
    well: extent.default(0.5).describe('The width of the middle, where there are no steps.'),
    post: z.boolean().default(true).describe('Fills the well.'),
  })
  .meta({ title: 'Spiral stairs', description: 'They set off towards -Z.' })

export type SpiralStairs = z.output<typeof spiralStairsSchema>

/** In metres, from the foot of a riser down to the underside. */
const WAIST = 0.12
/** In degrees. A longer tread is made in parts, so that the rim stays round. */
const LONGEST_PART = 15
const POST_SIDES = 24

/** The well's width as a share of the whole. */
export function wellShareOf({ size, well }: SpiralStairs): number {
  return Math.min(0.9, well / Math.min(size[0], size[2]))
}

/** Of one step, in metres, and also the clear height under the turn above. */
export function spiralMeasures(stairs: SpiralStairs): { rise: number; headroom: number } {
  const rise = stairs.size[1] / stepCount(stairs)
  // Short of about a whole turn, no step is over the way in.
  return {
    rise,
    headroom: stairs.turn > 330 ? (stairs.size[1] * 360) / stairs.turn - rise - WAIST : Infinity,
  }
}

/** The point this many degrees from the foot, and this share of the way from the axis to the rim. */
export function spiralPoint(
  { size, clockwise }: SpiralStairs,
  angle: number,
  share: number,
  y: number,
): Triple {
  const x = (share * size[0] * cosDegrees(angle)) / 2
  return [clockwise ? -x : x, y, (-share * size[2] * sinDegrees(angle)) / 2]
}

export function spiralStairsMesh(stairs: SpiralStairs): FacedMesh {
  const flight = flightMesh(stairs)
  if (!stairs.post) return flight
  // Wide enough that its flat sides leave no gap beside the steps.
  const share = wellShareOf(stairs) / cosDegrees(180 / POST_SIDES)
  const post = transformMesh(
    fromPose({ scale: [share, 1, share] }),
    cylinderMesh({ type: 'cylinder', size: stairs.size, sides: POST_SIDES }),
  )
  return { ...mergeMeshes([flight, post]), faces: [...facesOf(flight), ...facesOf(post).map(() => 'post')] }
}

function flightMesh(stairs: SpiralStairs): FacedMesh {
  const { turn, clockwise, size } = stairs
  const steps = stepCount(stairs)
  const parts = Math.ceil(turn / steps / LONGEST_PART)
  const well = wellShareOf(stairs)
  const heightAt = (step: number): number => size[1] * (step / steps - 0.5)
  const builder = new FacedBuilder()
  const add = (face: string, corners: Corner[]): void =>
    builder.add(face, clockwise ? corners.toReversed() : corners)

  /** The inner and the outer end of a level line across the flight. */
  const across = (part: number, y: number): Corner[] =>
    [well, 1].map((share) => [...spiralPoint(stairs, (turn * part) / (steps * parts), share, y), part])
  const underside = (part: number): Corner[] =>
    across(part, Math.max(heightAt(0), heightAt(part / parts) - WAIST))
  const join = (face: string, from: Corner[], to: Corner[]): void =>
    add(face, [from[0], from[1], to[1], to[0]])

  for (let part = 0; part < steps * parts; part++) {
    const step = Math.floor(part / parts)
    const [near, far] = [part, part + 1].map((at) => across(at, heightAt(step + 1)))
    const foot = part % parts === 0 ? across(part, heightAt(step)) : near
    const [under, beyond] = [underside(part), underside(part + 1)]
    if (foot !== near) join('risers', foot, near)
    join('treads', near, far)
    join('bottom', beyond, under)
    const rim = [beyond, far, near, foot, under]
    builder.add('outside', fanOf(rim, 1, clockwise))
    builder.add('inside', fanOf(rim, 0, !clockwise))
    if (part === steps * parts - 1) join('back', far, beyond)
  }
  return builder.mesh
}

/** Either way round, it starts at the same corner, which is in line with no two others. */
function fanOf([first, ...rest]: Corner[][], end: number, isReversed: boolean): Corner[] {
  return [first, ...(isReversed ? rest.toReversed() : rest)].map((line) => line[end])
}
