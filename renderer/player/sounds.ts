import { centreOf } from '../../core/geometry/bounds.ts'
import { transformPoint } from '../../core/geometry/transform.ts'
import { distance, dot, fromTriple, normalize, subtract, type Vec3 } from '../../core/geometry/vec3.ts'
import type { Logic, Thing } from '../../core/play/baked.ts'
import type { PlayEvent } from '../../core/play/events.ts'
import { directionOf } from '../../core/play/input.ts'
import type { Placement } from '../../core/play/view.ts'

/** A sound played at an object fades to nothing this far from it, in metres. */
const EVENT_RANGE = 30
const MOST_VOICES = 32
/** The game's own small sounds, as notes in hertz. */
const CUES: Partial<Record<PlayEvent['type'], number[]>> = {
  gained: [660, 880],
  notice: [196],
  won: [523, 659, 784, 1047],
}
const NOTE_SECONDS = 0.11

interface Voice {
  source: AudioBufferSourceNode
  gain: GainNode
  pan: StereoPannerNode
  volume: number
  range: number
  /** The id of the thing that it comes from. */
  at?: string
  loops: boolean
}

export interface SoundHost {
  /** The bytes of a sound, by its path in the project. */
  load: (source: string) => Promise<ArrayBuffer>
  /** From 0 to 1. */
  volume: () => number
  failed: (source: string) => void
}

/** Sounds on events, and those placed in the level. Nothing is set up until there is one to play. */
export class Sounds {
  readonly #host: SoundHost
  readonly #buffers = new Map<string, Promise<AudioBuffer | undefined>>()
  readonly #voices = new Set<Voice>()
  #things = new Map<string, Thing>()
  #context: AudioContext | undefined

  constructor(host: SoundHost) {
    this.#host = host
  }

  /** In another level, the same path may be another sound. */
  forget(): void {
    this.#buffers.clear()
  }

  setLevel({ things }: Logic): void {
    this.#things = new Map(things.map((thing) => [thing.id, thing]))
    for (const voice of this.#voices) if (voice.loops) this.#silence(voice)
    for (const { id, sound } of things) if (sound) this.#play(sound.source, { ...sound, at: id, loops: true })
  }

  hear(event: PlayEvent): void {
    if (event.type === 'sound')
      this.#play(event.source, { volume: 1, range: EVENT_RANGE, at: event.at, loops: false })
    else if (this.#host.volume() > 0)
      CUES[event.type]?.forEach((hertz, note) => this.#chime(hertz, note * NOTE_SECONDS))
  }

  /** Sets each voice for where the listener is now. */
  listenFrom(ear: Vec3, yaw: number, placements: Placement[], muted: boolean): void {
    const context = this.#context
    if (!context) return
    // A browser keeps a page silent until it has been clicked or typed in.
    if (context.state === 'suspended' && navigator.userActivation.hasBeenActive) void context.resume()
    for (const { gain, pan, volume, range, at, loops } of this.#voices) {
      const thing = this.#things.get(at ?? '')
      const placement = thing && placements.at(thing.number)
      const place =
        thing && placement ? transformPoint(placement.motion, fromTriple(centreOf(thing.bounds))) : ear
      const nearness = Math.max(0, 1 - distance(place, ear) / range)
      const silent = muted || (loops && !placement?.lit)
      gain.gain.setTargetAtTime(
        silent ? 0 : this.#host.volume() * volume * nearness * nearness,
        context.currentTime,
        0.01,
      )
      pan.pan.value = 0.8 * dot(normalize(subtract(place, ear)), directionOf(yaw - 90))
    }
  }

  close(): void {
    this.#voices.clear()
    void this.#context?.close()
  }

  #audio(): AudioContext {
    return (this.#context ??= new AudioContext())
  }

  #play(path: string, how: Pick<Voice, 'volume' | 'range' | 'at' | 'loops'>): void {
    if (!how.loops && [...this.#voices].filter(({ loops }) => !loops).length >= MOST_VOICES) return
    const context = this.#audio()
    const source = new AudioBufferSourceNode(context, { loop: how.loops })
    const voice = {
      ...how,
      source,
      gain: new GainNode(context, { gain: 0 }),
      pan: new StereoPannerNode(context),
    }
    this.#voices.add(voice)
    void this.#bufferOf(path).then((buffer) => {
      if (!buffer || !this.#voices.has(voice)) return this.#silence(voice)
      source.buffer = buffer
      source.connect(voice.gain).connect(voice.pan).connect(context.destination)
      source.onended = () => this.#silence(voice)
      source.start()
    })
  }

  #silence(voice: Voice): void {
    this.#voices.delete(voice)
    voice.pan.disconnect()
  }

  #bufferOf(path: string): Promise<AudioBuffer | undefined> {
    const buffer =
      this.#buffers.get(path) ??
      this.#host
        .load(path)
        .then((bytes) => this.#audio().decodeAudioData(bytes))
        .catch(() => void (this.#context?.state !== 'closed' && this.#host.failed(path)))
    this.#buffers.set(path, buffer)
    return buffer
  }

  #chime(frequency: number, delay: number): void {
    const context = this.#audio()
    const start = context.currentTime + delay
    const tone = new OscillatorNode(context, { frequency, type: 'triangle' })
    const envelope = new GainNode(context, { gain: 0 })
    envelope.gain
      .setValueAtTime(0.08 * this.#host.volume(), start)
      .setTargetAtTime(0, start, NOTE_SECONDS / 2)
    tone.connect(envelope).connect(context.destination)
    tone.start(start)
    tone.stop(start + 4 * NOTE_SECONDS)
  }
}
