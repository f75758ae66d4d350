import { Point } from '../geometry/point.ts'
import { isNegligible, type Body } from './body.ts'
import { Planes } from './clip.ts'
import { MOST_SLIDES } from './tolerances.ts'

const planes = new Planes()
const wanted = new Point()
const move = new Point()
const before = new Point()
const grooveFloor = new Point()

/** Makes the move, sliding along whatever is met, as a thing without legs would. True if anything was. */
export function slide(body: Body, by: Point): boolean {
  begin(by)
  while (advance(body)) {
    body.reportHit()
    if (!turn(body)) break
  }
  return planes.count > 0
}

/** Moves straight up or down, sliding off steep faces. True if the walker landed or bumped its head. */
export function slideUpright(body: Body, by: Point): boolean {
  const { hit } = body.sweep
  const falling = by.y < 0
  begin(by)
  while (advance(body)) {
    if (falling ? body.hasHitFloor() : body.isCeiling(hit.normal)) {
      if (falling) body.standOnHit()
      else body.reportHit()
      return true
    }
    const moving = turn(body)
    const inGroove = falling && planes.findGroove(grooveFloor) && body.isFloor(grooveFloor)
    if (inGroove || (!moving && planes.count > 1)) {
      if (falling) standWedged(body, inGroove)
      else body.reportHit()
      return true
    }
    body.reportHit()
    if (!moving) break
  }
  return false
}

function standWedged(body: Body, inGroove: boolean): void {
  body.standOnHit()
  body.footing = body.feet.y
  if (inGroove) {
    body.groundNormal.copy(grooveFloor)
  } else {
    body.groundNormal.clear()
    body.groundNormal.y = 1
  }
}

function begin(by: Point): void {
  planes.count = 0
  wanted.copy(by)
  move.copy(by)
}

function advance(body: Body): boolean {
  before.copy(move)
  return body.advance(move)
}

/** Turns what is left of the move along all that was hit. False if it can go no further. */
function turn(body: Body): boolean {
  keepUnspent(wanted, before, move)
  planes.add(body.sweep.hit.normal)
  planes.clip(wanted, move)
  const left = move.x * move.x + move.y * move.y + move.z * move.z
  const asked = wanted.x * wanted.x + wanted.y * wanted.y + wanted.z * wanted.z
  return planes.count < MOST_SLIDES && left > asked * 1e-12
}

/** Shortens `wanted` in the proportion of `left` to `whole`. */
export function keepUnspent(wanted: Point, whole: Point, left: Point): void {
  if (isNegligible(whole)) return
  const share =
    (Math.abs(left.x) + Math.abs(left.y) + Math.abs(left.z)) /
    (Math.abs(whole.x) + Math.abs(whole.y) + Math.abs(whole.z))
  wanted.x *= share
  wanted.y *= share
  wanted.z *= share
}
