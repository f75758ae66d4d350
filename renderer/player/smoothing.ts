import { fromTriple, lerp, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Logic } from '../../core/play/baked.ts'
import type { Arrangement } from '../../core/play/arrangement.ts'
import { inPosture } from '../../core/play/posture.ts'
import { eyeHeightOf } from '../../core/play/sight.ts'
import type { Frame } from './protocol.ts'

const KEPT_FRAMES = 32
/** The eye catches up with a stair or a crouch in about this many seconds. */
const STEP_EASE = 0.07

/** The game as it is drawn, between two ticks. */
export interface Moment {
  /** It may have a fraction. */
  tick: number
  feet: Vec3
  crouching: boolean
  /** To add to the eye's height, so that it glides over steps, and in and out of a crouch. */
  ease: number
  arrangement: Arrangement
  /** A later moment would look different. */
  changing: boolean
}

/** Keeps the latest frames, and gives the moments between them. */
export class Smoother {
  #frames: Frame[] = []
  #last: { y: number; eye: number; settled: boolean; journeys: number } | undefined
  #journeys = 0
  #stepEase = 0
  #crouchEase = 0

  get latest(): Frame | undefined {
    return this.#frames.at(-1)
  }

  /** Gives whether it may look different from the last. */
  add(frame: Frame): boolean {
    const { latest } = this
    // Nothing is drawn on the way to a teleport, a restart or another level.
    const isPutElsewhere = frame.events.some(({ type }) => type === 'moved' || type === 'level')
    if (frame.tick !== (latest?.tick ?? NaN) + 1 || isPutElsewhere) {
      this.#frames = []
      this.#journeys++
    }
    if (this.#frames.push(frame) > KEPT_FRAMES) this.#frames.shift()
    return !latest || this.#frames.length === 1 || frame.events.length > 0 || !looksSame(latest, frame)
  }

  /** `tick` may have a fraction, and is held within the frames that there are. `seconds` is the time since the last call. */
  momentAt(logic: Logic, tick: number, seconds: number): Moment | undefined {
    const frames = this.#frames
    if (frames.length === 0) return undefined
    const place = Math.max(0, Math.min(frames.length - 1, tick - frames[0].tick))
    const [from, to] = [frames[Math.floor(place)], frames[Math.ceil(place)]]
    const feet = lerp(fromTriple(from.feet), fromTriple(to.feet), place % 1)

    const settled = from.ground === 'static' && to.ground === 'static'
    const last = this.#last
    const { stepHeight } = logic.player
    const climbed = settled && last?.settled ? feet.y - last.y : 0
    const { crouching } = to
    const eye = eyeHeightOf(inPosture(logic.player, crouching))
    const goesOn = last?.journeys === this.#journeys
    const fading = Math.exp(-seconds / STEP_EASE)
    this.#stepEase = goesOn
      ? Math.max(-stepHeight, Math.min(stepHeight, this.#stepEase - climbed)) * fading
      : 0
    this.#crouchEase = goesOn ? (this.#crouchEase + last.eye - eye) * fading : 0
    const ease = this.#stepEase + this.#crouchEase
    this.#last = { y: feet.y, eye, settled, journeys: this.#journeys }
    const changing =
      Math.abs(ease) > 1e-4 || frames.slice(Math.ceil(place)).some((frame) => !looksSame(from, frame))
    return {
      tick: frames[0].tick + place,
      feet,
      crouching,
      ease,
      arrangement: between(from.arrangement, to.arrangement, place % 1),
      changing,
    }
  }
}

function looksSame(a: Frame, b: Frame): boolean {
  return (
    a.arrangement === b.arrangement &&
    a.yaw === b.yaw &&
    a.pitch === b.pitch &&
    a.crouching === b.crouching &&
    a.feet.every((value, axis) => value === b.feet[axis]) &&
    a.inspection?.contacts.length === b.inspection?.contacts.length &&
    a.inspection?.impact?.seconds === b.inspection?.impact?.seconds
  )
}

function between(from: Arrangement, to: Arrangement, share: number): Arrangement {
  if (from === to) return to
  const movers = to.movers.map((mover, number) => {
    const start = from.movers[number].place
    // A lift that comes round to stop 0 is there at once.
    return Math.abs(mover.place - start) > 1
      ? mover
      : { ...mover, place: start + (mover.place - start) * share }
  })
  return { things: to.things, movers }
}
