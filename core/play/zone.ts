import { Part } from '../collision/part.ts'
import { Region } from '../collision/region.ts'
import type { LeafVisitor } from '../collision/search-tree.ts'
import { boundsOf, centreOf, transformBounds } from '../geometry/bounds.ts'
import { boxMeetsTriangle, type Box } from '../geometry/box.ts'
import { Face, TRIANGLE_SIZE } from '../geometry/face.ts'
import { Nearest } from '../geometry/nearest.ts'
import { Point } from '../geometry/point.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { fromTriple, type Vec3 } from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import type { BakedZone } from './baked.ts'
import { convexPlanes, PLANE_SIZE } from './convex-planes.ts'

/** The legs begin this far above the feet, so that a volume under the floor and flush with it is not stood in. */
const ANKLE = 0.02
const LEG_RADIUS = 0.001

/** The part of the player that a zone notices: a capsule round the line from `start` to `start + axis`. */
export class Probe {
  readonly start = new Point()
  readonly axis = new Point()
  readonly radius: number
  private readonly low: number
  private readonly high: number

  constructor({ radius, height }: Player, by: BakedZone['by']) {
    this.radius = by === 'touch' ? radius : LEG_RADIUS
    this.low = by === 'touch' ? radius : ANKLE
    this.high = by === 'touch' ? height - radius : height / 2
  }

  standAt(feet: Vec3): void {
    this.start.copy(feet)
    this.start.y += this.low
    this.axis.clear()
    this.axis.y = this.high - this.low
  }
}

const face = new Face()
const nearest = new Nearest()
const region = new Region()
/** The point about which the winding is counted. */
const tested = new Point()

/**
 * The space in a mesh, which may be hollow, inside out, or several closed pieces that overlap. A mesh
 * that is not closed, such as a sheet of water, is met only by touching it. A test allocates nothing.
 */
export class Zone implements LeafVisitor {
  readonly region = new Region()
  private readonly part: Part
  /** Most volumes are boxes, whose planes settle nearly every test. */
  private readonly planes: Float64Array | undefined
  private probe: Probe | undefined
  private counting = false
  private touched = false
  /** How often the surface winds round the probe, as counted above it and below it. */
  private above = 0
  private below = 0

  constructor(mesh: TriangleMesh) {
    this.part = new Part(mesh, 0)
    this.planes = convexPlanes(this.part.corners)
    this.region.setBounds(boundsOf(this.part.corners))
  }

  meets(probe: Probe): boolean {
    surround(probe)
    if (!this.region.meets(region)) return false
    this.probe = probe
    if (this.planes) return meetsPlanes(this.planes, probe) ?? this.touches(probe)
    return this.holds(probe.start) || this.touches(probe)
  }

  /** For a crate. Unlike `meets`, it allocates. */
  meetsBox(box: Required<Box>): boolean {
    const bounds = transformBounds(box.transform, box)
    if (this.holds(fromTriple(centreOf(bounds)))) return true
    const { links, order } = this.part.tree
    let met = false
    region.setBounds(bounds)
    this.part.searchRegion(region, {
      visitLeaf: (node) => {
        for (const triangle of order.subarray(links[node * 2], links[node * 2] + links[node * 2 + 1]))
          met ||=
            this.part.readFace(triangle, face) &&
            boxMeetsTriangle(box, [face.ab.from, face.bc.from, face.ca.from])
      },
    })
    return met
  }

  private holds(point: Vec3): boolean {
    tested.copy(point)
    region.min.copy(point)
    region.max.copy(point)
    region.min.y = this.region.min.y
    region.max.y = this.region.max.y
    this.above = this.below = 0
    this.counting = true
    this.part.searchRegion(region, this)
    return this.above !== 0 && this.below !== 0
  }

  private touches(probe: Probe): boolean {
    surround(probe)
    this.counting = this.touched = false
    this.part.searchRegion(region, this)
    return this.touched
  }

  visitLeaf(node: number): void {
    const { links, order } = this.part.tree
    const first = links[node * 2]
    for (let at = first; at < first + links[node * 2 + 1]; at++) this.visit(order[at])
  }

  private visit(triangle: number): void {
    const { probe } = this
    if (this.counting) return this.countCrossing(triangle * TRIANGLE_SIZE, tested)
    if (!probe || this.touched) return
    if (!face.read(this.part.corners, triangle * TRIANGLE_SIZE)) return
    nearest.measure(face, probe.start, probe.axis)
    this.touched = nearest.distance < probe.radius
  }

  private countCrossing(at: number, point: Point): void {
    const { corners } = this.part
    const winding =
      crossing(corners, at, at + 3, point) +
      crossing(corners, at + 3, at + 6, point) +
      crossing(corners, at + 6, at, point)
    if (winding === 0 || !face.read(corners, at)) return
    const { normal } = face
    const { from } = face.ab
    const height =
      normal.x * (point.x - from.x) + normal.y * (point.y - from.y) + normal.z * (point.z - from.z)
    if (height * normal.y < 0) this.above += winding
    else this.below += winding
  }
}

/** Undefined near an edge, where the planes cannot tell. */
function meetsPlanes(planes: Float64Array, { start, axis, radius }: Probe): boolean | undefined {
  let highest = -Infinity
  let highestAt = 0
  for (let at = 0; at < planes.length; at += PLANE_SIZE) {
    const height = planes[at] * start.x + planes[at + 1] * start.y + planes[at + 2] * start.z - planes[at + 3]
    const lean = planes[at] * axis.x + planes[at + 1] * axis.y + planes[at + 2] * axis.z
    if (height + Math.min(lean, 0) >= radius) return false
    if (height <= highest) continue
    highest = height
    highestAt = at
  }
  if (highest <= 0) return true
  if (highest >= radius) return undefined

  // The start is near enough to one plane, and so touches if it is over that plane's face.
  const x = start.x - planes[highestAt] * highest
  const y = start.y - planes[highestAt + 1] * highest
  const z = start.z - planes[highestAt + 2] * highest
  for (let at = 0; at < planes.length; at += PLANE_SIZE) {
    if (at !== highestAt && planes[at] * x + planes[at + 1] * y + planes[at + 2] * z > planes[at + 3])
      return undefined
  }
  return true
}

function surround({ start, axis, radius }: Probe): void {
  region.min.x = start.x + Math.min(axis.x, 0) - radius
  region.min.y = start.y + Math.min(axis.y, 0) - radius
  region.min.z = start.z + Math.min(axis.z, 0) - radius
  region.max.x = start.x + Math.max(axis.x, 0) + radius
  region.max.y = start.y + Math.max(axis.y, 0) + radius
  region.max.z = start.z + Math.max(axis.z, 0) + radius
}

/**
 * Seen from above, whether the edge crosses the line from the point towards +X, and which way. Two
 * triangles get exactly opposite answers for the edge that they share, so no point is in both or neither.
 */
function crossing(corners: Float64Array, from: number, to: number, { x, z }: Point): number {
  const rises = corners[from + 2] <= z
  if (rises === corners[to + 2] <= z) return 0
  const low = rises ? from : to
  const high = rises ? to : from
  const side =
    (corners[high] - corners[low]) * (z - corners[low + 2]) -
    (x - corners[low]) * (corners[high + 2] - corners[low + 2])
  return side > 0 ? (rises ? 1 : -1) : 0
}
