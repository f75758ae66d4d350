import { Matrix4, Vector3, type Box3, type Camera, type WebGLRenderer } from 'three'
import { CASCADE_REACHES, SUN_DEPTH, type LightUniforms } from '../light-shader.ts'
import { Atlas } from './atlas.ts'
import type { Casters } from './casters.ts'
import { ShadowMap } from './shadow-map.ts'

/** A map is this much wider than it must be, so that the eye can move for a while before it is drawn again. */
const SLACK = 0.3

const scratch = { eye: new Vector3(), middle: new Vector3() }

/** Squares of growing size round the eye. They do not depend on where it looks, so turning draws nothing. */
export class SunShadows {
  readonly #atlas: Atlas
  readonly #cascades = CASCADE_REACHES.map((reach) => ({
    reach,
    map: new ShadowMap(),
    /** In the sun's own axes. */
    centre: new Vector3(Infinity),
  }))
  readonly #towardsSun = new Vector3()
  readonly #axes = new Matrix4()
  readonly #toAxes = new Matrix4()

  constructor(renderer: WebGLRenderer, size: number, uniforms: LightUniforms) {
    this.#atlas = new Atlas(renderer, size, 2, 2)
    uniforms.sunShadows.value = this.#atlas.depth
    uniforms.sunMapSize.value = this.#atlas.size
  }

  notice(change: Box3): void {
    for (const { map } of this.#cascades) map.notice(change)
  }

  /** Shadows are sharpest at `focus`. */
  update(
    towardsSun: Vector3,
    casters: Casters,
    camera: Camera,
    focus: Vector3,
    uniforms: LightUniforms,
  ): void {
    if (!towardsSun.equals(this.#towardsSun)) this.#turn(towardsSun)
    const eye = scratch.eye.setFromMatrixPosition(camera.matrixWorld).applyMatrix4(this.#toAxes)
    const middle = scratch.middle.copy(focus).applyMatrix4(this.#toAxes)
    uniforms.sunAxes.value.setFromMatrix4(this.#toAxes)
    uniforms.sunFocus.value.subVectors(middle, eye)
    this.#cascades.forEach(({ reach, map, centre }, index) => {
      const half = reach * (1 + SLACK)
      const drift = Math.max(Math.abs(middle.x - centre.x), Math.abs(middle.y - centre.y))
      if (drift > 0.8 * SLACK * reach || Math.abs(middle.z - centre.z) > SUN_DEPTH / 8) {
        // By whole pixels, or the edges of shadows would crawl.
        const pixel = (2 * half) / this.#atlas.size
        centre.copy(middle).divideScalar(pixel).round().multiplyScalar(pixel)
        map.aim(
          new Matrix4().makeTranslation(centre).premultiply(this.#axes),
          new Matrix4().makeOrthographic(-half, half, half, -half, -SUN_DEPTH, SUN_DEPTH),
        )
      }
      this.#atlas.refresh(index, map, casters, () => 'both')
      uniforms.sunCascades.value.set([centre.x - eye.x, centre.y - eye.y, centre.z - eye.z, half], index * 4)
    })
  }

  dispose(): void {
    this.#atlas.dispose()
  }

  #turn(towardsSun: Vector3): void {
    this.#towardsSun.copy(towardsSun)
    this.#axes.lookAt(towardsSun, new Vector3(), new Vector3(0, 1, 0))
    this.#toAxes.copy(this.#axes).transpose()
    for (const { centre } of this.#cascades) centre.x = Infinity
  }
}
