import { transformPoint } from '../../geometry/transform.ts'
import { atan2Degrees } from '../../geometry/trig.ts'
import {
  add,
  addScaled,
  distance,
  fromTriple,
  subtract,
  toTriple,
  vec3,
  type Vec3,
} from '../../geometry/vec3.ts'
import { baseOf, carriedIn, cratesOf, type Crate } from '../../play/crates/crate.ts'
import { landingOf } from '../../play/crates/landing.ts'
import { motionOn } from '../../play/crates/queries.ts'
import { directionOf, quantise, STEPS_PER_DEGREE, yawTowards, type Input } from '../../play/input.ts'
import type { Simulation } from '../../play/simulation.ts'
import type { RecordedGame } from '../evidence/recorded-game.ts'
import { lengthOf } from '../ground/heading.ts'
import { spotsOf, type Spot } from './spots.ts'
import { spotUnder } from './states.ts'

// Real crates in a replay.

/** How far a crate may land from its spot, in metres and degrees: if that can be done, and at the worst. */
const SQUARELY = { gap: 0.03, turn: 2 }
const ROUGHLY = { gap: 0.3, turn: 45 }

export function crateAt(
  { logic, state }: Pick<Simulation, 'logic' | 'state'>,
  spot: Spot,
): Crate | undefined {
  return cratesOf(logic).find((crate) => spotUnder(logic, state, crate) === spot)
}

/** Sets the crate in hand down on the spot, stepping round to face it squarely if need be, and then back. */
export function setDownAt(recorded: RecordedGame, spot: Spot): boolean {
  const { game } = recorded
  const { radius } = game.logic.player
  const start = { ...recorded.feet }
  const walkTo = ({ x, z }: Vec3): boolean => {
    const trail = recorded.rehearse(
      ({ steering, body }) => steering.walkTo(x, z, true) === 'arrived' && body.crossing.length === 0,
    )
    recorded.play(trail ?? [])
    return trail !== undefined
  }
  const lands = (within: typeof SQUARELY): boolean => {
    const look = lookFor(game, spot, within)
    if (look) recorded.order({ type: 'set-down' }, look)
    return look !== undefined
  }
  if (lands(spot.isClear ? { ...SQUARELY, turn: ROUGHLY.turn } : SQUARELY)) return true

  const base = baseNow(game, spot)
  const half = Math.max(spot.crate.box.size[0], spot.crate.box.size[2]) / 2
  const stances = [0, 90, 180, 270]
    .flatMap((side) =>
      [1.5, 3].map((radii) =>
        addScaled(base, directionOf(spot.body.arrival.yaw + side), half + radii * radius),
      ),
    )
    .sort((a, b) => distance(a, start) - distance(b, start))
  const bookmark = recorded.bookmark()
  for (const stance of stances) {
    const corner = add(stance, subtract(start, base))
    if (walkTo(stance) && lands(SQUARELY) && (walkTo(start) || (walkTo(corner) && walkTo(start)))) return true
    recorded.goBack(bookmark)
  }
  return lands(ROUGHLY)
}

/** Where the real crates stand that the search takes to be in nobody's way, and how near the feet can come. */
export function unfeltCrates(game: Simulation): { base: Vec3; room: number }[] {
  const { logic, state, stage } = game
  if (!spotsOf(logic)) return []
  stage.arrange(state)
  return cratesOf(logic).flatMap((crate) => {
    const [width, , depth] = crate.box.size
    const room = lengthOf(width, depth) / 2 + logic.player.radius
    return spotUnder(logic, state, crate)?.isClear
      ? { base: baseOf(crate, motionOn(stage, crate)), room }
      : []
  })
}

function baseNow({ stage }: Simulation, { body }: Spot): Vec3 {
  return transformPoint(motionOn(stage, body), fromTriple(body.arrival.position))
}

function lookFor(
  game: Simulation,
  spot: Spot,
  within: typeof SQUARELY,
): Pick<Input, 'yaw' | 'pitch'> | undefined {
  const { eye, walker, stage } = game
  const crate = carriedIn(game.logic, game.state)
  const base = baseNow(game, spot)
  // The top of a stack may be seen only by its side.
  for (const aim of crate ? [base, add(base, vec3(0, -crate.box.size[1] / 4, 0))] : []) {
    const [x, y, z] = [aim.x - eye.x, aim.y - eye.y, aim.z - eye.z]
    const { yaw, pitch } = quantise({ yaw: yawTowards(x, z), pitch: atan2Degrees(y, lengthOf(x, z)) })
    const landing =
      crate &&
      landingOf(stage, crate, {
        position: toTriple(walker.position),
        yaw: yaw / STEPS_PER_DEGREE,
        pitch: pitch / STEPS_PER_DEGREE,
        crouching: walker.crouching,
        airborne: !walker.grounded,
      })
    if (!landing || landing.refusal || distance(fromTriple(landing.position), base) > within.gap) continue
    const alike = Math.abs(spot.crate.box.size[0] - spot.crate.box.size[2]) < SQUARELY.gap ? 90 : 180
    const turn = Math.abs(landing.yaw - spot.body.arrival.yaw) % alike
    if (Math.min(turn, alike - turn) <= (within.turn * alike) / 90) return { yaw, pitch }
  }
  return undefined
}
