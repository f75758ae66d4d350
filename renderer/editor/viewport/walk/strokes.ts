import { BufferAttribute, BufferGeometry, Color, DynamicDrawUsage, type Object3D } from 'three'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { LAYERS } from '../layers.ts'

const FIRST_ROOM = 256
const colour = new Color()

/** Coloured vertices that can be added to cheaply, for a mesh, lines or points. */
export class Strokes extends BufferGeometry {
  #count = 0

  constructor() {
    super()
    this.#makeRoom(FIRST_ROOM)
    this.clear()
  }

  clear(): void {
    this.#count = 0
    this.setDrawRange(0, 0)
  }

  add(points: Triple[], css: string): void {
    const count = this.#count + points.length
    if (count > this.attributes.position.count) this.#makeRoom(2 * count)
    const { position, color } = this.attributes as Record<string, BufferAttribute>
    colour.set(css)
    points.forEach((point, at) => {
      position.setXYZ(this.#count + at, ...point)
      color.setXYZ(this.#count + at, colour.r, colour.g, colour.b)
    })
    position.needsUpdate = color.needsUpdate = true
    this.setDrawRange(0, (this.#count = count))
  }

  #makeRoom(count: number): void {
    // The graphics card's copies are of the old size.
    this.dispose()
    for (const name of ['position', 'color']) {
      const values = new Float32Array(count * 3)
      if (this.hasAttribute(name)) values.set(this.attributes[name].array)
      this.setAttribute(name, new BufferAttribute(values, 3).setUsage(DynamicDrawUsage))
    }
  }
}

/** Puts it in the inspection layer. It is never culled, since its bounds are not kept. */
export function forInspection<T extends Object3D>(object: T, renderOrder = 1): T {
  object.traverse((part) => {
    part.layers.set(LAYERS.inspection)
    part.frustumCulled = false
    part.renderOrder = renderOrder
  })
  return object
}
