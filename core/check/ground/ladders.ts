import { centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import { envelopeOf } from './air.ts'
import { isNear } from './fixtures.ts'
import { amountOf } from './gauge.ts'
import { headingOf, lengthOf, turned } from './heading.ts'
import { HELD, MOVE, moveOf, SPOT, type Move } from './move.ts'
import type { TrialBody } from './trial-body.ts'

/** Degrees from the wall at which the player jumps off. */
const JUMPS_OFF = [180, 90, -90, 130, -130, 65, -65]
/** The heights that they jump off from are about half their own apart, and no more than this many. */
const MOST_HEIGHTS = 12

/** Everywhere that each ladder can be. */
export function laddersOf({ fixtures, stage }: TrialBody): Bounds[] {
  return fixtures.flatMap(({ thing, bounds }) =>
    behaviourOf(stage.logic.things[thing]).climbSpeed ? bounds : [],
  )
}

/** The moves up a ladder from its foot, or across to it from a brink. The body must be at the place. */
export function movesAt(ladder: Bounds, body: TrialBody, feet: Vec3, spot: number, facing: number): Move[] {
  const { gauge } = body
  const { radius, height, jumpHeight } = gauge
  if (!body.isAtLadder || !isNear(ladder, feet, radius, radius, height)) {
    const [x, , z] = centreOf(ladder)
    const [width, , depth] = sizeOf(ladder)
    const gap = lengthOf(x - feet.x, z - feet.z) - Math.max(width, depth) / 2
    const isInRange =
      spot === SPOT.brink && gap < envelopeOf(gauge, Math.max(-4 * height, ladder.min[1] - height - feet.y))
    return isInRange
      ? [moveOf(jumpHeight > 0 ? MOVE.jump : MOVE.drop, headingOf(x - feet.x, z - feet.z), HELD)]
      : []
  }
  const kind = spot === SPOT.lattice || spot === SPOT.perch ? MOVE.clamber : MOVE.climb
  const heading = spot === SPOT.wall ? turned(facing, 180) : facing
  if (jumpHeight === 0) return kind === MOVE.climb ? [moveOf(kind, heading, HELD)] : []
  const rise = ladder.max[1] - feet.y
  const count = kind === MOVE.climb ? Math.min(MOST_HEIGHTS, Math.ceil((2 * rise) / height)) : 1
  // The last is just short of where the player would step off at the top.
  const heights = Array.from({ length: count }, (_, n) => amountOf(gauge, (rise * (n + 1)) / count - radius))
  const offs = [0, ...JUMPS_OFF].map((degrees) => turned(heading, degrees))
  return [
    moveOf(kind, heading, HELD),
    ...offs.map((turn) => moveOf(kind, heading, HELD, turn, HELD)),
    ...heights.flatMap((amount) =>
      amount > 0 ? offs.slice(1).map((turn) => moveOf(kind, heading, amount, turn, HELD)) : [],
    ),
  ]
}
