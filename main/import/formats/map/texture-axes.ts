import { cosDegrees, sinDegrees } from '../../../../core/geometry/trig.ts'
import { addScaled, scale, vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'

/** A point is `dot(point, direction) + shift` pixels along the texture. */
export interface TextureAxis {
  direction: Vec3
  shift: number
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
