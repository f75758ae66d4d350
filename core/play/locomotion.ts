import { Region } from '../collision/region.ts'
import { SKIN } from '../collision/tolerances.ts'
import { createWalker, type Walker, type WalkerInput } from '../collision/walker.ts'
import { Point } from '../geometry/point.ts'
import { cosDegrees, sinDegrees } from '../geometry/trig.ts'
import type { Triple } from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import type { Thing } from './baked.ts'
import { FULL_TILT, FULL_TURN, IDLE, STEPS_PER_DEGREE, type Movement } from './input.ts'
import { Ladders } from './ladders.ts'
import { inPosture, topSpeed } from './posture.ts'
import { behaviourOf, traitsOf } from './roles/roles.ts'
import type { Stage } from './stage.ts'
import { TICK } from './ticks.ts'
import { Probe, Zone } from './zone.ts'

/** How a step ended. `fell` is out of the world, and `stuck` is a failed push-out. */
export type Fate = 'free' | 'hazard' | 'fell' | 'stuck'

/** Zones this far from the player are listed as near. More means longer scans; less, more listing. */
const NEAR = 3
/** Places tried along one step at most. Only a player who has fallen for minutes needs more. */
const MOST_SAMPLES = 4096

/** The sine of each yaw, worked out when first wanted. */
const sines = new Float64Array(FULL_TURN).fill(NaN)
const cosines = new Float64Array(FULL_TURN)

interface Probes {
  body: Probe
  legs: Probe
  /** Wide enough to meet a solid that the walker rests against. */
  skin: Probe
}

function probesOf(player: Player, clearance: number): Probes {
  return {
    body: new Probe(player, 'touch'),
    legs: new Probe(player, 'standing'),
    skin: new Probe({ ...player, radius: player.radius + 2 * clearance }, 'touch'),
  }
}

const CROUCHED = { ...IDLE, crouch: true }
const NO_THINGS: readonly Thing[] = []
const start = new Point()
const sample = new Point()
const swept = new Region()

/**
 * The player's body on a stage: input in, a step of the walker, and the zones that it touched. It knows
 * nothing of the puzzle and allocates nothing. Its whole state is the walker's.
 */
export class Locomotion {
  readonly walker: Walker
  /** The first `touchedCount` are the zones met during the last step, in rising order. */
  readonly touched: Int32Array
  touchedCount = 0
  /** Whoever drives it says so while the player carries something, which keeps them off ladders. */
  handsFull = false
  readonly ladders: Ladders

  protected readonly stage: Stage
  private readonly wanted: WalkerInput = { x: 0.5, z: 0.5, jump: false, crouch: false, ladder: undefined }
  private readonly standingProbes: Probes
  private readonly crouchingProbes: Probes
  private readonly hazards: Uint8Array
  /** The solids of things that answer to meeting the player, and the space of each where it was baked. */
  private readonly feelers: { thing: Thing; zone: Zone }[]
  private readonly near: Int32Array
  private nearCount = 0
  private readonly nearRegion = new Region()

  /** `clearance` is the gap that the body keeps from what it rests against. */
  constructor(stage: Stage, clearance = SKIN) {
    const { player, zones, things, solids } = stage.logic
    this.stage = stage
    this.walker = createWalker(stage.world, player)
    this.standingProbes = probesOf(player, clearance)
    this.crouchingProbes = probesOf(inPosture(player, true), clearance)
    this.ladders = new Ladders(stage)
    this.hazards = Uint8Array.from(zones, ({ thing }) =>
      traitsOf(things[thing].role).ends === 'return' ? 1 : 0,
    )
    this.feelers = solids.flatMap(({ thing: number, mesh }) => {
      const thing = things[number]
      return behaviourOf(thing).motion?.feels?.(thing)
        ? { thing, zone: new Zone(stage.baked.meshes[mesh]) }
        : []
    })
    this.touched = new Int32Array(zones.length)
    this.near = new Int32Array(zones.length)
  }

  get grounded(): boolean {
    return this.walker.grounded
  }

  get crouching(): boolean {
    return this.walker.crouching
  }

  /** The speeds up and down of the ladder that the player can use from where they are. */
  get ladder(): WalkerInput['ladder'] {
    if (this.handsFull || this.ladders.all.length === 0) return undefined
    return this.ladders.holdAt(this.walker.position, this.probes.body)
  }

  private get probes(): Probes {
    return this.crouching ? this.crouchingProbes : this.standingProbes
  }

  /** Puts the feet there at rest, out of any overlap, and on the ground if that is just below. */
  place([x, y, z]: Readonly<Triple>, crouch = false): Fate {
    this.walker.teleport(x, y, z)
    return this.step(crouch ? CROUCHED : IDLE)
  }

  step(movement: Readonly<Movement>): Fate {
    const { walker, wanted } = this
    const { forward, right, yaw } = movement
    const { player } = this.stage.logic
    if (sines[yaw] !== sines[yaw]) {
      sines[yaw] = sinDegrees(yaw / STEPS_PER_DEGREE)
      cosines[yaw] = cosDegrees(yaw / STEPS_PER_DEGREE)
    }
    const speed = topSpeed(player, walker, movement.sprint)
    const pace = speed / Math.max(FULL_TILT, Math.sqrt(forward * forward + right * right))
    wanted.x = (right * cosines[yaw] - forward * sines[yaw]) * pace
    wanted.z = (-right * sines[yaw] - forward * cosines[yaw]) * pace
    wanted.jump = movement.jump
    wanted.crouch = movement.crouch === true
    wanted.ladder = this.ladder
    start.copy(walker.position)
    walker.step(wanted, TICK)
    return this.cameFrom(start)
  }

  /** Lists the zones met on the way from there to where the body now is. */
  protected cameFrom(from: Point): Fate {
    const { walker } = this
    start.copy(from)
    this.touchedCount = 0
    if (walker.stuck) return 'stuck'
    if (this.near.length > 0 && this.feelZones()) return 'hazard'
    return walker.position.y < this.stage.logic.outOfWorld ? 'fell' : 'free'
  }

  /** Of the things that answer to meeting the player, those that have moved into them since the last step. */
  thingsMet(): readonly Thing[] {
    if (this.feelers.length === 0) return NO_THINGS
    const { stage } = this
    const { skin } = this.probes
    const met = this.feelers.filter(({ thing: { number }, zone }) => {
      skin.standAt(this.walker.position)
      stage.motions[number]?.toLocal(skin.start)
      stage.motions[number]?.turnToLocal(skin.axis)
      return stage.present[number] === 1 && zone.meets(skin)
    })
    return met.map(({ thing }) => thing)
  }

  /** True if one is a hazard. */
  private feelZones(): boolean {
    const feet = this.walker.position
    const { radius, height } = this.stage.logic.player
    swept.min.x = Math.min(start.x, feet.x) - radius
    swept.min.y = Math.min(start.y, feet.y)
    swept.min.z = Math.min(start.z, feet.z) - radius
    swept.max.x = Math.max(start.x, feet.x) + radius
    swept.max.y = Math.max(start.y, feet.y) + height
    swept.max.z = Math.max(start.z, feet.z) + radius
    if (!this.nearRegion.holds(swept)) this.listNear()

    let hazard = false
    for (let n = 0; n < this.nearCount; n++) {
      const zone = this.near[n]
      if (!this.passedThrough(zone)) continue
      this.touched[this.touchedCount++] = zone
      if (this.hazards[zone] === 1) hazard = true
    }
    return hazard
  }

  private listNear(): void {
    const { zones, motions, logic } = this.stage
    const { min, max } = this.nearRegion
    min.x = swept.min.x - NEAR
    min.y = swept.min.y - NEAR
    min.z = swept.min.z - NEAR
    max.x = swept.max.x + NEAR
    max.y = swept.max.y + NEAR
    max.z = swept.max.z + NEAR
    this.nearCount = 0
    for (let zone = 0; zone < zones.length; zone++) {
      const moves = motions[logic.zones[zone].thing] !== undefined
      if (moves || zones[zone].region.meets(this.nearRegion)) this.near[this.nearCount++] = zone
    }
  }

  /** Tries places along the step no more than a radius apart, so that no volume is too thin for a fast player. */
  private passedThrough(number: number): boolean {
    const { stage, walker } = this
    const { thing, by } = stage.logic.zones[number]
    const zone = stage.zones[number]
    const motion = stage.motions[thing]
    if (stage.present[thing] === 0 || (!motion && !zone.region.meets(swept))) return false
    if (by === 'standing' && !this.grounded) return false

    const { body, legs } = this.probes
    const probe = by === 'touch' ? body : legs
    const feet = walker.position
    const x = start.x - feet.x
    const y = start.y - feet.y
    const z = start.z - feet.z
    const strides = Math.ceil(Math.sqrt(x * x + y * y + z * z) / body.radius)
    const samples = Math.max(1, Math.min(MOST_SAMPLES, strides))
    for (let n = 0; n < samples; n++) {
      sample.x = feet.x + (x * n) / samples
      sample.y = feet.y + (y * n) / samples
      sample.z = feet.z + (z * n) / samples
      probe.standAt(sample)
      motion?.toLocal(probe.start)
      motion?.turnToLocal(probe.axis)
      if (zone.meets(probe)) return true
    }
    return false
  }
}
