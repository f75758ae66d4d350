import { Color, Matrix4, PerspectiveCamera, Scene, Vector3 } from 'three'
import { StudioLight } from './ambient.ts'
import { Batches, type Piece, type Slot } from './batches.ts'
import { Ghost, type GhostPose } from './ghost.ts'
import type { Lamp, LampSource } from './lamps.ts'
import { receiveLight } from './light-shader.ts'
import { Casters } from './shadows/casters.ts'

/** What is drawn of one object, in its own space. */
export interface Actor {
  pieces: Piece[]
  lamps: LampSource[]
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
/** A piece on a later layer than this is an aid to the designer, and no part of the level's picture. */
const LAST_GAME_LAYER = 1

export function createEyeCamera(): PerspectiveCamera {
  return new PerspectiveCamera(65, 1, NEAREST, FARTHEST)
}

/**
 * A level's lamps and posed actors. The editor and the player differ only in where the actors come from.
 * Whatever is added to it as a child is an overlay, which is drawn afterwards in its own colours.
 */
export class LevelScene extends Scene {
  /** What the player sees. It is not a child. */
  readonly surfaces = new Batches()
  readonly casters = new Casters()
  readonly #aids = new Batches()
  readonly #ghost = new Ghost()
  readonly #slots = new Map<Actor, [Batches, Slot][]>()
  readonly #lit = new Map<Actor, Lamp[]>()

  constructor() {
    super()
    this.add(new StudioLight(), this.#aids, this.#ghost)
  }

  /** Those that are on. */
  get lamps(): Lamp[] {
    return [...this.#lit.values()].flat()
  }

  showGhost(pose: GhostPose | undefined): void {
    this.#ghost.pose(pose)
  }

  /** Adds an actor, or poses it anew. */
  put(actor: Actor, { matrix, shown, lit, tint = UNTINTED }: ActorPose): void {
    const pieces = shown ? actor.pieces : []
    const seen = pieces.filter(isSeen)
    for (const { material } of seen) receiveLight(material)
    // New before old, so that a batch of one is not torn down and made again each time its actor moves.
    const slots = pieces.map((piece): [Batches, Slot] => {
      const batches = isSeen(piece) ? this.surfaces : this.#aids
      return [batches, batches.put(piece, matrix, tint)]
    })
    this.#release(actor)
    this.#slots.set(actor, slots)
    this.casters.put(actor, seen, matrix)
    const lamps = shown && lit ? actor.lamps.filter(({ intensity }) => intensity > 0) : []
    if (lamps.length > 0)
      this.#lit.set(
        actor,
        lamps.map((source) => posedLamp(source, actor, matrix)),
      )
  }

  take(actor: Actor): void {
    this.#release(actor)
    this.casters.take(actor)
  }

  #release(actor: Actor): void {
    for (const [batches, slot] of this.#slots.get(actor) ?? []) batches.take(slot)
    this.#slots.delete(actor)
    this.#lit.delete(actor)
  }
}

function isSeen({ layer }: Piece): boolean {
  return layer <= LAST_GAME_LAYER
}

function posedLamp(source: LampSource, owner: Actor, matrix: Matrix4): Lamp {
  const posed = new Matrix4().multiplyMatrices(matrix, source.matrix)
  return {
    source,
    owner,
    color: new Color(source.color).multiplyScalar(source.intensity),
    position: new Vector3().setFromMatrixPosition(posed),
    direction: new Vector3(0, 0, -1).transformDirection(posed),
  }
}
