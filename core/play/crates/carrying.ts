import { boxMeetsCapsule } from '../../geometry/box.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { standingCrates } from '../arrangement.ts'
import type { Stance } from '../baked.ts'
import { baseOf, boxOf, carriedIn, crateMotion, crateState, TOUCH, type Crate } from './crate.ts'
import { sendBack, tendCrates, type StagedGame } from './falling.ts'
import { landingOf, REFUSALS, type Bearer } from './landing.ts'
import { thingOfSolid } from './queries.ts'

/** Where the player is looking, or else tells them why not. The stage must be arranged. */
export function trySetDown(game: StagedGame & { player: Bearer }): void {
  const crate = carriedIn(game.logic, game.state)
  if (!crate) return
  const landing = landingOf(game.stage, crate, game.player)
  if (landing.refusal) game.notice(REFUSALS[landing.refusal])
  else setDown(game, crate, landing)
}

/** At a landing that was not refused. */
export function setDown(game: StagedGame, crate: Crate, { position, yaw }: Stance): void {
  const [x, y, z] = position.map((value, axis) => value - crate.box.base[axis])
  Object.assign(crateState(game.state, crate), { x, y, z, turn: yaw - crate.arrival.yaw + 0, carried: false })
  game.emit({ type: 'set-down', object: crate.id })
  tendCrates(game, false)
}

/**
 * Where a player who is sent to a stance arrives: on top of any crates that are in the way. With no room up there,
 * those go back to their starts. The stage must be arranged.
 */
export function arriveAmongCrates(game: StagedGame, to: Stance): Stance {
  const { logic, state, stage } = game
  const { radius, height } = logic.player
  const [x, floor, z] = to.position
  const capsuleAt = (y: number): [Vec3, Vec3, number] => [
    vec3(x, y + radius, z),
    vec3(x, y + height - radius, z),
    radius - TOUCH,
  ]
  const inTheWay = (y: number): Crate[] =>
    standingCrates(logic, state).filter((crate) =>
      boxMeetsCapsule(boxOf(crate, crateMotion(logic, state, crate)), ...capsuleAt(y)),
    )
  const topOf = (crate: Crate): number =>
    baseOf(crate, crateMotion(logic, state, crate)).y + crate.box.size[1]

  const crates = inTheWay(floor)
  if (crates.length === 0) return to
  let y = floor
  for (let met = crates; met.length > 0; met = inTheWay(y)) y = Math.max(...met.map(topOf))
  const [foot] = capsuleAt(floor)
  const [, head, width] = capsuleAt(y)
  const isCrateAlone = ({ object }: { object: number }): boolean =>
    thingOfSolid(stage, object)?.box !== undefined
  if (stage.world.overlapCapsule(foot, head, width).every(isCrateAlone)) return { ...to, position: [x, y, z] }
  for (const crate of crates) sendBack(game, crate)
  stage.arrange(state)
  return to
}
