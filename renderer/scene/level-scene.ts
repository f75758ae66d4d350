import {
  Color,
  Matrix4,
  NeutralToneMapping,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
  type WebGLRendererParameters,
} from 'three'
import { Batches, type Piece, type Slot } from './batches.ts'
import { Daylight } from './daylight.ts'
import { Ghost, type GhostPose } from './ghost.ts'
import { Lamps, type Lamp } from './lamps.ts'

/** What is drawn of one object, in its own space. */
export interface Actor {
  pieces: Piece[]
  /** Each shines along -Z of its matrix. */
  lamps: (Omit<Lamp, 'position' | 'direction'> & { matrix: Matrix4 })[]
}

export interface ActorPose {
  matrix: Matrix4
  shown: boolean
  lit: boolean
  tint?: Color
}

const UNTINTED = new Color(1, 1, 1)
/** In metres. */
const [NEAREST, FARTHEST] = [0.05, 20_000]

export function createRenderer(parameters?: WebGLRendererParameters): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: true, ...parameters })
  renderer.toneMapping = NeutralToneMapping
  return renderer
}

/** A page gets few contexts. All that was put on the graphics card goes with this one. */
export function closeRenderer(renderer: WebGLRenderer): void {
  renderer.dispose()
  renderer.forceContextLoss()
}

export function createEyeCamera(): PerspectiveCamera {
  return new PerspectiveCamera(65, 1, NEAREST, FARTHEST)
}

/** How a level looks: its sky, lamps and posed actors. The editor and the player differ only in where the actors come from. */
export class LevelScene extends Scene {
  readonly #daylight = new Daylight()
  readonly #lamps = new Lamps()
  readonly #batches = new Batches()
  readonly #ghost = new Ghost()
  readonly #slots = new Map<Actor, Slot[]>()
  readonly #lit = new Map<Actor, Lamp[]>()

  constructor() {
    super()
    this.add(this.#daylight, this.#lamps, this.#batches, this.#ghost)
  }

  showGhost(pose: GhostPose | undefined): void {
    this.#ghost.pose(pose)
  }

  /** Adds an actor, or poses it anew. */
  put(actor: Actor, { matrix, shown, lit, tint = UNTINTED }: ActorPose): void {
    // New before old, so that a batch of one is not torn down and made again each time its actor moves.
    const slots = shown ? actor.pieces.map((piece) => this.#batches.put(piece, matrix, tint)) : []
    this.take(actor)
    this.#slots.set(actor, slots)
    const lamps = actor.lamps.map(({ matrix: own, ...lamp }): Lamp => {
      const posed = new Matrix4().multiplyMatrices(matrix, own)
      return {
        ...lamp,
        intensity: shown && lit ? lamp.intensity : 0,
        position: new Vector3().setFromMatrixPosition(posed),
        direction: new Vector3(0, 0, -1).transformDirection(posed),
      }
    })
    if (lamps.length > 0) this.#lit.set(actor, lamps)
  }

  take(actor: Actor): void {
    for (const slot of this.#slots.get(actor) ?? []) this.#batches.take(slot)
    this.#slots.delete(actor)
    this.#lit.delete(actor)
  }

  /** Call it before each frame. Without an eye, no lamp shines. */
  light(lighting: { daylight: number; sky: string }, eye: Vector3 | undefined): void {
    this.#daylight.setLighting(lighting)
    this.#lamps.shine(eye ? [...this.#lit.values()].flat() : [], eye ?? new Vector3())
  }
}
