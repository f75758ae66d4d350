import { boundsOf, boundsRoundPoints, sizeOf, unite, type Bounds } from '../geometry/bounds.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { distance, vec3, type Vec3 } from '../geometry/vec3.ts'
import type { Level } from '../level/schema/level.ts'
import type { BakeCache } from '../play/bake/bake-cache.ts'
import { castOf, type Member } from '../play/bake/cast.ts'
import { piecesOf, type LoadCollider } from '../play/bake/pieces.ts'
import { traitsOf } from '../play/roles/roles.ts'

/** A placed object as the plan sees it. A marker has no mesh, and its bounds are a point. */
export interface Part {
  member: Member
  mesh: TriangleMesh | undefined
  bounds: Bounds
  /** It is solid, and neither a piece of the puzzle nor carried by one. */
  built: boolean
}

/** Something wider than this, and than this many times all the rest, is a sea or a plain round the level. */
const BACKDROP = { metres: 200, times: 4 }

const knownBounds = new WeakMap<TriangleMesh, Bounds>()

export async function partsOf(level: Level, loadCollider: LoadCollider, cache?: BakeCache): Promise<Part[]> {
  const pieces = await piecesOf(castOf(level), loadCollider, cache)
  return pieces.map(({ member, collider, form }) => {
    const mesh = collider ?? form
    const { x, y, z } = member.transform.origin
    const bounds = mesh ? (knownBounds.get(mesh) ?? boundsOf(mesh.positions)) : boundsOf([x, y, z])
    if (mesh) knownBounds.set(mesh, bounds)
    return { member, mesh, bounds, built: collider !== undefined && !member.thing?.role }
  })
}

/** What can be stood on or is in the way, for finding floors. Doors count as open. */
export function isGround({ member, mesh, built }: Part): boolean {
  const { body, bars, portable } = traitsOf(member.thing?.role)
  return built || (mesh !== undefined && member.role !== undefined && body === 'solid' && !bars && !portable)
}

/** Round the parts, less any backdrop. */
export function extentOf(parts: Part[]): Bounds {
  const all = parts.map(withoutBackdrop)
  const rest = unite(all.filter((bounds) => spanOf(bounds) <= BACKDROP.metres))
  const isBackdrop = (bounds: Bounds): boolean =>
    spanOf(bounds) > Math.max(BACKDROP.metres, BACKDROP.times * spanOf(rest)) &&
    sizeOf(bounds)[1] < sizeOf(rest)[1]
  return unite(all.filter((bounds) => !isBackdrop(bounds)))
}

function spanOf(bounds: Bounds): number {
  return Math.max(sizeOf(bounds)[0], sizeOf(bounds)[2])
}

/** An imported level may have its plain in the same mesh, as a few vast triangles. */
function withoutBackdrop({ member, mesh, bounds }: Part): Bounds {
  if (!mesh || member.object.shape?.type !== 'mesh' || spanOf(bounds) <= BACKDROP.metres) return bounds
  const corners: Vec3[] = []
  eachTriangle(mesh, [-Infinity, Infinity], (a, b, c) => {
    if (Math.max(distance(a, b), distance(b, c), distance(c, a)) <= BACKDROP.metres) corners.push(a, b, c)
  })
  const rest = boundsRoundPoints(corners)
  return corners.length > 0 && BACKDROP.times * spanOf(rest) < spanOf(bounds) ? rest : bounds
}

/** Calls `visit` for each triangle that reaches into a range of heights. */
export function eachTriangle(
  { positions, indices }: TriangleMesh,
  [low, high]: [number, number],
  visit: (a: Vec3, b: Vec3, c: Vec3) => void,
): void {
  const vertex = (at: number): Vec3 => vec3(positions[at], positions[at + 1], positions[at + 2])
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] * 3
    const b = indices[at + 1] * 3
    const c = indices[at + 2] * 3
    if (Math.max(positions[a + 1], positions[b + 1], positions[c + 1]) < low) continue
    if (Math.min(positions[a + 1], positions[b + 1], positions[c + 1]) > high) continue
    visit(vertex(a), vertex(b), vertex(c))
  }
}

/** Twice its area as seen from above. It is negative for a triangle that faces down. */
export function upwardArea(a: Vec3, b: Vec3, c: Vec3): number {
  return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)
}

/** Where an edge is at a height. It is the same to the bit from either end, so neighbours agree. */
export function crossingOf(a: Vec3, b: Vec3, height: number): Vec3 {
  const [low, high] = a.y < b.y ? [a, b] : [b, a]
  const share = (height - low.y) / (high.y - low.y)
  return vec3(low.x + (high.x - low.x) * share, height, low.z + (high.z - low.z) * share)
}
