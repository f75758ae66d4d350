import type { Transform } from './transform.ts'
import type { TriangleMesh } from './triangle-mesh.ts'
import { dot, type Vec3 } from './vec3.ts'

/** No coordinate or speed may be larger. Beyond it, rounding error nears the tolerances. */
export const LARGEST = 1e9

export function refuse(name: string, rule: string, value: unknown): never {
  throw new RangeError(`${name} must be ${rule}, but is ${String(value)}.`)
}

export function requireNumber(name: string, value: number): void {
  if (!Number.isFinite(value)) refuse(name, 'a finite number', value)
  if (Math.abs(value) > LARGEST) refuse(name, `within ±${LARGEST}`, value)
}

export function requirePositive(name: string, value: number): void {
  requireNumber(name, value)
  if (value <= 0) refuse(name, 'more than 0', value)
}

export function requireNotNegative(name: string, value: number): void {
  requireNumber(name, value)
  if (value < 0) refuse(name, '0 or more', value)
}

export function requireVector(name: string, { x, y, z }: Vec3): void {
  if (Math.abs(x) + Math.abs(y) + Math.abs(z) <= LARGEST) return
  requireNumber(`${name}.x`, x)
  requireNumber(`${name}.y`, y)
  requireNumber(`${name}.z`, z)
}

export function requireDirection(name: string, direction: Vec3): void {
  requireVector(name, direction)
  if (dot(direction, direction) === 0) refuse(`The length of ${name}`, 'more than 0', 0)
}

export function requireMesh({ positions, indices }: TriangleMesh): void {
  if (positions.length % 3 !== 0) refuse('The length of positions', 'a multiple of 3', positions.length)
  if (indices.length % 3 !== 0) refuse('The length of indices', 'a multiple of 3', indices.length)
  for (let at = 0; at < positions.length; at++) {
    if (!(Math.abs(positions[at]) <= LARGEST)) requireNumber(`positions[${at}]`, positions[at])
  }
  const vertices = positions.length / 3
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at]
    if (index >>> 0 !== index || index >= vertices) {
      refuse(`indices[${at}]`, `in range for ${vertices} vertices`, index)
    }
  }
}

export function requireRigid({ x, y, z, origin }: Transform): void {
  requireVector('pose.origin', origin)
  const stretch = Math.abs(dot(x, x) - 1) + Math.abs(dot(y, y) - 1) + Math.abs(dot(z, z) - 1)
  const shear = Math.abs(dot(x, y)) + Math.abs(dot(y, z)) + Math.abs(dot(z, x))
  if (!(stretch + shear < 1e-5)) {
    throw new RangeError('A pose may only move and turn a solid. Apply any scale to its positions.')
  }
}
