import { Frustum, MathUtils, Matrix4, Sphere, Vector3, type Camera, type WebGLRenderer } from 'three'
import { chooseLamps, type Lamp } from './lamps.ts'
import type { LevelScene } from './level-scene.ts'
import type { LightUniforms } from './light-shader.ts'
import type { Quality } from './quality.ts'
import { LampShadows } from './shadows/lamp-shadows.ts'
import { SunShadows } from './shadows/sun-shadows.ts'

const scratch = { frustum: new Frustum(), matrix: new Matrix4(), sphere: new Sphere(), eye: new Vector3() }

/** Keeps the shadows of one scene at one quality, and tells the shaders of its sun and lamps. */
export class Lights {
  readonly scene: LevelScene
  readonly quality: Quality
  readonly #renderer: WebGLRenderer
  readonly #uniforms: LightUniforms
  readonly #sun: SunShadows
  #lamps: LampShadows

  constructor(renderer: WebGLRenderer, uniforms: LightUniforms, scene: LevelScene, quality: Quality) {
    this.scene = scene
    this.quality = quality
    this.#renderer = renderer
    this.#uniforms = uniforms
    this.#sun = new SunShadows(renderer, quality.sunMap, uniforms)
    this.#lamps = new LampShadows(renderer, quality.lampMap, 1, uniforms)
  }

  update(camera: Camera, focus: Vector3, lamps: Lamp[], shadows: boolean): void {
    const { casters } = this.scene
    const uniforms = this.#uniforms
    uniforms.shadowTaps.value = shadows ? this.quality.taps : 0
    for (const change of casters.takeChanges()) {
      this.#sun.notice(change)
      this.#lamps.notice(change)
    }
    if (shadows && uniforms.sunLightColour.value.getHex() !== 0)
      this.#sun.update(uniforms.towardsSun.value, casters, camera, focus, uniforms)

    const shining = chooseLamps(lamps, focus, this.quality.lamps)
    if (shadows) this.#makeRoom(shining.length)
    const { frustum, matrix, sphere } = scratch
    const eye = scratch.eye.setFromMatrixPosition(camera.matrixWorld)
    frustum.setFromProjectionMatrix(
      matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    )
    const data = uniforms.lamps.value
    let count = 0
    for (const { lamp, share } of shining) {
      const { position, direction, color, source } = lamp
      if (!frustum.intersectsSphere(sphere.set(position, source.range))) continue
      const slot = shadows ? this.#lamps.update(lamp, shining, casters) : 0
      const at = 12 * count++
      data.set([position.x - eye.x, position.y - eye.y, position.z - eye.z, source.range], at)
      data.set([color.r * share, color.g * share, color.b * share, slot], at + 4)
      if (source.type === 'point') data.set([0, 0, 0, -1], at + 8)
      else data.set([...direction, Math.cos(MathUtils.degToRad(source.angle))], at + 8)
    }
    uniforms.lampCount.value = count
  }

  dispose(): void {
    this.#sun.dispose()
    this.#lamps.dispose()
  }

  #makeRoom(lamps: number): void {
    if (lamps <= this.#lamps.capacity) return
    this.#lamps.dispose()
    // With some to spare, since a larger atlas must be drawn afresh.
    const capacity = Math.min(this.quality.lamps, lamps + 4)
    this.#lamps = new LampShadows(this.#renderer, this.quality.lampMap, capacity, this.#uniforms)
  }
}
