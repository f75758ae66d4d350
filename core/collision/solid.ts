import { boundsOf, centreOf, isEmpty, sizeOf, type Bounds } from '../geometry/bounds.ts'
import { TRIANGLE_SIZE, type Face } from '../geometry/face.ts'
import { Point } from '../geometry/point.ts'
import type { Transform } from '../geometry/transform.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { fromTriple, scale, vec3, type Vec3 } from '../geometry/vec3.ts'
import type { BoxList } from './box-list.ts'
import { Part } from './part.ts'
import { requireRigid } from '../geometry/refuse.ts'
import { Region } from './region.ts'
import { RigidPose } from './rigid-pose.ts'
import type { LeafVisitor, Path } from './search-tree.ts'
import { STILL } from './tolerances.ts'

export interface SolidMesh extends TriangleMesh {
  /** What hits and contacts report as their `object`. 0 if left out. */
  object?: number
}

/** A rigid mesh that moves, such as a door or a lift. It starts where its positions put it. */
export interface Solid {
  readonly object: number
  /** The world's number for its first triangle. */
  readonly firstTriangle: number
  /** Overwritten when it moves. */
  readonly pose: Transform
  /** In world space, now. */
  readonly bounds: Bounds
  /** While false, nothing meets it. */
  enabled: boolean
  /** Moves there, carrying and pushing each walker on its next step. */
  moveTo(pose: Transform): void
  /** Is there at once, as when a state is restored: any motion that walkers have yet to feel is forgotten. */
  placeAt(pose: Transform): void
}

/** Counts the changes to a world's solids, so that a walker can tell at a glance that there were none. */
export interface Clock {
  now: number
}

const centre = new Point()
const half = new Point()
const corner = new Point()
const corners = new Float64Array(TRIANGLE_SIZE)
const localRegion = new Region()

export class MovingPart extends Part implements Solid {
  readonly object: number
  readonly pose = new RigidPose()
  /** Where it last was without having moved there. */
  readonly placedPose = new RigidPose()
  readonly region = new Region()
  /** Readings of the clock. */
  changedAt = 0
  placedAt = 0
  movedAt = 0

  private readonly clock: Clock
  private readonly localCentre: Vec3
  private readonly localHalf: Vec3
  private on = true

  constructor(mesh: SolidMesh, first: number, clock: Clock) {
    super(mesh, first)
    const bounds = boundsOf(this.corners)
    this.object = mesh.object ?? 0
    this.clock = clock
    this.localCentre = isEmpty(bounds) ? vec3() : fromTriple(centreOf(bounds))
    this.localHalf = isEmpty(bounds) ? vec3() : scale(fromTriple(sizeOf(bounds)), 0.5)
    this.take(this.pose)
    this.markPlaced()
  }

  get firstTriangle(): number {
    return this.first
  }

  get bounds(): Bounds {
    return this.region.toBounds()
  }

  get enabled(): boolean {
    return this.on
  }

  set enabled(on: boolean) {
    if (on === this.on) return
    this.on = on
    this.markPlaced()
  }

  moveTo(pose: Transform): void {
    if (this.pose.equals(pose)) return
    this.take(pose)
    this.changedAt = this.movedAt = ++this.clock.now
  }

  placeAt(pose: Transform): void {
    if (!this.pose.equals(pose)) this.take(pose)
    else if (this.placedAt > this.movedAt) return
    this.markPlaced()
  }

  override readFace(triangle: number, face: Face): boolean {
    return face.read(this.posedCorners(triangle), 0)
  }

  override addTriangleBox(triangle: number, list: BoxList): void {
    list.addTriangle(this.posedCorners(triangle), 0)
  }

  override addLeafBox(_node: number, list: BoxList): void {
    list.addRegion(this.region)
  }

  override searchRegion(region: Region, visitor: LeafVisitor): void {
    if (!this.on || !this.region.meets(region)) return
    const { min, max } = region
    half.setDifference(max, min)
    half.x /= 2
    half.y /= 2
    half.z /= 2
    centre.copy(min)
    centre.add(half)
    this.pose.toLocal(centre)
    this.pose.sizeToLocal(half)
    surround(localRegion)
    super.searchRegion(localRegion, visitor)
  }

  override searchPath(path: Path, visitor: LeafVisitor): void {
    if (!this.on) return
    this.pose.toLocal(path.origin)
    this.pose.turnToLocal(path.direction)
    this.pose.sizeToLocal(path.halfSize)
    super.searchPath(path, visitor)
  }

  private posedCorners(triangle: number): Float64Array {
    for (let at = 0; at < TRIANGLE_SIZE; at += 3) {
      corner.read(this.corners, triangle * TRIANGLE_SIZE + at)
      this.pose.toWorld(corner)
      corner.write(corners, at)
    }
    return corners
  }

  private take(pose: Transform): void {
    requireRigid(pose)
    this.pose.copy(pose)
    centre.copy(this.localCentre)
    half.copy(this.localHalf)
    this.pose.toWorld(centre)
    this.pose.sizeToWorld(half)
    surround(this.region)
  }

  private markPlaced(): void {
    this.placedPose.copy(this.pose)
    this.changedAt = this.placedAt = ++this.clock.now
  }
}

/** Sets the region from `centre` and `half`, with room for rounding error. */
function surround({ min, max }: Region): void {
  half.x += STILL
  half.y += STILL
  half.z += STILL
  min.setDifference(centre, half)
  max.copy(centre)
  max.add(half)
}
