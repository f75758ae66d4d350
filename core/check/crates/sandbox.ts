import { boundsMeet } from '../../geometry/bounds.ts'
import { add, addScaled, toTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { isPresent, standingCrates, type Arrangement } from '../../play/arrangement.ts'
import type { BakedLevel, Logic } from '../../play/baked.ts'
import { isBlocked } from '../../play/crates/blocking.ts'
import { setDown } from '../../play/crates/carrying.ts'
import {
  baseOf,
  belongsTo,
  cratesOf,
  crateState,
  isCrate,
  liftCalled,
  type Crate,
} from '../../play/crates/crate.ts'
import { isAnyFalling, startCrates, tendCrates } from '../../play/crates/falling.ts'
import { footingOf } from '../../play/crates/footing.ts'
import { landingUnder } from '../../play/crates/landing.ts'
import { DOWN, grown, motionOn } from '../../play/crates/queries.ts'
import { directionOf } from '../../play/input.ts'
import { Puzzle } from '../../play/puzzle.ts'
import { initialState } from '../../play/initial-state.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import { Stage } from '../../play/stage.ts'
import { ticksIn } from '../../play/ticks.ts'
import { wayToGo } from '../../play/tracks.ts'
import { rangeOf } from '../ground/fixtures.ts'
import { lengthOf } from '../ground/heading.ts'
import { MoveMaker } from '../ground/move-maker.ts'
import { TrialBody } from '../ground/trial-body.ts'
import { boundsOfPlacing, type Placing, type Wedge } from './spots.ts'

const LONGEST_FALL = ticksIn(10)
/** A crate in the way of a slower door or lift is not followed. */
export const LONGEST_TRACK = ticksIn(300)
/** Directions in which the floor round a crate is looked at. */
const AROUND = 16

/** The real level with real crates and no wires, for trying out where they can stand and what they do there. */
export class Sandbox {
  readonly stage: Stage
  readonly logic: Logic
  readonly maker: MoveMaker
  private readonly puzzle: Puzzle

  constructor(baked: BakedLevel) {
    this.stage = new Stage(baked)
    this.logic = baked.logic
    this.puzzle = new Puzzle(this.stage)
    this.maker = new MoveMaker(new TrialBody(this.stage))
  }

  /** Where the crates that are there at the start come to rest. Nothing for one that never does. */
  starts(): Map<Crate, Placing | undefined> {
    const { puzzle, logic, stage } = this
    puzzle.state = initialState(logic)
    stage.arrange(puzzle.state)
    startCrates(puzzle)
    for (let tick = 0; tick < LONGEST_FALL && isAnyFalling(logic, puzzle.state); tick++)
      tendCrates(puzzle, true)
    const crates = cratesOf(logic).filter((crate) => isPresent(logic, puzzle.state, crate))
    const placings = crates.map((crate) =>
      crateState(puzzle.state, crate).fall > 0 ? undefined : this.placingOf(crate),
    )
    this.clear()
    return new Map(crates.map((crate, at) => [crate, placings[at] && this.judged(placings[at])]))
  }

  /** How the crates stand that are at rest in a real game. */
  placingsIn(real: Arrangement): Placing[] {
    const { puzzle, logic, stage } = this
    this.clear(real)
    for (const { number } of cratesOf(logic)) puzzle.state.things[number] = { ...real.things[number] }
    stage.arrange(puzzle.state)
    return standingCrates(logic, puzzle.state).flatMap((crate) =>
      crateState(real, crate).fall > 0 ? [] : this.placingOf(crate),
    )
  }

  /** With no crate and no ladder, and all else as in the arrangement or at the start. */
  clear(like?: Arrangement): void {
    const { puzzle, logic, stage } = this
    const state = (puzzle.state = initialState(logic))
    for (const thing of logic.things)
      state.things[thing.number].absent =
        isCrate(thing) ||
        behaviourOf(thing).climbSpeed !== undefined ||
        (like ?? state).things[thing.number].absent
    state.movers.forEach((mover, track) => (mover.place = (like ?? state).movers[track].place))
    puzzle.events = []
    stage.arrange(state)
  }

  /** Changes how things stand. */
  alter(change: (state: Arrangement) => void): void {
    change(this.puzzle.state)
    this.stage.arrange(this.puzzle.state)
  }

  /** Sets a crate down under that point, if a player beside it could. It stays there. */
  drop(crate: Crate, over: Vec3, yaw: number): Placing | undefined {
    const { puzzle, stage, logic } = this
    const [width, , depth] = crate.box.size
    const away = Math.max(width, depth) / 2 + 1.5 * logic.player.radius
    for (const side of [0, 90, 180, 270]) {
      const position = toTriple(addScaled(over, directionOf(yaw + side), away))
      const landing = landingUnder(stage, crate, { position, yaw, pitch: 0 }, over, yaw)
      if (landing.refusal === 'unseen' || landing.refusal === 'too-far') continue
      if (landing.refusal) return undefined
      puzzle.show(crate, true)
      puzzle.events = []
      setDown(puzzle, crate, landing)
      stage.arrange(puzzle.state)
      if (!puzzle.events.some(({ type }) => type === 'returned')) return this.placingOf(crate)
      this.remove(crate)
      return undefined
    }
    return undefined
  }

  remove(crate: Crate): void {
    this.alter(({ things }) => (things[crate.number].absent = true))
  }

  baseOf(crate: Crate): Vec3 {
    return baseOf(crate, motionOn(this.stage, crate))
  }

  /** With `isClear` worked out: the floor goes round it in one piece, and nothing of the puzzle is near. No crate may be there. */
  judged(placing: Placing): Placing {
    const { logic, stage, maker } = this
    const { radius, stepHeight } = logic.player
    const { crate, x, y, z, rides, plates, bearers } = placing
    const [width, , depth] = crate.box.size
    const around = grown(boundsOfPlacing(placing), 2 * radius)
    const isBusy =
      maker.body.fixtures.some(({ bounds }) => boundsMeet(bounds, around)) ||
      logic.things.some(
        (thing) =>
          !isCrate(thing) && thing.role && thing.handle !== undefined && boundsMeet(thing.bounds, around),
      )
    if (isBusy || rides !== '' || plates.length + bearers.length > 0) return placing

    const [baseX, baseY, baseZ] = crate.box.base
    const knee = add(vec3(baseX, baseY + stepHeight, baseZ), vec3(x, y, z))
    const reach = lengthOf(width, depth) / 2 + 2.2 * radius
    const ways = Array.from({ length: AROUND }, (_, n) => directionOf((360 * n) / AROUND))
    const open = ways.map((way) => !stage.world.raycast(knee, way, reach))
    const hasFloor = ways.every(
      (way, n) => !open[n] || stage.world.raycast(addScaled(knee, way, reach), DOWN, 2 * stepHeight + 0.05),
    )
    const arcs = open.filter((isOpen, n) => isOpen && !open.at(n - 1)).length
    return { ...placing, isClear: hasFloor && arcs <= 1 && 3 * open.filter(Boolean).length >= AROUND }
  }

  /** Where a crate that stands so stops doors and lifts. It leaves the sandbox with that crate alone. */
  wedgesOf(placing: Placing): Wedge[] {
    const { logic, stage } = this
    const { crate, x, y, z, turn, rides } = placing
    const lift = liftCalled(logic, rides)
    const bounds = lift ? rangeOf(logic, lift, boundsOfPlacing(placing)) : boundsOfPlacing(placing)
    const wedges: Wedge[] = []
    this.clear()
    const { state } = this.puzzle
    Object.assign(crateState(state, crate), { x, y, z, turn, rides, absent: false })
    logic.tracks.forEach((path, track) => {
      const mover = logic.things[path.thing]
      const end = path.lap || path.stops[path.stops.length - 1] + 1
      const isNear = logic.solids.some(({ thing }) => {
        const part = logic.things[thing]
        return (
          !isCrate(part) &&
          belongsTo(logic, part, mover) &&
          boundsMeet(rangeOf(logic, part, part.bounds), bounds)
        )
      })
      if (!isNear || end > LONGEST_TRACK) return
      const first = state.movers[track]
      for (let place = 0; place < end; place++) {
        const moves = path.stops.map((_, stop) => ({ stop, place, wait: 0 }))
        for (const heading of [1, -1]) {
          const move = moves.find((one) => Math.sign(wayToGo(path, one)) === heading)
          if (!move) continue
          state.movers[track] = move
          stage.arrange(state)
          if (isBlocked(stage, state, track)) wedges.push({ track, place, heading })
        }
      }
      state.movers[track] = first
    })
    stage.arrange(state)
    return wedges
  }

  private placingOf(crate: Crate): Placing {
    const { x, y, z, turn, rides } = crateState(this.puzzle.state, crate)
    const { plates, supports } = footingOf(this.stage, crate)
    const bearers = supports.flatMap((thing) => (thing && !isCrate(thing) ? thing.number : []))
    return {
      crate,
      x,
      y,
      z,
      turn,
      rides,
      plates: plates.map(({ number }) => number),
      bearers,
      isClear: false,
    }
  }
}
