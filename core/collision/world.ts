import { boundsOf, type Bounds } from '../geometry/bounds.ts'
import { boxMeetsTriangle } from '../geometry/box.ts'
import { Face, type Triangle } from '../geometry/face.ts'
import { Nearest } from '../geometry/nearest.ts'
import { Point } from '../geometry/point.ts'
import { createRay, rayTriangleDistance } from '../geometry/ray.ts'
import { Sweep } from '../geometry/sweep.ts'
import { addScaled, dot, lerp, normalize, scale, subtract, vec3, type Vec3 } from '../geometry/vec3.ts'
import type { Part } from './part.ts'
import { Parts, type WorldMesh } from './parts.ts'
import { refuse, requireDirection, requirePositive, requireVector } from '../geometry/refuse.ts'
import { Region } from './region.ts'
import { Path, type LeafVisitor } from './search-tree.ts'
import type { Solid, SolidMesh } from './solid.ts'
import { STILL } from './tolerances.ts'

export interface Touch {
  /** On the triangle. */
  point: Vec3
  /** Of unit length, from the triangle towards what touched it. */
  normal: Vec3
  triangle: number
  object: number
}

export interface Hit extends Touch {
  /** How far the ray or shape travelled. */
  distance: number
}

export interface Overlap extends Touch {
  /** How far along `normal` the shape must go to be clear of this triangle. */
  depth: number
}

export interface QueryFilter {
  ignoreObject?: number
  /** Meet only the static triangles. */
  ignoreSolids?: boolean
}

/** Two-sided triangles to query and walk on. A capsule is given by the centres of its two caps. */
export interface World {
  /** Of the static triangles. */
  readonly bounds: Bounds
  /** Static and moving, degenerate ones included. */
  readonly triangleCount: number
  addSolid(mesh: SolidMesh): Solid
  /** Its corners in world space, now. */
  triangle(triangle: number): [Vec3, Vec3, Vec3]
  objectOf(triangle: number): number
  /** The numbers of the triangles that meet the box, in rising order. */
  trianglesInBox(box: Bounds, filter?: QueryFilter): number[]
  raycast(origin: Vec3, direction: Vec3, maxDistance?: number, filter?: QueryFilter): Hit | undefined
  /** A shape that starts in overlap hits at distance 0. */
  sweepSphere(
    centre: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance?: number,
    filter?: QueryFilter,
  ): Hit | undefined
  sweepCapsule(
    start: Vec3,
    end: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance?: number,
    filter?: QueryFilter,
  ): Hit | undefined
  /** One for each triangle overlapped, deepest first. */
  overlapSphere(centre: Vec3, radius: number, filter?: QueryFilter): Overlap[]
  overlapCapsule(start: Vec3, end: Vec3, radius: number, filter?: QueryFilter): Overlap[]
}

/** The mesh is copied. Degenerate triangles keep their numbers, but nothing meets them. */
export function createWorld(mesh: WorldMesh): World {
  return new TreeWorld(mesh)
}

export function partsOf(world: World): Parts {
  if (!(world instanceof TreeWorld)) throw new TypeError('The world must come from createWorld.')
  return world.parts
}

/** A power of two, beyond any world, that stands for an endless sweep. */
const ENDLESS = 0x200000000

const face = new Face()
const faceCorners: Triangle = [face.ab.from, face.bc.from, face.ca.from]
const nearest = new Nearest()
const sweep = new Sweep()
const path = new Path()
const region = new Region()

class TreeWorld implements World {
  readonly parts: Parts
  readonly bounds: Bounds

  constructor(mesh: WorldMesh) {
    this.parts = new Parts(mesh)
    this.bounds = boundsOf(this.parts.fixed.corners)
  }

  get triangleCount(): number {
    return this.parts.triangleCount
  }

  addSolid(mesh: SolidMesh): Solid {
    return this.parts.addSolid(mesh)
  }

  triangle(triangle: number): [Vec3, Vec3, Vec3] {
    this.requireTriangle(triangle)
    const part = this.parts.solidOf(triangle) ?? this.parts.fixed
    part.readFace(triangle - part.first, face)
    const [a, b, c] = faceCorners
    return [plain(a), plain(b), plain(c)]
  }

  objectOf(triangle: number): number {
    this.requireTriangle(triangle)
    return this.parts.objectOf(triangle)
  }

  trianglesInBox(box: Bounds, filter: QueryFilter = {}): number[] {
    region.setBounds(box)
    requireVector('box.min', region.min)
    requireVector('box.max', region.max)
    const found: number[] = []
    this.eachInRegion(filter, (triangle) => {
      if (mayMeetRegion() && boxMeetsTriangle(box, faceCorners)) found.push(triangle)
    })
    return found.sort((a, b) => a - b)
  }

  raycast(origin: Vec3, direction: Vec3, maxDistance = Infinity, filter: QueryFilter = {}): Hit | undefined {
    requireVector('origin', origin)
    requireCourse(direction, maxDistance)
    const ray = createRay(origin, direction)
    let first = -1
    let least = Math.min(maxDistance, ENDLESS)
    let normal = vec3()
    path.length = least
    this.eachOnPath(origin, ray.direction, vec3(), filter, (triangle) => {
      const distance = rayTriangleDistance(ray, faceCorners)
      if (distance > least || (distance === least && first >= 0 && triangle > first)) return
      first = triangle
      path.length = least = distance
      normal = scale(face.normal, dot(face.normal, ray.direction) > 0 ? -1 : 1)
    })
    if (first < 0) return undefined
    return { ...this.touch(addScaled(origin, ray.direction, least), normal, first), distance: least }
  }

  sweepSphere(
    centre: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance?: number,
    filter?: QueryFilter,
  ): Hit | undefined {
    return this.sweepCapsule(centre, centre, radius, direction, maxDistance, filter)
  }

  sweepCapsule(
    start: Vec3,
    end: Vec3,
    radius: number,
    direction: Vec3,
    maxDistance = Infinity,
    filter: QueryFilter = {},
  ): Hit | undefined {
    requireCourse(direction, maxDistance)
    const deepest = this.overlapCapsule(start, end, radius, filter).at(0)
    if (deepest && deepest.depth > STILL) {
      return { ...this.touch(deepest.point, deepest.normal, deepest.triangle), distance: 0 }
    }
    const unit = normalize(direction)
    sweep.start.copy(start)
    sweep.axis.setDifference(end, start)
    sweep.move.copy(unit)
    sweep.radius = radius
    sweep.begin()
    // With a move of one metre, time is distance.
    path.length = sweep.time = Math.min(maxDistance, ENDLESS)
    this.eachOnPath(lerp(start, end, 0.5), unit, halfSizeOf(start, end, radius), filter, (triangle) => {
      if (sweep.offer(face, triangle)) path.length = sweep.time
    })
    if (sweep.triangle < 0) return undefined
    return { ...this.touch(sweep.hit.point, sweep.hit.normal, sweep.triangle), distance: sweep.time }
  }

  overlapSphere(centre: Vec3, radius: number, filter?: QueryFilter): Overlap[] {
    return this.overlapCapsule(centre, centre, radius, filter)
  }

  overlapCapsule(start: Vec3, end: Vec3, radius: number, filter: QueryFilter = {}): Overlap[] {
    requireVector('start', start)
    requireVector('end', end)
    requirePositive('radius', radius)
    const [from, axis] = [new Point(), new Point()]
    from.copy(start)
    axis.setDifference(end, start)
    const middle = lerp(start, end, 0.5)
    const half = halfSizeOf(start, end, radius)
    region.min.setDifference(middle, half)
    region.max.copy(addScaled(middle, half, 1))
    const found: Overlap[] = []
    this.eachInRegion(filter, (triangle) => {
      nearest.measure(face, from, axis)
      const depth = radius - nearest.distance
      if (depth > 0) found.push({ ...this.touch(nearest.point, nearest.normal, triangle), depth })
    })
    return found.sort((a, b) => b.depth - a.depth || a.triangle - b.triangle)
  }

  private touch(point: Vec3, normal: Vec3, triangle: number): Touch {
    return { point: plain(point), normal: plain(normal), triangle, object: this.parts.objectOf(triangle) }
  }

  private eachInRegion(filter: QueryFilter, visit: (triangle: number) => void): void {
    for (const part of this.partsFor(filter)) part.searchRegion(region, this.visitor(part, filter, visit))
  }

  private eachOnPath(
    origin: Vec3,
    direction: Vec3,
    halfSize: Vec3,
    filter: QueryFilter,
    visit: (triangle: number) => void,
  ): void {
    for (const part of this.partsFor(filter)) {
      path.origin.copy(origin)
      path.direction.copy(direction)
      path.halfSize.copy(halfSize)
      part.searchPath(path, this.visitor(part, filter, visit))
    }
  }

  private partsFor({ ignoreSolids }: QueryFilter): Part[] {
    return ignoreSolids ? [this.parts.fixed] : [this.parts.fixed, ...this.parts.solids]
  }

  /** Calls `visit` with the world's number of each triangle, having put the triangle in `face`. */
  private visitor(part: Part, { ignoreObject }: QueryFilter, visit: (triangle: number) => void): LeafVisitor {
    const { links, order } = part.tree
    return {
      visitLeaf: (node) => {
        const first = links[node * 2]
        for (let place = first; place < first + links[node * 2 + 1]; place++) {
          const triangle = part.first + order[place]
          if (ignoreObject !== undefined && this.parts.objectOf(triangle) === ignoreObject) continue
          if (part.readFace(order[place], face)) visit(triangle)
        }
      },
    }
  }

  private requireTriangle(triangle: number): void {
    if (!Number.isInteger(triangle) || triangle < 0 || triangle >= this.triangleCount) {
      refuse('triangle', `in range for ${this.triangleCount} triangles`, triangle)
    }
  }
}

function requireCourse(direction: Vec3, maxDistance: number): void {
  requireDirection('direction', direction)
  if (!(maxDistance >= 0)) refuse('maxDistance', '0 or more', maxDistance)
}

/** A quick test of `face` against `region`, by its bounds. */
function mayMeetRegion(): boolean {
  const [a, b, c] = faceCorners
  const { min, max } = region
  return (
    Math.min(a.x, b.x, c.x) <= max.x &&
    Math.max(a.x, b.x, c.x) >= min.x &&
    Math.min(a.y, b.y, c.y) <= max.y &&
    Math.max(a.y, b.y, c.y) >= min.y &&
    Math.min(a.z, b.z, c.z) <= max.z &&
    Math.max(a.z, b.z, c.z) >= min.z
  )
}

function halfSizeOf(start: Vec3, end: Vec3, radius: number): Vec3 {
  const { x, y, z } = subtract(end, start)
  return vec3(Math.abs(x) / 2 + radius, Math.abs(y) / 2 + radius, Math.abs(z) / 2 + radius)
}

/** A copy, without negative zeros. */
function plain({ x, y, z }: Vec3): Vec3 {
  return vec3(x + 0, y + 0, z + 0)
}
