import { Face, TRIANGLE_SIZE } from '../geometry/face.ts'
import { Nearest } from '../geometry/nearest.ts'
import type { Sweep } from '../geometry/sweep.ts'
import { BOX_SIZE, MAX } from './build-tree.ts'
import type { Part } from './part.ts'
import type { Parts } from './parts.ts'
import { Region } from './region.ts'
import type { Visitor } from './search-tree.ts'
import { CACHE_MARGIN, STILL } from './tolerances.ts'

export interface OverlapVisitor {
  overlap(nearest: Nearest, triangle: number): void
}

const UNPREPARED = 0
const USABLE = 1
const DEGENERATE = 2

const corners = new Float64Array(TRIANGLE_SIZE)
const nearest = new Nearest()

/**
 * The triangles near a walker, kept from step to step. No answer depends on which others it holds,
 * or on their order.
 */
export class Neighbourhood implements Visitor {
  /** Queries meet only this part, if set. */
  only: Part | undefined = undefined
  /** Queries pass through this part, if set. */
  except: Part | undefined = undefined
  /** The triangle that the last sweep hit. */
  hitFace = new Face()

  private readonly parts: Parts
  private readonly covered = new Region()
  private readonly needed = new Region()
  private source: Part
  private solidsAreStale = true

  // Static triangles come first, so that the solids' can be replaced alone.
  private count = 0
  private fixedCount = 0
  private boxes = new Float64Array(0)
  private triangles = new Int32Array(0)
  private states = new Uint8Array(0)
  private readonly owners: Part[] = []
  private readonly faces: Face[] = []

  constructor(parts: Parts) {
    this.parts = parts
    this.source = parts.fixed
    this.covered.min.x = Infinity
  }

  /** Call when a solid that was or now is in this region has changed. */
  noteChange(region: Region): void {
    if (region.meets(this.covered)) this.solidsAreStale = true
  }

  /** Finds the sweep's first hit. */
  cast(sweep: Sweep): boolean {
    sweep.begin()
    this.cover(sweep)
    for (let slot = this.nextNear(sweep, 0); slot >= 0; slot = this.nextNear(sweep, slot + 1)) {
      if (sweep.offer(this.faces[slot], this.triangles[slot])) this.hitFace = this.faces[slot]
    }
    return sweep.triangle >= 0
  }

  /** Whether the capsule overlaps anything at its start, where its move must be zero. Tells the visitor of each. */
  overlaps(capsule: Sweep, visitor?: OverlapVisitor, solidsOnly = false): boolean {
    capsule.begin()
    this.cover(capsule)
    let found = false
    const first = solidsOnly ? this.fixedCount : 0
    for (let slot = this.nextNear(capsule, first); slot >= 0; slot = this.nextNear(capsule, slot + 1)) {
      nearest.measure(this.faces[slot], capsule.start, capsule.axis)
      if (nearest.distance >= capsule.radius) continue
      if (!visitor) return true
      visitor.overlap(nearest, this.triangles[slot])
      found = true
    }
    return found
  }

  visit(own: number): void {
    const { source } = this
    if (this.count === this.triangles.length) this.grow()
    const { boxes, count } = this
    const fixed = source === this.parts.fixed
    if (!fixed) source.writeCorners(own, corners, 0)
    const from = fixed ? source.corners : corners
    const low = count * BOX_SIZE
    const high = low + MAX
    for (let axis = 0, at = fixed ? own * TRIANGLE_SIZE : 0; axis < 3; axis++, at++) {
      const a = from[at]
      const b = from[at + 3]
      const c = from[at + 6]
      boxes[low + axis] = a < b ? (a < c ? a : c) : b < c ? b : c
      boxes[high + axis] = a > b ? (a > c ? a : c) : b > c ? b : c
    }
    const { min, max } = this.covered
    if (boxes[low] > max.x || boxes[low + 1] > max.y || boxes[low + 2] > max.z) return
    if (boxes[high] < min.x || boxes[high + 1] < min.y || boxes[high + 2] < min.z) return
    this.triangles[count] = source.first + own
    this.states[count] = UNPREPARED
    this.owners[count] = source
    this.count++
  }

  /** The next slot whose box comes within the radius of the box that the upright axis sweeps, or -1. */
  private nextNear({ start, axis, move, time, radius }: Sweep, first: number): number {
    const { boxes, count } = this
    const moveX = move.x * time
    const moveY = move.y * time
    const moveZ = move.z * time
    const minX = start.x + (moveX < 0 ? moveX : 0)
    const maxX = start.x + (moveX > 0 ? moveX : 0)
    const minY = start.y + (moveY < 0 ? moveY : 0)
    const maxY = start.y + (moveY > 0 ? moveY : 0) + axis.y
    const minZ = start.z + (moveZ < 0 ? moveZ : 0)
    const maxZ = start.z + (moveZ > 0 ? moveZ : 0)
    const reach = radius + STILL
    for (let slot = first; slot < count; slot++) {
      const low = slot * BOX_SIZE
      const high = low + MAX
      const y = gap(boxes[low + 1] - maxY, minY - boxes[high + 1])
      if (y > reach) continue
      const x = gap(boxes[low] - maxX, minX - boxes[high])
      const z = gap(boxes[low + 2] - maxZ, minZ - boxes[high + 2])
      if (x * x + y * y + z * z <= reach * reach && this.isUsable(slot)) return slot
    }
    return -1
  }

  private isUsable(slot: number): boolean {
    const owner = this.owners[slot]
    if (owner === this.except || (this.only !== undefined && owner !== this.only)) return false
    if (this.states[slot] === UNPREPARED) {
      while (this.faces.length <= slot) this.faces.push(new Face())
      owner.writeCorners(this.triangles[slot] - owner.first, corners, 0)
      this.states[slot] = this.faces[slot].read(corners, 0) ? USABLE : DEGENERATE
    }
    return this.states[slot] === USABLE
  }

  private cover({ start, axis, move, radius }: Sweep): void {
    const { min, max } = this.needed
    const reach = radius + 2 * STILL
    min.x = start.x + (move.x < 0 ? move.x : 0) - reach
    min.y = start.y + (move.y < 0 ? move.y : 0) - reach
    min.z = start.z + (move.z < 0 ? move.z : 0) - reach
    max.x = start.x + (move.x > 0 ? move.x : 0) + reach
    max.y = start.y + (move.y > 0 ? move.y : 0) + reach + axis.y
    max.z = start.z + (move.z > 0 ? move.z : 0) + reach
    if (!this.covered.holds(this.needed)) this.gatherFixed()
    if (this.solidsAreStale) this.gatherSolids()
  }

  private gatherFixed(): void {
    const { covered, needed } = this
    covered.min.x = needed.min.x - CACHE_MARGIN
    covered.min.y = needed.min.y - 2 * CACHE_MARGIN
    covered.min.z = needed.min.z - CACHE_MARGIN
    covered.max.x = needed.max.x + CACHE_MARGIN
    covered.max.y = needed.max.y + CACHE_MARGIN
    covered.max.z = needed.max.z + CACHE_MARGIN
    this.count = 0
    this.source = this.parts.fixed
    this.source.searchRegion(covered, this)
    this.fixedCount = this.count
    this.solidsAreStale = true
  }

  private gatherSolids(): void {
    const { solids } = this.parts
    this.count = this.fixedCount
    for (let n = 0; n < solids.length; n++) {
      this.source = solids[n]
      solids[n].searchRegion(this.covered, this)
    }
    this.solidsAreStale = false
  }

  private grow(): void {
    const { boxes, triangles, states } = this
    const capacity = Math.max(64, triangles.length * 2)
    this.boxes = new Float64Array(capacity * BOX_SIZE)
    this.triangles = new Int32Array(capacity)
    this.states = new Uint8Array(capacity)
    this.boxes.set(boxes)
    this.triangles.set(triangles)
    this.states.set(states)
  }
}

/** Between two ranges, given how far each begins past the other's end. Without branches, which mispredict here. */
function gap(after: number, before: number): number {
  return (after + Math.abs(after) + before + Math.abs(before)) * 0.5
}
