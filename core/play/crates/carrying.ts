import type { Stance } from '../baked.ts'
import { carriedIn, crateState, type Crate } from './crate.ts'
import { tendCrates, type StagedGame } from './falling.ts'
import { landingOf, REFUSALS, type Bearer } from './landing.ts'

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
