import { cosDegrees, sinDegrees } from '../../../../core/geometry/trig.ts'
import { addScaled, cross, normalize, scale, vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'

/** A point is `dot(point, direction) + shift` pixels along the texture. */
export interface TextureAxis {
  direction: Vec3
  shift: number
  /** It counts whole repeats of the texture, not pixels. */
  inRepeats?: boolean
}

/** The Standard format projects a texture along the world axis that is nearest to the face's normal. */
export function standardAxes(normal: Vec3, across: number, down: number, degrees: number): TextureAxis[] {
  const [x, y, z] = [normal.x, normal.y, normal.z].map(Math.abs)
  const isFloor = z >= x && z >= y
  const right = !isFloor && x >= y ? vec3(0, 1, 0) : vec3(1, 0, 0)
  const up = isFloor ? vec3(0, 1, 0) : vec3(0, 0, 1)
  const [sine, cosine] = [sinDegrees(degrees), cosDegrees(degrees)]
  return [
    { direction: addScaled(scale(right, cosine), up, sine), shift: across },
    { direction: addScaled(scale(right, sine), up, -cosine), shift: down },
  ]
}

/** A face this near to level has no direction of its own, as Quake 3's compiler has it. */
const LEVEL = 1e-6

/** A `brushDef` gives each axis as a row: so much to the face's right, so much down it, and a shift. */
export function matrixAxes(normal: Vec3, rows: Vec3[]): TextureAxis[] {
  const isLevel = Math.abs(normal.x) < LEVEL && Math.abs(normal.y) < LEVEL
  const right = isLevel ? vec3(0, 1, 0) : normalize(vec3(-normal.y, normal.x, 0))
  const down = cross(right, normal)
  return rows.map(({ x, y, z }) => ({
    direction: addScaled(scale(right, x), down, y),
    shift: z,
    inRepeats: true,
  }))
}
