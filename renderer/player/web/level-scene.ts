import { Color, MathUtils, Matrix4, Mesh, PointLight, Scene, SpotLight, Vector3, type Object3D } from 'three'
import { toMatrix } from '../../../core/geometry/transform.ts'
import type { Manifest } from '../../../core/package/manifest.ts'
import type { Logic } from '../../../core/play/baked.ts'
import type { Placement } from '../../../core/play/view.ts'
import type { GameScene } from '../game-scene.ts'
import { Batches, type Piece, type Slot } from '../../scene/batches.ts'
import { Daylight } from '../../scene/daylight.ts'
import { Lamps, type Lamp } from '../../scene/lamps.ts'
import type { DrawnMesh } from '../../scene/load-model.ts'
import { mergeSmall } from './merge-small.ts'

const UNTINTED = new Color('#ffffff')
const UNMOVED = new Matrix4()

/** What is drawn of one object. Pieces and lights are in world space, as the file has them. */
interface Drawn {
  pieces: Piece[]
  slots: Slot[]
  lights: { light: PointLight | SpotLight; lamp: Lamp }[]
}

/** A package's `level.glb`, drawn as the editor draws a walk. */
export class LevelScene extends Scene implements GameScene {
  readonly #batches = new Batches()
  readonly #lamps = new Lamps()
  readonly #objects = new Map<string, Drawn>()
  readonly #allLamps: Lamp[] = []

  constructor(model: Object3D, lighting: Manifest['lighting'], logic: Logic) {
    super()
    const daylight = new Daylight()
    daylight.setLighting(lighting)
    this.add(daylight, this.#lamps, this.#batches)
    this.#gather(model, undefined)
    const things = new Set(
      logic.things.flatMap(({ objects }) => objects.map((number) => logic.objectIds[number])),
    )
    const still = [...this.#objects].flatMap(([id, { pieces }]) => (things.has(id) ? [] : pieces.splice(0)))
    for (const piece of mergeSmall(still)) this.#batches.put(piece, UNMOVED, UNTINTED)
    for (const drawn of this.#objects.values()) this.#put(drawn, UNMOVED, true, true)
  }

  place(id: string, { motion, shown, lit }: Placement): void {
    const drawn = this.#objects.get(id)
    if (drawn) this.#put(drawn, new Matrix4().fromArray(toMatrix(motion)), shown, lit)
  }

  lightFrom(eye: Vector3): void {
    this.#lamps.shine(this.#allLamps, eye)
  }

  #gather(node: Object3D, outer: Drawn | undefined): void {
    const id: unknown = node.userData.id
    const drawn = typeof id === 'string' ? { pieces: [], slots: [], lights: [] } : outer
    if (typeof id === 'string' && drawn) this.#objects.set(id, drawn)
    if (node instanceof Mesh) {
      const { geometry, material, matrixWorld } = node as DrawnMesh
      drawn?.pieces.push({ geometry, material, matrix: matrixWorld, layer: 0 })
    } else if (drawn && (node instanceof PointLight || node instanceof SpotLight)) {
      const lamp = lampOf(node)
      drawn.lights.push({ light: node, lamp })
      this.#allLamps.push(lamp)
    }
    for (const child of node.children) this.#gather(child, drawn)
  }

  #put(drawn: Drawn, motion: Matrix4, shown: boolean, lit: boolean): void {
    const old = drawn.slots
    // The new go in first, so that a batch of one is not taken down and built again for each frame.
    drawn.slots = shown ? drawn.pieces.map((piece) => this.#batches.put(piece, motion, UNTINTED)) : []
    for (const slot of old) this.#batches.take(slot)
    for (const { light, lamp } of drawn.lights) {
      const matrix = motion.clone().multiply(light.matrixWorld)
      lamp.intensity = lit ? light.intensity : 0
      lamp.position.setFromMatrixPosition(matrix)
      lamp.direction.set(0, 0, -1).transformDirection(matrix)
    }
  }
}

function lampOf(light: PointLight | SpotLight): Lamp {
  return {
    type: light instanceof SpotLight ? 'spot' : 'point',
    color: `#${light.color.getHexString()}`,
    intensity: light.intensity,
    range: light.distance,
    angle: light instanceof SpotLight ? MathUtils.radToDeg(light.angle) : 0,
    position: new Vector3(),
    direction: new Vector3(),
  }
}
