import { boxMeetsBox } from '../../geometry/box.ts'
import { vec3, type Vec3 } from '../../geometry/vec3.ts'
import { isPresent, standingCrates, type Arrangement } from '../arrangement.ts'
import type { Logic, Thing } from '../baked.ts'
import type { Game } from '../roles/behaviour.ts'
import { behaviourOf, traitsOf } from '../roles/roles.ts'
import type { Stage } from '../stage.ts'
import { TICK } from '../ticks.ts'
import {
  AT_START,
  baseOf,
  boxOf,
  carriedIn,
  crateMotion,
  cratesOf,
  crateState,
  isCrate,
  liftCalled,
  shiftOf,
  TOUCH,
  type Crate,
} from './crate.ts'
import { footingOf, freeFall } from './footing.ts'
import { meetsHazard, motionOn } from './queries.ts'

// What crates do by themselves. Each of these leaves its signals for the caller to answer.

export type StagedGame = Game & { readonly stage: Stage }

/** As the level begins. A crate that starts on a lift goes back to its place on that lift. */
export function startCrates(game: StagedGame): void {
  tendCrates(game, false)
  for (const crate of cratesOf(game.logic))
    crateState(game.state, crate).home = crateState(game.state, crate).rides
}

/** Has each crate ride what bears it, hold its plates, or go back if it is lost. If a tick passes, those that nothing bears fall. */
export function tendCrates(game: StagedGame, tickPasses: boolean): void {
  const { logic, state, stage } = game
  if (cratesOf(logic).length === 0) return
  const carried = carriedIn(logic, state)
  if (carried && !isPresent(logic, state, carried)) sendBack(game, carried)
  stage.arrange(state, true)
  const crates = standingCrates(logic, state)
  // The lowest first, so that each finds the one below it where that has got to.
  const heightOf = (crate: Crate): number => baseOf(crate, motionOn(stage, crate)).y
  for (const crate of crates.sort((a, b) => heightOf(a) - heightOf(b))) tend(game, crate, tickPasses)

  const held = crates.flatMap((crate) =>
    crateState(state, crate).fall > 0 ? [] : footingOf(stage, crate).plates,
  )
  for (const thing of logic.things)
    behaviourOf(thing).bear?.(game, thing, state.things[thing.number], held.includes(thing))
}

export function isAnyFalling(logic: Logic, state: Arrangement): boolean {
  return standingCrates(logic, state).some((crate) => crateState(state, crate).fall > 0)
}

/** The player has met a hazard or left the world, and so has whatever they carry. */
export function loseCarried(game: Game): void {
  const carried = carriedIn(game.logic, game.state)
  if (carried) sendBack(game, carried)
}

function tend(game: StagedGame, crate: Crate, tickPasses: boolean): void {
  const { logic, state, stage } = game
  const own = crateState(state, crate)
  const { supports, isLost } = footingOf(stage, crate)
  const isAtStart = own.x === 0 && own.z === 0 && own.y >= 0 && own.rides === own.home
  if (isLost && !isAtStart) sendBack(game, crate)
  else if (supports.length > 0) {
    const [first, ...others] = supports.map((support) => liftOf(game, support))
    own.fall = 0
    return ride(game, crate, others.every((other) => other === first) ? first : undefined)
  } else {
    ride(game, crate, undefined)
    own.fall ||= 1
    if (!tickPasses) return
    const drop = freeFall(stage, crate, logic.player.gravity * (own.fall++ - 0.5) * TICK * TICK)
    const motion = motionOn(stage, crate)
    const isOut = baseOf(crate, motion).y - drop < logic.outOfWorld
    if (isOut || meetsHazard(stage, boxOf(crate, motion, TOUCH, TOUCH - drop))) sendBack(game, crate)
    else own.y -= drop
  }
  stage.arrange(state, true)
}

/** The lift that a crate on this rides. One on a door does not go with the door. */
function liftOf(game: Game, support: Thing | undefined): Thing | undefined {
  const { logic, state } = game
  if (!support) return undefined
  if (isCrate(support)) return liftCalled(logic, crateState(state, support).rides)
  if (traitsOf(support.role).carries) return shiftOf(logic, state, support) && support
  return support.parent === undefined ? undefined : liftOf(game, logic.things[support.parent])
}

/** It stays where it is. */
function ride({ logic, state }: Game, crate: Crate, lift: Thing | undefined): void {
  const own = crateState(state, crate)
  if (own.rides === (lift?.id ?? '')) return
  const shift = (of: Thing | undefined): Vec3 => (of && shiftOf(logic, state, of)) ?? vec3()
  const [from, to] = [shift(liftCalled(logic, own.rides)), shift(lift)]
  own.x += from.x - to.x
  own.y += from.y - to.y
  own.z += from.z - to.z
  own.rides = lift?.id ?? ''
}

/** To its start or, if other crates have taken that, on top of them. */
export function sendBack(game: Game, crate: Crate): void {
  const { logic, state } = game
  const own = crateState(state, crate)
  Object.assign(own, AT_START, { rides: own.home, carried: false })
  const others = standingCrates(logic, state)
    .filter((other) => other !== crate)
    .map((other) => boxOf(other, crateMotion(logic, state, other)))
    .sort((a, b) => a.transform.origin.y - b.transform.origin.y)
  for (const other of others) {
    const box = boxOf(crate, crateMotion(logic, state, crate), TOUCH)
    if (boxMeetsBox(box, other)) own.y += other.transform.origin.y + other.max[1] - box.transform.origin.y
  }
  game.emit({ type: 'returned', object: crate.id })
}
