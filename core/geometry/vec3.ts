export interface Vec3 {
  x: number
  y: number
  z: number
}

/** A vector as files and reports hold it. */
export type Triple = [x: number, y: number, z: number]

export const vec3 = (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z })
export const fromTriple = ([x, y, z]: Readonly<Triple>): Vec3 => ({ x, y, z })
export const toTriple = ({ x, y, z }: Vec3): Triple => [x, y, z]

export const add = (a: Vec3, b: Vec3): Vec3 => vec3(a.x + b.x, a.y + b.y, a.z + b.z)
export const subtract = (a: Vec3, b: Vec3): Vec3 => vec3(a.x - b.x, a.y - b.y, a.z - b.z)
export const scale = (a: Vec3, by: number): Vec3 => vec3(a.x * by, a.y * by, a.z * by)
export const addScaled = (a: Vec3, b: Vec3, by: number): Vec3 =>
  vec3(a.x + b.x * by, a.y + b.y * by, a.z + b.z * by)
export const lerp = (a: Vec3, b: Vec3, share: number): Vec3 => addScaled(a, subtract(b, a), share)
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z
export const cross = (a: Vec3, b: Vec3): Vec3 =>
  vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
export const length = (a: Vec3): number => Math.sqrt(dot(a, a))
export const distance = (a: Vec3, b: Vec3): number => length(subtract(a, b))

/** The zero vector stays zero. */
export function normalize(a: Vec3): Vec3 {
  const size = length(a)
  return size > 0 ? scale(a, 1 / size) : vec3()
}
