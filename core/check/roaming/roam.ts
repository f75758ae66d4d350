import { centreOf } from '../../geometry/bounds.ts'
import { transformPoint } from '../../geometry/transform.ts'
import { distance, fromTriple, toTriple, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { motionOf } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { commandsAnywhere, commandsOn } from '../../play/commands.ts'
import { cratesOf, crateState } from '../../play/crates/crate.ts'
import {
  FULL_TILT,
  FULL_TURN,
  MOST_PITCH,
  IDLE,
  quantiseYaw,
  yawTowards,
  type Input,
} from '../../play/input.ts'
import { nextRandom } from '../../play/puzzle-state.ts'
import { inputsOf, Recorder, type Replay } from '../../play/replay.ts'
import type { Simulation, Snapshot } from '../../play/simulation.ts'
import { ticksIn } from '../../play/ticks.ts'
import type { Origin } from '../evidence/origins.ts'

// Random play on the real simulation, after Go-Explore. It shares nothing with the search's model, and so can catch what that lacks.

/** Inputs from the spawn, the last first. */
interface Trail {
  before: Trail | undefined
  input: Input
  ticks: number
}

/** One moment that play has come to, kept for its coarse place and puzzle state. */
export interface Cell {
  /** Of a playtest in a game. Random play always starts from the level's `home`. */
  origin?: Origin
  snapshot: Snapshot
  trail: Trail | undefined
  /** The one that play went on from. */
  from: Cell | undefined
  tries: number
}

export interface Roamed {
  cells: Cell[]
  /** Each with where the player last stood, and who did it if it was not random play. */
  falls: { trail: Trail; at: Triple; by?: string; origin?: Origin }[]
  win: { trail: Trail; from: Cell } | undefined
}

/** The side of a cell, in the player's radii. */
const CELL = 5
const MOST_CELLS = 20_000
const MOST_FALLS = 64
/** Of cells picked at random, the least tried is played on from. */
const RIVALS = 4
const MOST_LEGS = 5
/** Things this many radii away are headed for. */
const SIGHT = 40
/** A replay that seeds the play is looked at this often, in ticks. */
const SEED_EVERY = 20
/** A variable tells cells apart by this many of its values. */
const MOST_VALUES = 6
/** Directions in which a player who is put in mid-air steers as they fall, and for how long at most. */
const DROP_HEADINGS = 16
const LONGEST_DROP = ticksIn(10)

export function replayOf(trail: Trail | undefined): Replay {
  const runs: Trail[] = []
  for (let at = trail; at; at = at.before) runs.push(at)
  const recorder = new Recorder()
  for (const { input, ticks } of runs.reverse()) recorder.add(input, ticks)
  return recorder.replay()
}

/** Plays for this many ticks, from the spawn and from along the seeds. With `near`, it plays on only from where that holds. */
export function roam(
  game: Simulation,
  ticks: number,
  seeds: Replay[],
  near?: (feet: Vec3) => boolean,
): Roamed {
  const player = new RandomPlayer(game, near)
  for (const seed of [undefined, ...seeds]) player.follow(seed)
  while (player.ticks < ticks && player.playOn());
  return player.roamed
}

class RandomPlayer {
  readonly roamed: Roamed = { cells: [], falls: [], win: undefined }
  ticks = 0
  private readonly game: Simulation
  private readonly isNear: (feet: Vec3) => boolean
  private readonly dice = { seed: 1 }
  private readonly keys = new Set<string>()
  private readonly starts: Cell[] = []
  /** The search lets a player who is put somewhere fall straight down, so each such moment is steered from. */
  private readonly drops: Cell[] = []
  private readonly values: unknown[][]
  /** What is worth heading for. */
  private readonly sights: Thing[]
  private cell: Cell | undefined
  private trail: Trail | undefined
  private stood: Triple = [0, 0, 0]

  constructor(game: Simulation, isNear: (feet: Vec3) => boolean = () => true) {
    const { things, zones, variables } = game.logic
    const zoned = new Set(zones.map(({ thing }) => thing))
    this.game = game
    this.isNear = isNear
    this.values = variables.map(() => [])
    this.sights = things.filter(
      ({ number, track, role, handle }) =>
        zoned.has(number) || track !== undefined || (role && handle !== undefined),
    )
  }

  follow(replay: Replay | undefined): void {
    const { game } = this
    game.restart()
    game.takeEvents()
    this.cell = this.trail = undefined
    this.keep()
    this.noteDrop()
    for (const input of replay ? inputsOf(replay) : []) {
      const events = game.step(input)
      this.trail = { before: this.trail, input, ticks: 1 }
      if (game.state.won) break
      if (events.some(({ type }) => type === 'moved')) this.noteDrop()
      if (game.tick % SEED_EVERY === 0 || input.command) this.keep()
    }
  }

  /** False if there is nowhere to play on from. */
  playOn(): boolean {
    const { starts } = this
    for (const drop of this.drops.splice(0)) this.steerFrom(drop)
    if (starts.length === 0) return false
    const rivals = Array.from({ length: RIVALS }, () => this.pick(starts))
    const cell = rivals.reduce((a, b) => (b.tries < a.tries ? b : a))
    cell.tries++
    this.goBackTo(cell)
    for (let legs = 1 + this.below(MOST_LEGS); legs > 0 && this.playLeg(); legs--) this.keep()
    return true
  }

  private goBackTo(cell: Cell): void {
    this.game.restore(cell.snapshot)
    this.cell = cell
    this.trail = cell.trail
    this.stood = toTriple(this.game.walker.position)
  }

  private noteDrop(): void {
    const { game, keys, trail } = this
    const { position, grounded } = game.walker
    const key = `drop ${toTriple(position).map(Math.round).join()}`
    if (!grounded && this.isNear(position) && keys.size < keys.add(key).size)
      this.drops.push({ snapshot: game.snapshot(), trail: trail && { ...trail }, from: this.cell, tries: 0 })
  }

  private steerFrom(drop: Cell): void {
    const sprint = Boolean(this.game.logic.player.sprintSpeed)
    for (let n = 0; n < DROP_HEADINGS; n++) {
      this.goBackTo(drop)
      this.cell = drop.from
      const input = { ...IDLE, yaw: (n * FULL_TURN) / DROP_HEADINGS, forward: FULL_TILT, sprint }
      if (this.hold(input, LONGEST_DROP, false, true)) this.keep()
    }
  }

  /** False if the game was won, or the player fell out. */
  private playLeg(): boolean {
    const { game } = this
    const { puzzle, walker } = game
    const roll = this.random()
    const anywhere = commandsAnywhere(puzzle)
    if (puzzle.state.dialogue >= 0 || (anywhere.length > 0 && roll < 0.05))
      return this.hold({ ...IDLE, command: this.pick(anywhere) }, 1)
    if (game.stage.isCarrying && this.random() < 0.25) {
      const pitch = -this.below(MOST_PITCH * 0.7)
      return this.hold({ ...IDLE, yaw: game.yaw, pitch: pitch + 0, command: { type: 'set-down' } }, 1)
    }
    const around = this.sights.filter(
      (thing) => distance(this.middleOf(thing), walker.position) < SIGHT * game.logic.player.radius,
    )
    const commands =
      roll < 0.3
        ? around.flatMap((thing) => (game.sight.aimAt(game.eye, thing) ? commandsOn(puzzle, thing) : []))
        : []
    if (commands.length > 0) return this.hold({ ...IDLE, yaw: game.yaw, command: this.pick(commands) }, 1)
    const isBusy = puzzle.state.timers.length > 0 || walker.onSolid
    if (roll > (isBusy ? 0.75 : 0.93))
      return this.hold({ ...IDLE, yaw: game.yaw }, 10 + this.below(isBusy ? 150 : 50))

    const aim = around.length > 0 && this.random() < 0.4 ? this.middleOf(this.pick(around)) : undefined
    const yaw = aim
      ? quantiseYaw(
          yawTowards(aim.x - walker.position.x, aim.z - walker.position.z) + 20 * (this.random() - 0.5),
        )
      : this.below(FULL_TURN)
    const { crouchHeight, sprintSpeed } = game.logic.player
    const crouch = Boolean(crouchHeight) && this.random() < 0.25
    const sprint = Boolean(sprintSpeed) && this.random() < 0.6
    const input = { ...IDLE, yaw, forward: FULL_TILT, crouch, sprint }
    const jumps = this.random() < 0.3
    if (
      !this.hold({ ...input, jump: jumps }, 1) ||
      !this.hold(input, 4 + this.below(jumps ? 20 : 70), !jumps)
    )
      return false
    // In the air, the stick goes any way.
    for (let turns = 0; !walker.grounded && turns < 12; turns++) {
      const turn = this.random() < (walker.climbing ? 0.8 : 0.4) ? 0 : this.below(FULL_TURN)
      if (
        !this.hold(
          { ...input, yaw: (game.yaw + turn) % FULL_TURN, jump: walker.climbing && turn > 0 },
          6 + this.below(40),
          false,
          true,
        )
      )
        return false
    }
    return true
  }

  private hold(input: Input, most: number, untilAloft = false, untilLanded = false): boolean {
    const { game, roamed } = this
    const { walker } = game
    const trail = (this.trail = { before: this.trail, input, ticks: 0 })
    while (trail.ticks < most && (trail.ticks === 0 || game.state.dialogue < 0)) {
      const events = game.step(input)
      trail.ticks++
      this.ticks++
      if (game.state.won && this.cell) roamed.win ??= { trail, from: this.cell }
      const fell = events.some((event) => event.type === 'moved' && event.cause === 'fell')
      if (fell && roamed.falls.length < MOST_FALLS) roamed.falls.push({ trail, at: this.stood })
      if (fell || game.state.won) return false
      if (events.some(({ type }) => type === 'moved')) this.noteDrop()
      if (walker.grounded)
        [this.stood[0], this.stood[1], this.stood[2]] = [
          walker.position.x,
          walker.position.y,
          walker.position.z,
        ]
      if (walker.grounded ? untilLanded : untilAloft) break
    }
    return true
  }

  private keep(): void {
    const { game, roamed, values } = this
    const { position, grounded } = game.walker
    const { things, movers, inventory, variables, timers, dialogue } = game.state
    if ((!grounded && game.tick > 0) || roamed.cells.length >= MOST_CELLS) return
    const side = CELL * game.logic.player.radius
    let key = `${Math.floor(position.x / side)} ${Math.floor(position.y / side + 0.37)} ${Math.floor(position.z / side)} ${dialogue} `
    for (const { absent, on } of things) key += absent ? 2 : on ? 1 : 0
    for (const crate of cratesOf(game.logic)) {
      const { x, y, z, carried } = crateState(game.state, crate)
      key += carried ? ' held' : ` ${[x, 2 * y, z].map((value) => Math.round(value / (2 * side))).join()}`
    }
    movers.forEach(
      ({ stop, place }, track) =>
        (key += place === game.logic.tracks[track].stops[stop] ? ` ${stop}` : ` ${stop}-${place >> 6}`),
    )
    variables.forEach((value, at) => {
      if (!values[at].includes(value) && values[at].length < MOST_VALUES) values[at].push(value)
      key += ` ${values[at].indexOf(value)}`
    })
    key += `${inventory.join()} ${timers
      .slice(0, 3)
      .map(({ fires, ticks }) => `${fires} ${Math.min(8, ticks >> 7)}`)
      .join()}`
    if (this.keys.size === this.keys.add(key).size) return
    const cell = (this.cell = { snapshot: game.snapshot(), trail: this.trail, from: this.cell, tries: 0 })
    roamed.cells.push(cell)
    if (this.isNear(position)) this.starts.push(cell)
  }

  private middleOf(thing: Thing): Vec3 {
    const { logic, state, stage } = this.game
    const middle = fromTriple(centreOf(thing.bounds))
    return stage.motions[thing.number] ? transformPoint(motionOf(logic, state, thing), middle) : middle
  }

  private random(): number {
    return nextRandom(this.dice)
  }

  private below(count: number): number {
    return Math.floor(this.random() * count)
  }

  private pick<T>(list: T[]): T {
    return list[this.below(list.length)]
  }
}
