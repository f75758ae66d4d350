import {
  MathUtils,
  Matrix4,
  Mesh,
  PointLight,
  SpotLight,
  Vector3,
  type AnimationClip,
  type Material,
  type Object3D,
} from 'three'
import { IDENTITY, toMatrix } from '../../../core/geometry/transform.ts'
import { fullLighting, type Lighting } from '../../../core/level/lighting.ts'
import type { Placement } from '../../../core/play/view.ts'
import type { Piece } from '../../scene/batches.ts'
import { houses } from '../../scene/lamps.ts'
import { createLettering, letteringKey, letteringPiece, type Words } from '../../scene/lettering.ts'
import { LevelScene, type Actor } from '../../scene/level-scene.ts'
import type { DrawnMesh } from '../../scene/load-model.ts'
import { Puppet, Rig, type Layer } from '../../scene/rig.ts'
import { boxOf } from '../../scene/shadows/casters.ts'
import type { SkyImage } from '../../scene/sky.ts'
import type { GameScene } from '../game-scene.ts'
import type { LoadedLevel } from './load-level.ts'
import { mergeSmall } from './merge-small.ts'

const UNMOVED = new Matrix4()

/** A package's `level.glb`, put into a scene. Its actors are in world space, as the file has them. */
export class PackageScene extends LevelScene implements GameScene {
  readonly lighting: Lighting
  readonly skyImage: SkyImage | undefined
  readonly #objects = new Map<string, Actor>()
  /** The fixed parts of the objects that have any. */
  readonly #fixed = new Map<string, Actor>()
  readonly #clips: AnimationClip[]
  readonly #letterings = new Map<string, Material>()

  constructor({ model, clips, baked: { logic }, lighting, skyImage }: LoadedLevel) {
    super()
    this.lighting = fullLighting(lighting)
    this.skyImage = skyImage
    this.#clips = clips
    this.#gather(model, undefined)
    const things = new Set(
      logic.things.flatMap(({ objects }) => objects.map((number) => logic.objectIds[number])),
    )
    const models = new Set(logic.items.map(({ looksLike }) => looksLike))
    const bulbs = [...this.#objects.values()].flatMap(({ lamps }) =>
      lamps.map(({ matrix }) => new Vector3().setFromMatrixPosition(matrix)),
    )
    // What a lamp shines out of must stay a piece of its own.
    const housesLamp = (piece: Piece): boolean => {
      const box = boxOf(piece, piece.matrix)
      return bulbs.some((bulb) => houses(box, bulb))
    }
    const still = [...this.#objects].flatMap(([id, { pieces, lamps }]) =>
      things.has(id) || models.has(id) || lamps.length > 0 || pieces.some(housesLamp) ? [] : pieces.splice(0),
    )
    for (const actor of [
      { pieces: mergeSmall(still), lamps: [] },
      ...this.#objects.values(),
      ...this.#fixed.values(),
    ])
      this.put(actor, { matrix: UNMOVED, shown: true, lit: true })
  }

  place(id: string, { motion, shown, lit }: Placement, mount = IDENTITY): void {
    const [actor, fixed] = [this.#objects.get(id), this.#fixed.get(id)]
    if (actor) this.put(actor, { matrix: new Matrix4().fromArray(toMatrix(motion)), shown, lit })
    if (fixed) this.put(fixed, { matrix: new Matrix4().fromArray(toMatrix(mount)), shown, lit })
  }

  clipSeconds(id: string, clip: string | undefined): number | undefined {
    return this.#objects.get(id)?.puppet?.secondsOf(clip)
  }

  animate(id: string, layers: Layer[]): void {
    const actor = this.#objects.get(id)
    if (actor) this.playClips(actor, layers)
  }

  piecesOf(id: string): Piece[] {
    const actor = this.#objects.get(id)
    return [...(actor?.pieces ?? []), ...(actor?.puppet?.pieces ?? [])]
  }

  #gather(node: Object3D, outer: Actor | undefined): void {
    const { id, fixedPartOf, rigOf, lettering } = node.userData as {
      id?: unknown
      fixedPartOf?: unknown
      rigOf?: unknown
      lettering?: Words
    }
    const actor: Actor | undefined =
      typeof (id ?? fixedPartOf) === 'string' ? { pieces: [], lamps: [] } : outer
    if (typeof id === 'string' && actor) this.#objects.set(id, actor)
    if (typeof fixedPartOf === 'string' && actor) this.#fixed.set(fixedPartOf, actor)
    if (typeof rigOf === 'string' && actor) {
      const rig = new Rig(
        node,
        this.#clips.filter(({ userData }) => userData.object === rigOf),
      )
      return void (actor.puppet = new Puppet(rig, undefined, UNMOVED))
    }
    // The letters in the file are for other programs. These are drawn as in the editor.
    if (lettering) return void actor?.pieces.push(this.#letter(lettering, node.matrixWorld))
    if (node instanceof Mesh) {
      const { geometry, material, matrixWorld } = node as DrawnMesh
      actor?.pieces.push({ geometry, material, matrix: matrixWorld, layer: 0 })
    } else if (node instanceof PointLight || node instanceof SpotLight) actor?.lamps.push(lampOf(node))
    for (const child of node.children) this.#gather(child, actor)
  }

  #letter(words: Words, at: Matrix4): Piece {
    const material = this.#letterings.get(letteringKey(words)) ?? createLettering(words)
    this.#letterings.set(letteringKey(words), material)
    return letteringPiece(words, at, material)
  }
}

function lampOf(light: PointLight | SpotLight): Actor['lamps'][number] {
  return {
    type: light instanceof SpotLight ? 'spot' : 'point',
    color: `#${light.color.getHexString()}`,
    intensity: light.intensity,
    range: light.distance,
    angle: light instanceof SpotLight ? MathUtils.radToDeg(light.angle) : 0,
    matrix: light.matrixWorld,
  }
}
