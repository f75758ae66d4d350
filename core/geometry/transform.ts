import { atan2Degrees, cosDegrees, sinDegrees } from './trig.ts'
import {
  cross,
  dot,
  fromTriple,
  length,
  normalize,
  scale,
  toTriple,
  vec3,
  type Triple,
  type Vec3,
} from './vec3.ts'

/** An affine map, given by where the three axes and the origin go. */
export interface Transform {
  x: Vec3
  y: Vec3
  z: Vec3
  origin: Vec3
}

/** A transform as a designer states it. Rotation is in degrees, Euler order YXZ. */
export interface Pose {
  position?: Readonly<Triple>
  rotation?: Readonly<Triple>
  scale?: Readonly<Triple>
}

export const IDENTITY: Transform = { x: vec3(1, 0, 0), y: vec3(0, 1, 0), z: vec3(0, 0, 1), origin: vec3() }

export function fromPose({
  position = [0, 0, 0],
  rotation = [0, 0, 0],
  scale: size = [1, 1, 1],
}: Pose): Transform {
  const [sx, sy, sz] = rotation.map(sinDegrees)
  const [cx, cy, cz] = rotation.map(cosDegrees)
  return {
    x: scale(vec3(cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz), size[0]),
    y: scale(vec3(sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz), size[1]),
    z: scale(vec3(sy * cx, -sx, cy * cx), size[2]),
    origin: fromTriple(position),
  }
}

/** The inverse of `fromPose`. Shear is lost, and a mirror is put on X. */
export function toPose(transform: Transform): Record<keyof Pose, Triple> {
  const mirror = determinant(transform) < 0 ? -1 : 1
  const x = scale(normalize(transform.x), mirror)
  const y = normalize(transform.y)
  const z = normalize(transform.z)
  const level = Math.sqrt(z.x * z.x + z.z * z.z)
  const pitch = atan2Degrees(-z.y, level)
  // Facing straight up or down, yaw and roll turn about one axis: give it all to yaw.
  const upright = level < 1e-7
  return {
    position: toTriple(transform.origin),
    rotation: upright
      ? [pitch, atan2Degrees(-x.z, x.x), 0]
      : [pitch, atan2Degrees(z.x, z.z), atan2Degrees(x.y, y.y)],
    scale: [mirror * length(transform.x), length(transform.y), length(transform.z)],
  }
}

/** Where an object stands and which way it faces, without its scale. */
export function frameOf({ y, z, origin }: Transform): Transform {
  const back = normalize(z)
  const right = normalize(cross(normalize(y), back))
  return { x: right, y: cross(back, right), z: back, origin }
}

export function transformVector({ x, y, z }: Transform, v: Vec3): Vec3 {
  return vec3(
    x.x * v.x + y.x * v.y + z.x * v.z,
    x.y * v.x + y.y * v.y + z.y * v.z,
    x.z * v.x + y.z * v.y + z.z * v.z,
  )
}

export function transformPoint(transform: Transform, point: Vec3): Vec3 {
  const { x, y, z } = transformVector(transform, point)
  return vec3(x + transform.origin.x, y + transform.origin.y, z + transform.origin.z)
}

/** The map that applies `inner`, then `outer`. */
export function compose(outer: Transform, inner: Transform): Transform {
  return {
    x: transformVector(outer, inner.x),
    y: transformVector(outer, inner.y),
    z: transformVector(outer, inner.z),
    origin: transformPoint(outer, inner.origin),
  }
}

/** Whether no number of one is further than `tolerance` from the other's. */
export function isNear(a: Transform, b: Transform, tolerance: number): boolean {
  const theirs = toMatrix(b)
  return toMatrix(a).every((value, at) => Math.abs(value - theirs[at]) <= tolerance)
}

/** Negative for a mirror. */
export function determinant({ x, y, z }: Transform): number {
  return dot(x, cross(y, z))
}

export function invert(transform: Transform): Transform {
  const { x, y, z, origin } = transform
  const share = 1 / determinant(transform)
  const [a, b, c] = [cross(y, z), cross(z, x), cross(x, y)].map((row) => scale(row, share))
  return {
    x: vec3(a.x, b.x, c.x),
    y: vec3(a.y, b.y, c.y),
    z: vec3(a.z, b.z, c.z),
    origin: vec3(-dot(a, origin), -dot(b, origin), -dot(c, origin)),
  }
}

/** Sixteen numbers in column order, as glTF and three.js take them. */
export function toMatrix({ x, y, z, origin }: Transform): number[] {
  return [x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1]
}

export function fromMatrix(matrix: ArrayLike<number>): Transform {
  const column = (at: number): Vec3 => vec3(matrix[at], matrix[at + 1], matrix[at + 2])
  return { x: column(0), y: column(4), z: column(8), origin: column(12) }
}
