import { Nearest } from '../geometry/nearest.ts'
import { Point } from '../geometry/point.ts'
import type { Body } from './body.ts'
import type { OverlapVisitor } from './neighbourhood.ts'
import { MOST_PUSHES, OVERLAP, SKIN, SLACK, STILL } from './tolerances.ts'

const SOLVER_ROUNDS = 32

class Intrusion extends Nearest {
  triangle = 0
  /** How far it has pushed in this round. */
  push = 0
  counts = false
}

/** The triangles that overlap the capsule, deepest first and then by number. */
class Intrusions implements OverlapVisitor {
  readonly all: Intrusion[] = []
  count = 0

  overlap(nearest: Nearest, triangle: number): void {
    const { all } = this
    if (this.count === all.length) all.push(new Intrusion())
    const added = all[this.count]
    added.copy(nearest)
    added.triangle = triangle
    added.push = 0
    let at = this.count++
    for (; at > 0 && comesBefore(added, all[at - 1]); at--) all[at] = all[at - 1]
    all[at] = added
  }
}

function comesBefore(a: Intrusion, b: Intrusion): boolean {
  return a.distance < b.distance || (a.distance === b.distance && a.triangle < b.triangle)
}

const intrusions = new Intrusions()
const origin = new Point()
const shift = new Point()

/** Frees the body of overlap, with its skin if there is room. If it cannot, the body stays put: false. */
export function pushOut(body: Body): boolean {
  const reported = body.contacts.count
  origin.copy(body.feet)
  body.squeezed = false
  if (pushClear(body)) return true
  body.feet.copy(origin)
  body.contacts.count = reported
  body.squeezed = true
  if (pushClear(body)) return true
  body.feet.copy(origin)
  return false
}

function pushClear(body: Body): boolean {
  const { sweep, build, squeezed } = body
  const clear = squeezed ? build.radius - OVERLAP : build.radius + SKIN - SLACK - STILL
  for (let round = 0; ; round++) {
    body.aim(body.feet)
    sweep.radius = squeezed ? build.radius : build.radius + SKIN
    intrusions.count = 0
    if (!body.near.overlaps(sweep, intrusions) || intrusions.all[0].distance >= clear) return true
    if (round === MOST_PUSHES) return false
    choosePlanes(body)
    solvePlanes(body)
    limitShift(body)
    body.feet.add(shift)
  }
}

/** Leaves out what lies behind a deeper plane, like the other tiles of a floor, which would push sideways. */
function choosePlanes(body: Body): void {
  const { all, count } = intrusions
  const pierced = all[0].distance <= 0
  for (let n = 0; n < count; n++) {
    const one = all[n]
    // While the axis passes through a surface, the directions to its other triangles mean nothing.
    one.counts = !pierced || one.distance <= 0
    for (let deeper = 0; deeper < n && one.counts; deeper++) {
      if (all[deeper].counts && hides(all[deeper], one)) one.counts = false
    }
    if (one.counts) body.report(one, one.triangle)
  }
}

function hides({ point, normal }: Intrusion, { point: other }: Intrusion): boolean {
  return (
    normal.x * (other.x - point.x) + normal.y * (other.y - point.y) + normal.z * (other.z - point.z) < STILL
  )
}

/** Sets `shift` to the shortest move that clears every chosen plane, or near it. */
function solvePlanes({ sweep: { radius } }: Body): void {
  const { all, count } = intrusions
  shift.clear()
  for (let round = 0; round < SOLVER_ROUNDS; round++) {
    let change = 0
    for (let n = 0; n < count; n++) {
      const plane = all[n]
      if (!plane.counts) continue
      const { normal } = plane
      const depth = radius - plane.distance - (normal.x * shift.x + normal.y * shift.y + normal.z * shift.z)
      const push = Math.max(depth, -plane.push)
      plane.push += push
      shift.x += normal.x * push
      shift.y += normal.y * push
      shift.z += normal.z * push
      change += Math.abs(push)
    }
    if (change < STILL) return
  }
}

/** Shortens `shift` so that the axis crosses no triangle, whether it overlaps the capsule or not. */
function limitShift({ build: { radius } }: Body): void {
  const { all, count } = intrusions
  const length = Math.sqrt(shift.x * shift.x + shift.y * shift.y + shift.z * shift.z)
  let share = Math.min(1, (0.9 * radius) / length)
  for (let n = 0; n < count; n++) {
    const { normal, distance, onEdge } = all[n]
    // Beside a pierced surface, its other edges slide along the axis without ever crossing it.
    if (distance <= 0 || (onEdge && all[0].distance <= 0 && hides(all[0], all[n]))) continue
    const closing = -(normal.x * shift.x + normal.y * shift.y + normal.z * shift.z)
    if (closing * share > 0.9 * distance) share = (0.9 * distance) / closing
  }
  shift.x *= share
  shift.y *= share
  shift.z *= share
}
