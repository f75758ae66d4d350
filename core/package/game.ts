import { toMatrix } from '../geometry/transform.ts'
import { lerp, vec3, type Vec3 } from '../geometry/vec3.ts'
import type { VariableValue } from '../level/schema/logic.ts'
import type { Item } from '../play/baked.ts'
import type { Campaign } from '../play/campaign/campaign.ts'
import { REFUSALS } from '../play/crates/landing.ts'
import type { PlayEvent } from '../play/events.ts'
import { quantise, STEPS_PER_DEGREE, type Command } from '../play/input.ts'
import type { Simulation } from '../play/simulation.ts'
import { statusOf } from '../play/status.ts'
import { TICK } from '../play/ticks.ts'
import { motionAtLanding, motionInHand, placementsOf } from '../play/view.ts'
import type { Manifest } from './manifest.ts'
import { formatSave, parseSave } from './saved-game.ts'

/** After a longer pause than this, in seconds, the game goes on from where it was. */
const LONGEST_FRAME = 0.25
/** So that sixty frames of a sixtieth make sixty ticks, whatever the rounding. */
const SLACK = 1e-9

/** What the player is doing. All that is left out is at rest, and the facing stays as it was. */
export interface Controls {
  /** From -1 to 1. */
  forward?: number
  right?: number
  /** Degrees about Y, anticlockwise from above. At 0 the player faces -Z. */
  yaw?: number
  /** Degrees above level. */
  pitch?: number
  jump?: boolean
  /** Each while held, and only if the level's player can. */
  crouch?: boolean
  sprint?: boolean
  command?: Command
}

/** An object that can move, vanish or light up. */
export interface ObjectState {
  /** As in the `extras` of its node in `level.glb`. */
  id: string
  /** A 4 × 4 matrix in column order. It takes the node, in world space, from where the file has it to where it is. */
  motion: number[]
  visible: boolean
  /** Whether its light shines and its sound plays. */
  lit: boolean
}

/** The crate in the player's hands. Each matrix is as a `motion` is. Meanwhile its object is not `visible`. */
export interface Carried {
  object: string
  /** Draws it small, before the eye. */
  inHand: number[]
  /** Where a `set-down` command would put it, for a ghost. */
  landing: number[]
  /** Why it cannot be set down there, in words for the player. */
  refusal: string | undefined
}

export interface Game {
  /** Lets this much time pass, in as many ticks as are due. No jump or command is lost in a frame with none. */
  update(seconds: number, controls?: Controls): PlayEvent[]
  /** Plays exactly one tick, a sixtieth of a second. The same controls always give the same game. */
  step(controls?: Controls): PlayEvent[]
  restart(): void
  /** The whole state of the game, as JSON text. */
  save(): string
  /**
   * Throws, and changes nothing, unless the text is a saved game of this game. If that has been updated since, an
   * `unkept` event with the next tick says what was lost.
   */
  restore(saved: string): void

  /** The place in the package's `levels` of the one that the player is in. All below is of that level. */
  readonly level: number
  readonly tick: number
  /** Of the feet, after the last tick. */
  readonly position: Vec3
  /** For the camera. After `update`, it lies between the last two ticks. */
  readonly eye: Vec3
  /** In degrees. A teleport, a fall or a restore turns the player, so begin each frame's look from these. */
  readonly yaw: number
  readonly pitch: number
  readonly grounded: boolean
  readonly crouching: boolean
  /** What the player is pointing at and could use. */
  readonly target: { object: string; prompt: string } | undefined
  readonly carried: Carried | undefined
  readonly inventory: Item[]
  readonly variables: Map<string, VariableValue>
  readonly objective: string
  /** Time stands still until a `choose` command answers it. */
  readonly dialogue:
    { speaker: string; text: string; choices: { choice: number; text: string }[] } | undefined
  readonly won: boolean
  /** Parents come before their children. */
  readonly objects: ObjectState[]
}

export class RunningGame implements Game {
  yaw = 0
  pitch = 0
  readonly #campaign: Campaign
  readonly #manifest: Manifest
  #lastEye = vec3()
  /** Seconds that have passed and not been played. Absent while the game is stepped by hand. */
  #owed: number | undefined
  #waiting: { jump: boolean; commands: Command[] } = { jump: false, commands: [] }

  /** Every level must be loaded. */
  constructor(campaign: Campaign, manifest: Manifest) {
    this.#campaign = campaign
    this.#manifest = manifest
    this.#begin()
  }

  update(seconds: number, { jump = false, command, ...held }: Controls = {}): PlayEvent[] {
    const waiting = this.#waiting
    waiting.jump ||= jump
    if (command) waiting.commands.push(command)
    this.#face(held)
    const events: PlayEvent[] = []
    let owed = (this.#owed ?? 0) + (seconds > 0 ? Math.min(seconds, LONGEST_FRAME) : 0)
    for (; owed >= TICK - SLACK; owed -= TICK) {
      const { forward, right, crouch, sprint } = held
      events.push(
        ...this.#play({
          forward,
          right,
          crouch,
          sprint,
          jump: jump || waiting.jump,
          command: waiting.commands.shift(),
        }),
      )
      waiting.jump = false
    }
    this.#owed = owed
    return events
  }

  step(controls: Controls = {}): PlayEvent[] {
    return this.#play(controls)
  }

  restart(): void {
    this.#campaign.restart()
    this.#begin()
  }

  save(): string {
    const { logic, locomotion } = this.#simulation
    const progress = {
      ...this.#campaign.snapshot(),
      logic,
      snapshot: this.#simulation.snapshot(),
      footing: locomotion,
    }
    return formatSave(this.#manifest, progress)
  }

  restore(saved: string): void {
    const save = parseSave(saved, this.#manifest)
    this.#campaign.restore(save.snapshotFor(this.#campaign.logicOf(save.level)))
    this.#begin()
  }

  get level(): number {
    return this.#campaign.level
  }

  get tick(): number {
    return this.#simulation.tick
  }

  get position(): Vec3 {
    const { x, y, z } = this.#simulation.walker.position
    return { x, y, z }
  }

  get eye(): Vec3 {
    const { eye } = this.#simulation
    return this.#owed === undefined ? eye : lerp(this.#lastEye, eye, Math.max(0, this.#owed / TICK))
  }

  get grounded(): boolean {
    return this.#simulation.walker.grounded
  }

  get crouching(): boolean {
    return this.#simulation.locomotion.crouching
  }

  get target(): Game['target'] {
    return statusOf(this.#simulation).target
  }

  get carried(): Carried | undefined {
    const carried = this.#simulation.carried()
    if (!carried) return undefined
    const { crate, landing } = carried
    return {
      object: crate.id,
      inHand: toMatrix(motionInHand(crate, this)),
      landing: toMatrix(motionAtLanding(crate, landing)),
      refusal: landing.refusal && REFUSALS[landing.refusal],
    }
  }

  get inventory(): Item[] {
    const { state, logic } = this.#simulation
    return state.inventory.map((id) => ({
      id,
      name: id,
      description: '',
      ...logic.items.find((item) => item.id === id),
    }))
  }

  get variables(): Map<string, VariableValue> {
    const { state, logic } = this.#simulation
    return new Map(logic.variables.map(({ id }, number) => [id, state.variables[number]]))
  }

  get objective(): string {
    return this.#simulation.state.objective
  }

  get dialogue(): Game['dialogue'] {
    return statusOf(this.#simulation).dialogue
  }

  get won(): boolean {
    return this.#simulation.state.won
  }

  get objects(): ObjectState[] {
    const { state, logic } = this.#simulation
    return placementsOf(logic, state).map(({ motion, shown, lit }, thing) => ({
      id: logic.things[thing].id,
      motion: toMatrix(motion),
      visible: shown,
      lit,
    }))
  }

  get #simulation(): Simulation {
    return this.#campaign.simulation
  }

  #play(controls: Controls): PlayEvent[] {
    this.#face(controls)
    this.#lastEye = this.#simulation.eye
    this.#owed = undefined
    const events = this.#campaign.step(quantise({ ...controls, yaw: this.yaw, pitch: this.pitch }))
    if (events.some(({ type }) => type === 'moved' || type === 'level')) this.#arrive()
    return events
  }

  #face({ yaw = this.yaw, pitch = this.pitch }: Controls): void {
    if (Number.isFinite(yaw)) this.yaw = yaw
    if (Number.isFinite(pitch)) this.pitch = Math.max(-90, Math.min(90, pitch))
  }

  #begin(): void {
    this.#owed = undefined
    this.#waiting = { jump: false, commands: [] }
    this.#arrive()
  }

  /** The player was put somewhere, and the view must not glide there. */
  #arrive(): void {
    const { eye, yaw, pitch } = this.#simulation
    this.#lastEye = eye
    this.yaw = yaw / STEPS_PER_DEGREE
    this.pitch = pitch / STEPS_PER_DEGREE
  }
}
