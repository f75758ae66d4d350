import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { Logic } from '../../../../core/play/baked.ts'
import type { MoveCause } from '../../../../core/play/events.ts'
import type { ContactView } from '../../../../core/play/inspection.ts'
import type { Replay } from '../../../../core/play/replay.ts'
import type { Frame } from '../../../player/protocol.ts'
import type { Origin } from './origin.ts'

/** Something on the way that the trail and the timeline point out. */
export interface Mark {
  kind: MoveCause | 'won' | 'left'
  tick: number
  position: Triple
}

/** One walk or, in a game, one stay in a level, tick by tick. It only grows, so a view of it need draw only what is new. */
export class Recording {
  logic: Logic
  readonly origin: Origin | undefined
  /** In a game, ticks count from the start of the walk, which may have been in another level. */
  firstTick = 0
  /** By tick. Ticks in which nothing changed share a frame, so its own `tick` may be an earlier one. */
  readonly frames: Frame[] = []
  readonly marks: Mark[] = []
  /** Each triangle once for each side that was touched. */
  readonly touched: ContactView[] = []
  /** Pairs of points. A teleport or a return leaves a gap. */
  readonly trail: { from: Triple; to: Triple; inAir: boolean }[] = []
  /** What the designer has been told on the way. */
  readonly warnings = new Set<string>()
  /** Set when the walk has ended. */
  result: { replay: Replay; hash: string } | undefined
  /** The level or its scripts changed on the way, so the replay may go otherwise. */
  reloaded = false
  /** It has been made one of the level's solutions. */
  isKept = false
  readonly #known = new Set<string>()

  constructor(logic: Logic, origin: Origin | undefined) {
    this.origin = origin
    this.logic = logic
  }

  get lastTick(): number {
    return this.frames.length - 1
  }

  has(tick: number): boolean {
    return this.firstTick <= tick && tick <= this.lastTick
  }

  /** Its last tick led to another level. */
  markLeaving(): void {
    this.marks.push({ kind: 'left', tick: this.lastTick, position: this.frames[this.lastTick].feet })
  }

  add(frame: Frame): void {
    const { tick, feet, events, ground, inspection } = frame
    const last = this.frames.at(-1)
    if (!last) this.firstTick = tick
    this.frames[tick] = last && isRepeat(last, frame) ? last : frame
    for (const event of events) {
      if (event.type === 'moved') this.marks.push({ kind: event.cause, tick, position: event.from })
      if (event.type === 'won') this.marks.push({ kind: 'won', tick, position: feet })
    }
    const to = events.find((event) => event.type === 'moved')?.from ?? feet
    if (last && !isSamePoint(last.feet, to))
      this.trail.push({ from: last.feet, to, inAir: ground === 'none' || last.ground === 'none' })
    for (const contact of inspection?.contacts ?? []) {
      // By place, since a reloaded level numbers its triangles afresh.
      const key = `${contact.face} ${contact.restCorners ? `${contact.object} ${contact.triangle}` : contact.corners.join()}`
      if (this.#known.size < this.#known.add(key).size) this.touched.push(contact)
    }
  }
}

function isSamePoint(a: Triple, b: Triple): boolean {
  return a.every((value, axis) => value === b[axis])
}

function isRepeat(last: Frame, frame: Frame): boolean {
  return (
    last.events.length + frame.events.length === 0 &&
    last.arrangement === frame.arrangement &&
    last.yaw === frame.yaw &&
    last.crouching === frame.crouching &&
    isSamePoint(last.feet, frame.feet) &&
    JSON.stringify(last.inspection) === JSON.stringify(frame.inspection)
  )
}
