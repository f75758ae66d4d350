import type { Arrangement } from '../../core/play/arrangement.ts'
import type { Animated, Logic, Thing } from '../../core/play/baked.ts'
import type { PlayEvent } from '../../core/play/events.ts'
import { ticksIn } from '../../core/play/ticks.ts'
import type { Layer } from '../scene/rig.ts'

/** What plays clips. Objects go by their placed ids. */
export interface AnimatedScene {
  /** Nothing if the object has no such clip. */
  clipSeconds: (id: string, clip: string | undefined) => number | undefined
  animate: (id: string, layers: Layer[]) => void
}

/** In seconds: how long a clip takes to win over the loop, and to give way to it again. */
const BLEND = 0.15

/** A clip that plays once. It is `running` until it has reached its end. */
interface Shot {
  clip: string
  time: number
  seconds: number
  running: boolean
}

interface Playing extends Animated {
  thing?: Thing
  /** From 0 while off to 1 while on. */
  progress?: number
  /** What wires and scripts have begun, the latest last. */
  played: { clip: string; loop: boolean; since: number }[]
}

/** Decides which clips show, and at what times. It goes by the game's ticks, so it stops when the game does. */
export class Animator {
  readonly #scene: AnimatedScene
  readonly #logic: Logic
  readonly #objects = new Map<string, Playing>()
  #seconds: number | undefined

  constructor(scene: AnimatedScene, logic: Logic) {
    this.#scene = scene
    this.#logic = logic
    const things = new Map(
      logic.things.flatMap((thing) => thing.objects.map((at) => [logic.objectIds[at], thing])),
    )
    for (const animated of logic.animations ?? [])
      this.#objects.set(animated.object, { ...animated, thing: things.get(animated.object), played: [] })
  }

  /** Whether a clip shows this object opening or turning on, so that it is not to be swung as well. */
  showsMotionOf(id: string): boolean {
    const on = this.#objects.get(id)?.on
    return on !== undefined && this.#scene.clipSeconds(id, on) !== undefined
  }

  hear(event: PlayEvent, tick: number): void {
    const object = event.type === 'animate' && this.#objects.get(event.object)
    if (!object) return
    const { clip, loop } = event
    const others = object.played.filter((earlier) => earlier.clip !== clip && !earlier.loop)
    object.played = clip === undefined ? [] : [...others, { clip, loop, since: tick / ticksIn(1) }]
  }

  /** `tick` may have a fraction. Gives whether a later tick would look different. */
  show(tick: number, arrangement: Arrangement): boolean {
    const now = tick / ticksIn(1)
    const passed = Math.max(0, now - (this.#seconds ?? now))
    this.#seconds = now
    let isChanging = false
    for (const object of this.#objects.values()) {
      const secondsOf = (clip?: string): number | undefined => this.#scene.clipSeconds(object.object, clip)
      const loops: Layer[] = []
      const shots = this.#switching(object, arrangement, passed)
      for (const { clip, loop, since } of [{ clip: object.loop, loop: true, since: 0 }, ...object.played]) {
        const seconds = secondsOf(clip)
        if (clip === undefined || seconds === undefined) continue
        const time = Math.max(0, now - since) * object.speed
        if (loop)
          loops.push({ clip, time: time % seconds || 0, weight: since > 0 ? Math.min(1, time / BLEND) : 1 })
        else shots.push({ clip, seconds, time: Math.min(time, seconds), running: time < seconds })
      }
      isChanging ||= loops.length > 0 || shots.some(({ running }) => running)
      this.#scene.animate(object.object, layersOf(shots, loops))
    }
    return isChanging
  }

  /** Puts everything at rest. */
  stop(): void {
    for (const id of this.#objects.keys()) this.#scene.animate(id, [])
  }

  /** A door's clip keeps step with its collider. Anything else takes as long as its clip. */
  #switching(object: Playing, { things, movers }: Arrangement, passed: number): Shot[] {
    const { thing } = object
    const isOn = thing && things[thing.number].on
    if (!thing || typeof isOn !== 'boolean') return []
    const hasOff = this.#scene.clipSeconds(object.object, object.off) !== undefined
    const clip = !isOn && hasOff ? object.off : object.on
    const seconds = this.#scene.clipSeconds(object.object, clip)
    const step = (passed * object.speed) / (seconds || 1e-9)
    const moved = (object.progress ?? Number(isOn)) + (isOn ? step : -step)
    const progress =
      thing.track === undefined
        ? Math.max(0, Math.min(1, moved))
        : movers[thing.track].place / Math.max(1, ...this.#logic.tracks[thing.track].stops)
    object.progress = progress
    if (clip === undefined || seconds === undefined) return []
    const time = seconds * (!isOn && hasOff ? 1 - progress : progress)
    return [{ clip, seconds, time, running: progress !== Number(isOn) }]
  }
}

/** A clip that is running overrules the loop. One that has ended holds whatever the loop does not move. */
function layersOf(shots: Shot[], loops: Layer[]): Layer[] {
  const held = shots.map(({ clip, time }) => ({ clip, time, weight: 1 }))
  const running = shots
    .filter((shot) => shot.running)
    .map(({ clip, time, seconds }) => ({
      clip,
      time,
      weight: Math.min(1, time / BLEND, (seconds - time) / BLEND),
    }))
  return [...held, ...loops, ...running]
}
