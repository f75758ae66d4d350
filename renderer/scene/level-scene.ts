import { Color, Matrix4, PerspectiveCamera, Scene, Vector3 } from 'three'
import { StudioLight } from './ambient.ts'
import { Batches, type Piece, type Slot } from './batches.ts'
import { Ghost, type GhostPose } from './ghost.ts'
import type { Lamp, LampSource } from './lamps.ts'
import { receiveLight } from './light-shader.ts'
import type { Layer, Puppet } from './rig.ts'
import { Casters } from './shadows/casters.ts'

/** What is drawn of one object, in its own space. */
export interface Actor {
  pieces: Piece[]
  lamps: LampSource[]
  /** Its further pieces, which clips move. */
  puppet?: Puppet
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
  /** Whether it has ever had one, on or off, so that no shader has to be made in the middle of a game. */
  hasLamps = false
  readonly #aids = new Batches()
  readonly #ghost = new Ghost()
  readonly #slots = new Map<Actor | Puppet, [Batches, Slot][]>()
  readonly #poses = new Map<Puppet, ActorPose>()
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
  put(actor: Actor, pose: ActorPose): void {
    const { matrix, shown, lit } = pose
    this.#putPieces(actor, pose)
    if (actor.puppet) {
      this.#poses.set(actor.puppet, pose)
      this.#putPieces(actor.puppet, pose)
    }
    const lamps = shown && lit ? actor.lamps.filter(({ intensity }) => intensity > 0) : []
    this.hasLamps ||= actor.lamps.length > 0
    this.#lit.delete(actor)
    if (lamps.length > 0)
      this.#lit.set(
        actor,
        lamps.map((source) => posedLamp(source, actor, matrix)),
      )
  }

  /** Shows these clips on an actor that has been put. With none, it is at rest. */
  playClips({ puppet }: Actor, layers: Layer[]): void {
    const pose = puppet && this.#poses.get(puppet)
    if (pose && puppet.pose(layers)) this.#putPieces(puppet, pose)
  }

  take(actor: Actor): void {
    for (const owner of actor.puppet ? [actor, actor.puppet] : [actor]) {
      this.#release(owner)
      this.casters.take(owner)
    }
    if (actor.puppet) this.#poses.delete(actor.puppet)
    actor.puppet?.dispose()
    this.#lit.delete(actor)
  }

  #putPieces(actor: Actor | Puppet, { matrix, shown, tint = UNTINTED }: ActorPose): void {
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
  }

  #release(actor: Actor | Puppet): void {
    for (const [batches, slot] of this.#slots.get(actor) ?? []) batches.take(slot)
    this.#slots.delete(actor)
  }
}

function isSeen({ layer }: Piece): boolean {
  return layer <= LAST_GAME_LAYER
}

function posedLamp(source: LampSource, owner: Actor, matrix: Matrix4): Lamp {
  const posed = new Matrix4().multiplyMatrices(matrix, source.matrix)
  return {
    source,
    owners: [owner, owner.puppet],
    color: new Color(source.color).multiplyScalar(source.intensity),
    position: new Vector3().setFromMatrixPosition(posed),
    direction: new Vector3(0, 0, -1).transformDirection(posed),
  }
}
