import { Point } from '../geometry/point.ts'
import { isNegligible, type Body } from './body.ts'
import { Planes } from './clip.ts'
import { keepUnspent } from './slide.ts'
import { findStepAhead, stepTop } from './steps.ts'
import { GROOVE_BEND, MOST_SLIDES, SKIN } from './tolerances.ts'

const walls = new Planes()
const floors = new Planes()
const wallsFromAbove = new Planes()
/** The floor that the move follows: at first a guess, then the last one hit. */
const floor = new Point()
const grooveFloor = new Point()
const wanted = new Point()
const move = new Point()
const before = new Point()
const lift = new Point()

/**
 * Makes a level move. Floors raise it without slowing it, and walls turn it without raising it.
 * True if it stepped up, which leaves the body above the step.
 */
export function stride(body: Body, by: Point, mayStep: boolean): boolean {
  const { normal } = body.sweep.hit
  let stepped = false
  walls.count = floors.count = 0
  wanted.copy(by)
  if (body.isFloor(body.groundNormal)) floor.copy(body.groundNormal)
  else levelFloor()

  for (let round = 0; round < MOST_SLIDES; round++) {
    plan()
    if (isNegligible(move)) break
    before.copy(move)
    if (!body.advance(move)) break
    keepUnspent(wanted, before, move)

    if (body.hasHitFloor()) {
      body.reportHit()
      floors.add(normal)
      floor.copy(normal)
    } else if (mayStep && findStepAhead(body) && stepTop.y > body.feet.y) {
      lift.clear()
      lift.y = stepTop.y + SKIN - body.feet.y
      mayStep = !body.advance(lift)
      stepped = true
      floors.count = 0
      levelFloor()
    } else if (normal.y < 0 && before.y > 0 && floors.count === 0 && floor.y < 1) {
      // The slope that was guessed may have ended, leaving room under this ceiling.
      levelFloor()
    } else {
      body.reportHit()
      walls.add(normal)
      if (floors.count === 0 && walls.findGroove(grooveFloor) && runsOnFromGround(body))
        floor.copy(grooveFloor)
    }
  }
  return stepped
}

/** A groove can be walked along, but where steep faces meet at an angle to the ground they are a corner. */
function runsOnFromGround(body: Body): boolean {
  const { x, y, z } = body.groundNormal
  return body.isFloor(grooveFloor) && x * grooveFloor.x + y * grooveFloor.y + z * grooveFloor.z > GROOVE_BEND
}

function levelFloor(): void {
  floor.clear()
  floor.y = 1
}

/** Sets `move` from `wanted`. On the floor, each wall is a line seen from above, so the problem is flat. */
function plan(): void {
  wallsFromAbove.count = walls.count
  for (let n = 0; n < walls.count; n++) {
    const wall = walls.normals[n]
    const line = wallsFromAbove.normals[n]
    line.x = wall.x - (wall.y * floor.x) / floor.y
    line.z = wall.z - (wall.y * floor.z) / floor.y
    line.normalize()
  }
  wallsFromAbove.clip(wanted, move)
  move.y = -(move.x * floor.x + move.z * floor.z) / floor.y
  for (let n = 0; n < floors.count; n++) {
    const other = floors.normals[n]
    move.y = Math.max(move.y, -(move.x * other.x + move.z * other.z) / other.y)
  }
}
