import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import type { Vec3 } from '../../geometry/vec3.ts'
import type { MoveCause } from '../../play/events.ts'
import { IDLE, type Command, type Input, type Movement } from '../../play/input.ts'
import { Recorder, type Replay } from '../../play/replay.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { ticksIn } from '../../play/ticks.ts'
import { wayToGo } from '../../play/tracks.ts'
import { ZONE } from '../explore/fixtures.ts'
import type { Mover } from '../explore/mover.ts'

/** Nothing is waited for longer than this. */
const PATIENCE = ticksIn(3700)
/** The same where only a lift that goes round, or a timer that starts itself, keeps things moving. */
const SHORT_PATIENCE = ticksIn(300)

export interface Bookmark {
  snapshot: Snapshot
  inputs: number
  journeys: number
}

/** The real game, with every input recorded. A move is rehearsed by the scout, and its inputs are then played. */
export class Cockpit {
  readonly game: Simulation
  /** Each time that the player was put elsewhere. */
  readonly journeys: MoveCause[] = []
  private readonly inputs: Input[] = []
  /** What a dialogue cut short. */
  private unplayed: Movement[] = []
  private readonly mover: Mover
  private readonly zoneKinds: Uint8Array
  private readonly body = new Float64Array(WALKER_STATE_SIZE)

  constructor(game: Simulation, mover: Mover, zoneKinds: Uint8Array) {
    this.game = game
    this.mover = mover
    this.zoneKinds = zoneKinds
    game.restart()
    game.takeEvents()
  }

  get feet(): Vec3 {
    return this.game.walker.position
  }

  get isHeld(): boolean {
    return this.game.state.won || this.game.state.dialogue >= 0
  }

  get isMoving(): boolean {
    const { logic, state } = this.game
    return logic.tracks.some((track, number) => wayToGo(track, state.movers[number]) !== 0)
  }

  /** Whether anything will change if the player does nothing. */
  get isBusy(): boolean {
    const { movers, timers } = this.game.state
    return (
      this.isMoving || timers.length > 0 || movers.some(({ wait }) => wait > 0) || !this.game.walker.grounded
    )
  }

  /** Gives the inputs of what the scout does from where the player is, or nothing if `act` says that it failed. */
  rehearse(act: (mover: Mover) => boolean): Movement[] | undefined {
    const { game, mover, body } = this
    const { scout } = mover
    // The scout must not be carried by motion that the player has already felt.
    game.stage.arrange(game.state)
    game.walker.saveState(body)
    scout.begin(
      body,
      0,
      game.snapshot().inside.filter((zone) => this.zoneKinds[zone] !== ZONE.ignored),
    )
    const trail: Movement[] = (scout.trail = [])
    const done = act(mover)
    scout.trail = undefined
    return done ? trail.slice(0, scout.ticks) : undefined
  }

  /** It stops at a journey, a win or a dialogue. */
  play(movements: Movement[]): void {
    const journeys = this.journeys.length
    for (const [at, movement] of movements.entries()) {
      if (this.game.state.dialogue >= 0) this.unplayed = movements.slice(at)
      if (this.isHeld || this.journeys.length > journeys) return
      this.tick({ ...movement, pitch: 0 })
    }
  }

  order(command: Command, look?: Pick<Input, 'yaw' | 'pitch'>): void {
    const first = this.unplayed.at(0)
    const rest = this.unplayed.splice(0).slice(1)
    this.tick({ ...IDLE, yaw: this.game.yaw, ...look, ...first, command })
    if (this.game.state.dialogue >= 0 && first) this.unplayed = [first, ...rest]
    else this.play(rest)
  }

  idle(jump = false): void {
    this.tick({ ...IDLE, yaw: this.game.yaw, jump })
  }

  /** False if it never came to pass. */
  waitUntil(holds: () => boolean): boolean {
    const { timers } = this.game.state
    const patience = Math.min(PATIENCE, SHORT_PATIENCE + (timers.at(-1)?.ticks ?? 0))
    for (let tick = 0; !holds(); tick++) {
      if (tick > patience || this.isHeld || !this.isBusy) return false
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
  }

  replay(): Replay {
    const recorder = new Recorder()
    for (const input of this.inputs) recorder.add(input)
    return recorder.replay()
  }

  private tick(input: Input): void {
    this.inputs.push(input)
    for (const event of this.game.step(input)) if (event.type === 'moved') this.journeys.push(event.cause)
  }
}
