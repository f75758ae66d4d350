import { mergeMeshes, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import type { WalkerSettings } from '../settings.ts'
import type { WalkerInput } from '../walker.ts'
import { clearance, type Corners } from './judge.ts'
import { box, polygon, posed } from './shapes.ts'

export const PLAYER: WalkerSettings = {
  radius: 0.3,
  height: 1.8,
  stepHeight: 0.35,
  maxSlope: 45,
  gravity: 20,
  jumpHeight: 0.9,
}

/** Gives a number between its two arguments. */
export type Random = (low?: number, high?: number) => number

export function seeded(seed: number): Random {
  let state = seed
  return (low = 0, high = 1) => {
    state = (state + 0x9e3779b9) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b)
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
    return low + (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (high - low)
  }
}

export const randomTriple = (random: Random, low: number, high: number): Triple => [
  random(low, high),
  random(low, high),
  random(low, high),
]
export const randomPoint = (random: Random, half: number): Vec3 => vec3(...randomTriple(random, -half, half))

/** Inputs that keep a heading for a while, with pauses and jumps. The one object is reused. */
export function wanderer(random: Random, speed: number, jumpChance = 0.02): () => WalkerInput {
  const input = { x: 0, z: 0, jump: false }
  let left = 0
  return () => {
    if (left-- <= 0) {
      const [x, z] = [random(-1, 1), random(-1, 1)]
      const pace = random() < 0.05 ? 0 : speed / Math.sqrt(x * x + z * z)
      input.x = x * pace
      input.z = z * pace
      left = random(5, 90)
    }
    input.jump = random() < jumpChance
    return input
  }
}

const ROOM = { half: 4, height: 5 }

/** A sealed room with walls of no thickness, strewn with tilted boxes, shards and slivers. The top metres are clear. */
export function junkRoom(random: Random, pieces = 24): TriangleMesh {
  const { half, height } = ROOM
  const junk = Array.from({ length: pieces }, (_, n) => {
    const corner = () => randomTriple(random, -1, 1)
    const shapes = [
      () => box(randomTriple(random, -0.6, -0.02), randomTriple(random, 0.02, 0.6)),
      () => polygon(corner(), corner(), corner()),
      () => polygon([-1, 0, 0], [1, 0, 0], [random(-1, 1), 1e-5, 0]),
    ]
    const position: Triple = [random(-half, half), random(-0.3, 1.2), random(-half, half)]
    return posed({ position, rotation: randomTriple(random, 0, 360) }, shapes[n % 5 < 3 ? 0 : (n % 5) - 2]())
  })
  return mergeMeshes([box([-half, 0, -half], [half, height, half]), ...junk])
}

export function isInRoom({ x, y, z }: Vec3): boolean {
  return Math.abs(x) < ROOM.half && Math.abs(z) < ROOM.half && y > -0.01 && y < ROOM.height
}

/** How deep the capsule with its feet there overlaps the triangles, as the judge sees it. */
export function overlapOf({ x, y, z }: Vec3, triangles: Corners[], { radius, height } = PLAYER): number {
  return radius - clearance(vec3(x, y + radius, z), vec3(x, y + height - radius, z), triangles, radius)
}
