import { WALKER_STATE_SIZE, type Walker } from '../collision/walker.ts'
import { toTriple, type Triple, type Vec3 } from '../geometry/vec3.ts'
import type { BakedLevel, Logic, Stance, Thing } from './baked.ts'
import { passTick } from './clock.ts'
import { obey, promptFor } from './commands.ts'
import { arriveAmongCrates } from './crates/carrying.ts'
import { carriedIn, isCrate, type Crate } from './crates/crate.ts'
import { landingOf, mayLift, type Bearer, type Landing } from './crates/landing.ts'
import { crossZones, meet, fallOut, insideOnArrival } from './crossing.ts'
import type { MoveCause, PlayEvent } from './events.ts'
import { hashOf } from './hash.ts'
import { initialState } from './initial-state.ts'
import { directionOf, quantiseYaw, STEPS_PER_DEGREE, type Command, type Input } from './input.ts'
import { Locomotion } from './locomotion.ts'
import { inPosture } from './posture.ts'
import type { PuzzleState } from './puzzle-state.ts'
import { Puzzle, type Scripts } from './puzzle.ts'
import { traitsOf } from './roles/roles.ts'
import { loadScripts } from './scripts/load-scripts.ts'
import { eyeOf, Sight } from './sight.ts'
import { Stage } from './stage.ts'
import { loadState, storeState, type StoredState } from './stored-state.ts'

/** The whole state of a game. It survives JSON. */
export interface Snapshot {
  tick: number
  /** The walker's saved state. */
  body: number[]
  /** As an input has them. */
  yaw: number
  pitch: number
  /** The zones that the player is in, in rising order. */
  inside: number[]
  /** Where they last stood free on static ground. */
  lastFree: Triple | null
  puzzle: StoredState
}

/** How the player comes into a level. */
interface Entrance {
  tick: number
  /** Wires and scripts then hear of the start. */
  isFirst: boolean
  /** With none, it is where a fall would return them to. */
  stance?: Stance
  crouching?: boolean
  /** The zones that they have entered already. */
  inside?: number[]
}

/** Builds the stage and loads the scripts. The game has begun at the spawn, or at `start`. */
export async function createSimulation(baked: BakedLevel, start?: Stance): Promise<Simulation> {
  return new Simulation(new Stage(baked), await loadScripts(baked.logic), start)
}

/** A game in progress: a body and a puzzle, a tick at a time. The same inputs always give the same bits. */
export class Simulation {
  readonly logic: Logic
  readonly stage: Stage
  readonly puzzle: Puzzle
  readonly locomotion: Locomotion
  readonly sight: Sight
  tick = 0
  /** Of the last input or the last journey, as an input has them. */
  yaw = 0
  pitch = 0
  private inside: number[] = []
  private lastFree: Triple | null = null

  constructor(stage: Stage, scripts?: Scripts, start?: Stance, locomotion = new Locomotion(stage)) {
    this.logic = stage.logic
    this.stage = stage
    this.puzzle = new Puzzle(stage, scripts)
    this.locomotion = locomotion
    this.sight = new Sight(stage)
    this.restart(start)
  }

  get walker(): Walker {
    return this.locomotion.walker
  }

  get state(): Readonly<PuzzleState> {
    return this.puzzle.state
  }

  /** Those that the player is in, in rising order. */
  get zones(): readonly number[] {
    return this.inside
  }

  get eye(): Vec3 {
    return eyeOf(inPosture(this.logic.player, this.locomotion.crouching), this.walker.position)
  }

  /** Its events come with the first tick, or from `takeEvents`. */
  restart(start?: Stance, state = initialState(this.logic)): void {
    this.enter(state, { tick: 0, isFirst: true, stance: start })
  }

  /** Comes into the level in this state, and gives where the player was put. */
  enter(state: PuzzleState, { tick, isFirst, stance, crouching, inside = [] }: Entrance): Stance {
    const { puzzle } = this
    this.tick = tick
    this.inside = inside
    this.lastFree = null
    puzzle.events = []
    puzzle.journey = undefined
    puzzle.state = state
    const entrance = stance ?? puzzle.returnPoint
    puzzle.player = { ...entrance, pitch: 0 }
    if (isFirst) puzzle.start(state)
    this.stage.arrange(state)
    const to = isFirst || stance ? entrance : arriveAmongCrates(puzzle, entrance)
    this.put(to, 'entrance', crouching)
    this.makeJourney()
    return to
  }

  /** Plays one tick, and gives what happened in it. Time stands still after a win, and while a dialogue is open. */
  step(input: Readonly<Input>): PlayEvent[] {
    const { puzzle } = this
    this.tick++
    if (puzzle.state.won) return this.takeEvents()
    this.yaw = input.yaw
    this.pitch = input.pitch
    puzzle.player = this.bearer()
    if (input.command && this.canReach(input.command)) obey(puzzle, input.command)
    if (!puzzle.state.won && puzzle.state.dialogue < 0 && !puzzle.journey) {
      passTick(puzzle)
      this.stage.arrange(puzzle.state, true)
      if (!puzzle.journey) this.walk(input)
    }
    this.makeJourney()
    // What was shown or hidden after the walk, too, is on the stage between ticks.
    this.stage.arrange(puzzle.state, true)
    return this.takeEvents()
  }

  takeEvents(): PlayEvent[] {
    return this.puzzle.events.splice(0)
  }

  /** What the player is pointing at and could use. */
  target(): Thing | undefined {
    return this.sight.target(
      this.eye,
      this.aim(),
      (thing) =>
        !traitsOf(thing.role).passive && promptFor(this.puzzle, thing) !== undefined && this.feetAllow(thing),
    )
  }

  /** The crate in the player's hands, and where it would land if they set it down now. */
  carried(): { crate: Crate; landing: Landing } | undefined {
    const crate = carriedIn(this.logic, this.state)
    return crate && { crate, landing: landingOf(this.stage, crate, this.bearer()) }
  }

  snapshot(): Snapshot {
    const body = new Float64Array(WALKER_STATE_SIZE)
    this.walker.saveState(body)
    const { tick, yaw, pitch, lastFree } = this
    // Adding zero drops the sign of a negative zero, as JSON would.
    return {
      tick,
      body: Array.from(body, (value) => value + 0),
      yaw,
      pitch,
      inside: this.inside.slice(),
      lastFree,
      puzzle: storeState(this.puzzle.state),
    }
  }

  restore({ tick, body, yaw, pitch, inside, lastFree, puzzle }: Snapshot): void {
    Object.assign(this, { tick, yaw, pitch, inside: inside.slice(), lastFree })
    this.puzzle.state = loadState(this.logic, puzzle)
    this.puzzle.events = []
    this.puzzle.journey = undefined
    this.stage.arrange(this.puzzle.state)
    this.walker.restoreState(Float64Array.from(body))
    this.noteHands()
  }

  hash(): string {
    return hashOf(this.snapshot())
  }

  private aim(): Vec3 {
    return directionOf(this.yaw / STEPS_PER_DEGREE, this.pitch / STEPS_PER_DEGREE)
  }

  private bearer(): Bearer {
    const { grounded, crouching } = this.locomotion
    const [yaw, pitch] = [this.yaw / STEPS_PER_DEGREE, this.pitch / STEPS_PER_DEGREE]
    return { position: toTriple(this.walker.position), yaw, pitch, crouching, airborne: !grounded }
  }

  private canReach(command: Command): boolean {
    if (!('object' in command)) return true
    const thing = this.puzzle.find(command.object)
    if (!thing || !this.feetAllow(thing)) return false
    return (
      this.sight.distanceAlong(this.eye, this.aim(), thing) < Infinity ||
      this.sight.aimAt(this.eye, thing) !== undefined
    )
  }

  private feetAllow(thing: Thing): boolean {
    return !isCrate(thing) || mayLift(this.stage, thing, this.bearer())
  }

  private noteHands(): void {
    this.locomotion.handsFull = carriedIn(this.logic, this.state) !== undefined
  }

  private walk(input: Readonly<Input>): void {
    const { puzzle, walker } = this
    for (const thing of this.locomotion.thingsMet()) {
      meet(puzzle, thing)
      this.stage.arrange(puzzle.state, true)
    }
    this.noteHands()
    const fate = this.locomotion.step(input)
    if (fate === 'stuck') return this.recover()
    if (walker.grounded && !walker.onSolid && fate === 'free') this.lastFree = toTriple(walker.position)
    puzzle.player = this.bearer()
    const before = this.inside
    crossZones(puzzle, before, (this.inside = this.touchedZones()))
    if (fate === 'fell') fallOut(puzzle)
  }

  private touchedZones(): number[] {
    const { touched, touchedCount } = this.locomotion
    const zones: number[] = []
    for (let n = 0; n < touchedCount; n++) zones.push(touched[n])
    return zones
  }

  private recover(): void {
    const { lastFree, puzzle, walker } = this
    const yaw = this.yaw / STEPS_PER_DEGREE
    const places = [lastFree && { position: lastFree, yaw }, puzzle.state.safePoint]
    const to = places.find((place) => place && walker.fits(...place.position)) ?? this.logic.spawn
    puzzle.journey = { cause: 'stuck', to: to ?? puzzle.returnPoint }
  }

  private makeJourney(): void {
    const { journey, state } = this.puzzle
    this.puzzle.journey = undefined
    if (!journey || state.won) return
    this.stage.arrange(state)
    const to = arriveAmongCrates(this.puzzle, journey.to)
    this.puzzle.emit({ type: 'moved', ...journey, to, from: toTriple(this.walker.position) })
    this.put(to, journey.cause)
  }

  private put({ position, yaw }: Stance, cause: MoveCause | 'entrance', crouching = false): void {
    this.noteHands()
    this.locomotion.place(position, crouching)
    this.yaw = quantiseYaw(yaw)
    this.pitch = 0
    this.inside = insideOnArrival(this.logic, this.inside, this.touchedZones(), cause)
  }
}
