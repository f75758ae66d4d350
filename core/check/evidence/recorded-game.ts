import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { atan2Degrees } from '../../geometry/trig.ts'
import type { Vec3 } from '../../geometry/vec3.ts'

import type { MoveCause } from '../../play/events.ts'
import { IDLE, quantise, yawTowards, type Command, type Input, type Movement } from '../../play/input.ts'
import { inPosture } from '../../play/posture.ts'
import { madeOn, Recorder, type Replay } from '../../play/replay.ts'
import { eyeOf } from '../../play/sight.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { ticksIn } from '../../play/ticks.ts'
import { wayToGo } from '../../play/tracks.ts'
import type { Budget } from '../budget.ts'
import { crateAt, setDownAt } from '../crates/handling.ts'
import { spotsOf } from '../crates/spots.ts'
import { isWedged } from '../crates/states.ts'
import { lengthOf } from '../ground/heading.ts'
import { MANNER } from '../ground/move.ts'
import type { MoveMaker } from '../ground/move-maker.ts'
import type { Cause } from '../puzzle/causes.ts'

/** Nothing is waited for longer than this. */
const PATIENCE = ticksIn(3700)
/** The same where only a lift that goes round, or a timer that starts itself, keeps things moving. */
const SHORT_PATIENCE = ticksIn(300)

export interface Bookmark {
  snapshot: Snapshot
  inputs: number
  journeys: number
}

/** The real game, with every input recorded. A move is rehearsed without the puzzle, and its inputs are then played. */
export class RecordedGame {
  readonly game: Simulation
  /** Each time that the player was put elsewhere. */
  readonly journeys: MoveCause[] = []
  /** Called after each tick. */
  onTick: (() => void) | undefined
  /** Whether the player chose to crouch in the last tick. They stay down while they wait, in case of what is overhead. */
  crouches = false
  private readonly inputs: Input[] = []
  /** What a dialogue cut short. */
  private unplayed: Movement[] = []
  private readonly maker: MoveMaker
  private readonly budget: Budget
  private readonly body = new Float64Array(WALKER_STATE_SIZE)

  constructor(game: Simulation, maker: MoveMaker, budget: Budget, from?: Snapshot) {
    this.game = game
    this.maker = maker
    this.budget = budget
    if (from) game.restore(from)
    else game.restart()
    game.takeEvents()
  }

  get feet(): Vec3 {
    return this.game.walker.position
  }

  get isHeld(): boolean {
    return this.game.state.won || this.game.state.dialogue >= 0
  }

  get isSpent(): boolean {
    return this.budget.isSpent
  }

  /** Whether anything will change if the player does nothing. */
  get isBusy(): boolean {
    const { logic, state, walker } = this.game
    const moves = state.movers.some(
      (mover, track) =>
        mover.wait > 0 || (wayToGo(logic.tracks[track], mover) !== 0 && !isWedged(logic, state, track)),
    )
    return moves || state.timers.length > 0 || !walker.grounded
  }

  /** Gives the inputs of what `act` does from where the player is, or nothing if it says that it failed. */
  rehearse(act: (maker: MoveMaker) => boolean): Movement[] | undefined {
    const { game, maker } = this
    const { body } = maker
    // The rehearsal must not be carried by motion that the player has already felt.
    game.stage.arrange(game.state)
    game.walker.saveState(this.body)
    body.begin(this.body, 0, game.zones)
    if (this.crouches) body.setManner(MANNER.crouching)
    const trail: Movement[] = (body.trail = [])
    const done = act(maker)
    body.trail = undefined
    this.budget.spent += body.ticks
    return done ? trail.slice(0, body.ticks) : undefined
  }

  /** It stops at a journey, a win or a dialogue, and after a tick for which `isDone`. */
  play(movements: Movement[], isDone?: () => boolean): void {
    const journeys = this.journeys.length
    for (const [at, movement] of movements.entries()) {
      if (this.game.state.dialogue >= 0) this.unplayed = movements.slice(at)
      if (this.isHeld || this.journeys.length > journeys) return
      this.tick({ ...movement, pitch: 0 })
      if (isDone?.()) return
    }
  }

  order(command: Command, look?: Pick<Input, 'yaw' | 'pitch'>): void {
    const first = this.unplayed.at(0)
    const rest = this.unplayed.splice(0).slice(1)
    this.tick({ ...IDLE, yaw: this.game.yaw, crouch: this.crouches, ...look, ...first, command })
    if (this.game.state.dialogue >= 0 && first) this.unplayed = [first, ...rest]
    else this.play(rest)
  }

  /** Looks at the thing, as soon as it is in reach and sight, and gives the command. */
  use({ command, thing, times }: Pick<Cause, 'command' | 'thing' | 'times'>, jump: boolean): boolean {
    if (!command || !thing) return false
    const { game } = this
    const spot = spotsOf(game.logic)?.byThing.get(thing)
    if (spot) {
      this.waitUntil(() => game.walker.grounded)
      if (thing === spot.berth) return setDownAt(this, spot)
      const crate = crateAt(game, spot)
      return this.use({ command: crate && { type: 'use', object: crate.id }, thing: crate, times }, false)
    }
    if (jump) this.idle(true)
    const look = (): Vec3 | undefined => game.sight.aimAt(game.eye, thing)
    const lowEye = eyeOf(inPosture(game.logic.player, true), this.feet)
    if (!jump && !look() && (this.crouches || game.sight.aimAt(lowEye, thing))) {
      this.crouches = !this.crouches
      this.idle()
    }
    const aim = this.waitUntil(() => look() !== undefined) && look()
    if (!aim) return false
    const { yaw, pitch } = quantise({
      yaw: yawTowards(aim.x, aim.z),
      pitch: atan2Degrees(aim.y, lengthOf(aim.x, aim.z)),
    })
    for (let n = 0; n < times; n++) this.order(command, { yaw, pitch })
    return true
  }

  idle(jump = false): void {
    this.tick({ ...IDLE, yaw: this.game.yaw, jump, crouch: this.crouches })
  }

  /** False if that is too long to wait. */
  idleUntil(tick: number): boolean {
    if (tick > this.game.tick + PATIENCE) return false
    while (this.game.tick < tick && !this.isHeld && !this.isSpent) this.idle()
    return true
  }

  /** False if it never came to pass. */
  waitUntil(holds: () => boolean, most = PATIENCE): boolean {
    const { timers } = this.game.state
    const patience = Math.min(most, PATIENCE, SHORT_PATIENCE + (timers.at(-1)?.ticks ?? 0))
    for (let tick = 0; !holds(); tick++) {
      if (tick > patience || this.isHeld || !this.isBusy || this.isSpent) return false
      this.idle()
    }
    return true
  }

  bookmark(): Bookmark {
    return { snapshot: this.game.snapshot(), inputs: this.inputs.length, journeys: this.journeys.length }
  }

  goBack({ snapshot, inputs, journeys }: Bookmark): void {
    this.game.restore(snapshot)
    this.inputs.length = inputs
    this.journeys.length = journeys
    this.unplayed = []
    this.crouches = this.inputs.at(-1)?.crouch === true
  }

  replay(): Replay {
    const recorder = new Recorder()
    for (const input of this.inputs) recorder.add(input)
    return madeOn(this.game.logic, recorder.replay())
  }

  tick(input: Input): void {
    this.budget.spent++
    this.inputs.push(input)
    this.crouches = input.crouch === true
    for (const event of this.game.step(input)) if (event.type === 'moved') this.journeys.push(event.cause)
    this.onTick?.()
  }
}
