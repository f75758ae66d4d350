import { Face } from '../geometry/face.ts'
import { Nearest } from '../geometry/nearest.ts'
import type { Sweep } from '../geometry/sweep.ts'
import { BoxList, SweptAxis } from './box-list.ts'
import type { Part } from './part.ts'
import type { Parts } from './parts.ts'
import { Region } from './region.ts'
import type { LeafVisitor } from './search-tree.ts'
import { CACHE_MARGIN, STILL } from './tolerances.ts'

export interface OverlapVisitor {
  overlap(nearest: Nearest, triangle: number): void
}

class Leaf {
  part: Part
  node = 0
  /** Its triangles' slots. Until a query comes near it has none, and `end` is -1. */
  start = 0
  end = -1

  constructor(part: Part) {
    this.part = part
  }
}

class Slot {
  triangle = 0
  prepared = false
  usable = false
  readonly face = new Face()
}

const nearest = new Nearest()

/**
 * The leaves of the trees near a walker, kept from step to step. Their triangles are measured only
 * when a query comes near. No answer depends on which other leaves it holds, or on their order.
 */
export class Neighbourhood implements LeafVisitor {
  /** Queries meet only this part, if set. */
  only: Part | undefined = undefined
  /** Queries pass through this part, if set. */
  except: Part | undefined = undefined
  /** The triangle that the last sweep hit. */
  hitFace = new Face()

  private readonly parts: Parts
  private readonly covered = new Region()
  private readonly needed = new Region()
  private readonly swept = new SweptAxis()
  private source: Part
  private solidsAreStale = true
  /** After one long sweep it may hold most of the world, which no later query should have to scan. */
  private isOversized = false

  /** Static leaves come first, so that the solids' can be replaced alone. */
  private readonly leaves: Leaf[] = []
  private readonly leafBoxes = new BoxList()
  private fixedLeaves = 0
  private readonly slots: Slot[] = []
  private readonly slotBoxes = new BoxList()

  constructor(parts: Parts) {
    this.parts = parts
    this.source = parts.fixed
    this.covered.min.x = Infinity
  }

  /** Call when a solid that was or now is in this region has changed. */
  noteChange(region: Region): void {
    if (region.meets(this.covered)) this.solidsAreStale = true
  }

  /** Finds the sweep's first hit. Its axis must be upright. */
  cast(sweep: Sweep): boolean {
    const { leafBoxes, slotBoxes, swept } = this
    this.cover(sweep)
    for (let n = 0; n < leafBoxes.count; n++) {
      if (!leafBoxes.isNear(n, swept)) continue
      const leaf = this.leaves[n]
      if (!this.open(leaf)) continue
      for (let at = leaf.start; at < leaf.end; at++) {
        if (!slotBoxes.isNear(at, swept)) continue
        const { usable, face, triangle } = this.prepared(leaf, at)
        if (!usable || !sweep.offer(face, triangle)) continue
        this.hitFace = face
        swept.set(sweep)
      }
    }
    return sweep.triangle >= 0
  }

  /** Whether a capsule that has no move overlaps anything. Tells the visitor of each triangle. */
  overlaps(capsule: Sweep, visitor?: OverlapVisitor, solidsOnly = false): boolean {
    const { leafBoxes, slotBoxes, swept } = this
    let found = false
    this.cover(capsule)
    for (let n = solidsOnly ? this.fixedLeaves : 0; n < leafBoxes.count; n++) {
      const leaf = this.leaves[n]
      if (!leafBoxes.isNear(n, swept) || !this.open(leaf)) continue
      for (let at = leaf.start; at < leaf.end; at++) {
        if (!slotBoxes.isNear(at, swept)) continue
        const { usable, face, triangle } = this.prepared(leaf, at)
        if (!usable) continue
        nearest.measure(face, capsule.start, capsule.axis)
        if (nearest.distance >= capsule.radius) continue
        if (!visitor) return true
        visitor.overlap(nearest, triangle)
        found = true
      }
    }
    return found
  }

  visitLeaf(node: number): void {
    const { source, leaves, leafBoxes } = this
    if (leafBoxes.count === leaves.length) leaves.push(new Leaf(source))
    const leaf = leaves[leafBoxes.count]
    leaf.part = source
    leaf.node = node
    leaf.end = -1
    source.addLeafBox(node, leafBoxes)
  }

  /** Gives the leaf's triangles their slots. False if queries are to pass through it. */
  private open(leaf: Leaf): boolean {
    const { part } = leaf
    if (part === this.except || (this.only !== undefined && part !== this.only)) return false
    if (leaf.end < 0) this.fillSlots(leaf)
    return true
  }

  private fillSlots(leaf: Leaf): void {
    const { part } = leaf
    const { slots, slotBoxes } = this
    const { links, order } = part.tree
    const first = links[leaf.node * 2]
    leaf.start = slotBoxes.count
    for (let place = first; place < first + links[leaf.node * 2 + 1]; place++) {
      if (slotBoxes.count === slots.length) slots.push(new Slot())
      const slot = slots[slotBoxes.count]
      slot.triangle = part.first + (order[place] | 0)
      slot.prepared = false
      part.addTriangleBox(order[place], slotBoxes)
      slotBoxes.keepLastIfIn(this.covered)
    }
    leaf.end = slotBoxes.count
  }

  private prepared({ part }: Leaf, at: number): Slot {
    const slot = this.slots[at]
    if (!slot.prepared) {
      slot.usable = part.readFace(slot.triangle - part.first, slot.face)
      slot.prepared = true
    }
    return slot
  }

  /** Begins the sweep, and makes sure of having every leaf that it could meet. */
  private cover(sweep: Sweep): void {
    const { start, axis, move } = sweep
    const { min, max } = this.needed
    const reach = sweep.radius + 2 * STILL
    sweep.begin()
    this.swept.set(sweep)
    min.x = start.x + (move.x < 0 ? move.x : 0) - reach
    min.y = start.y + (move.y < 0 ? move.y : 0) - reach
    min.z = start.z + (move.z < 0 ? move.z : 0) - reach
    max.x = start.x + (move.x > 0 ? move.x : 0) + reach
    max.y = start.y + (move.y > 0 ? move.y : 0) + reach + axis.y
    max.z = start.z + (move.z > 0 ? move.z : 0) + reach
    if (this.isOversized || !this.covered.holds(this.needed)) {
      this.gatherFixed()
      this.isOversized = Math.abs(move.x) + Math.abs(move.y) + Math.abs(move.z) > 4 * CACHE_MARGIN
    }
    if (this.solidsAreStale) this.gatherSolids()
  }

  private gatherFixed(): void {
    const { covered, needed } = this
    covered.min.x = needed.min.x - CACHE_MARGIN
    covered.min.y = needed.min.y - CACHE_MARGIN
    covered.min.z = needed.min.z - CACHE_MARGIN
    covered.max.x = needed.max.x + CACHE_MARGIN
    covered.max.y = needed.max.y + CACHE_MARGIN
    covered.max.z = needed.max.z + CACHE_MARGIN
    this.leafBoxes.count = 0
    this.source = this.parts.fixed
    this.source.searchRegion(covered, this)
    this.fixedLeaves = this.leafBoxes.count
    this.solidsAreStale = true
  }

  private gatherSolids(): void {
    const { solids } = this.parts
    this.leafBoxes.count = this.fixedLeaves
    this.slotBoxes.count = 0
    for (let n = 0; n < this.fixedLeaves; n++) this.leaves[n].end = -1
    for (let n = 0; n < solids.length; n++) {
      this.source = solids[n]
      solids[n].searchRegion(this.covered, this)
    }
    this.solidsAreStale = false
  }
}
