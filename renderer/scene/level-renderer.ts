import { OrthographicCamera, Scene, type Camera, type Plane, type Vector3 } from 'three'
import { SUN_LUX, type Lighting } from '../../core/level/lighting.ts'
import { Ambient } from './ambient.ts'
import { Effects } from './effects/effects.ts'
import type { LevelScene } from './level-scene.ts'
import { compileWith, createLightUniforms } from './light-shader.ts'
import { Lights } from './lights.ts'
import type { DrawnMesh } from './load-model.ts'
import { machineQuality, QUALITIES, type QualityName } from './quality.ts'
import { closeRenderer, createRenderer } from './renderer.ts'
import { hazeOf, Sky, towardsSun, type SkyImage } from './sky.ts'

export interface Shot {
  /** Pass the same object for as long as it is unchanged. */
  lighting: Lighting
  skyImage?: SkyImage
  /** By default, what suits the machine. */
  quality?: QualityName
  withLamps?: boolean
  /** Where lamps and shadows matter most. By default, at the camera. */
  focus?: Vector3
  /** What these cut away is not drawn, but still casts its shadow. */
  clipping?: Plane[]
}

/** Draws a level: the same picture in the editor, its walk and the exported player. */
export class LevelRenderer {
  // Without a graphics card, smooth edges cost more than all the rest.
  readonly #renderer = createRenderer({ antialias: machineQuality() !== 'low' })
  readonly canvas = this.#renderer.domElement
  readonly #uniforms = createLightUniforms(this.#renderer)
  readonly #ambient = new Ambient()
  readonly #sky = new Sky({ ...this.#uniforms })
  readonly #world = new Scene().add(this.#ambient, this.#sky)
  #lit: Pick<Shot, 'lighting' | 'skyImage'> | undefined
  #lights: Lights | undefined
  #effects: Effects | undefined

  constructor() {
    this.#renderer.autoClear = false
    this.canvas.addEventListener('webglcontextrestored', () => this.#forget())
  }

  /** In CSS pixels. */
  resize(width: number, height: number, pixelRatio: number): void {
    this.#renderer.setDrawingBufferSize(width, height, pixelRatio)
  }

  draw(scene: LevelScene, camera: Camera, shot: Shot): void {
    const { lighting, skyImage, withLamps = true, focus = camera.position, clipping = [] } = shot
    const renderer = this.#renderer
    if (renderer.getContext().isContextLost()) return
    const quality = QUALITIES[shot.quality ?? machineQuality()]
    if (this.#lights?.scene !== scene || this.#lights.quality !== quality) this.#forget()
    if (!this.#lights) this.#world.add(scene.surfaces)
    this.#lights ??= new Lights(renderer, this.#uniforms, scene, quality)
    this.#effects ??= quality.effects && new Effects(renderer, quality.effects.occlusionScale)
    if (this.#lit?.lighting !== lighting || this.#lit.skyImage !== skyImage) this.#light(lighting, skyImage)
    const fogRate = lighting.fog > 0 && !(camera instanceof OrthographicCamera) ? 1 / lighting.fog : 0
    this.#uniforms.fogRate.value = fogRate
    this.#uniforms.marksGlow.value = this.#effects ? 1 : 0
    const features = { LAMPS: scene.hasLamps, HAZE: lighting.fog > 0, SOFT_SHADOWS: quality.taps > 1 }
    for (const { material } of scene.surfaces.children as DrawnMesh[]) compileWith(material, features)

    camera.updateMatrixWorld()
    renderer.clippingPlanes = []
    this.#lights.update(camera, focus, withLamps ? scene.lamps : [], lighting.shadows)

    renderer.clippingPlanes = clipping
    renderer.toneMappingExposure = 2 ** lighting.exposure
    renderer.setRenderTarget(this.#effects?.begin() ?? null)
    renderer.clear()
    renderer.render(this.#world, camera)
    this.#effects?.finish(camera, { ...lighting, fogRate })

    renderer.toneMappingExposure = 1
    renderer.render(scene, camera)
  }

  /** Frees the graphics card until `forceContextRestore`. */
  forceContextLoss(): void {
    this.#renderer.forceContextLoss()
  }

  forceContextRestore(): void {
    this.#renderer.forceContextRestore()
  }

  close(): void {
    closeRenderer(this.#renderer)
  }

  #light(lighting: Lighting, skyImage: SkyImage | undefined): void {
    const uniforms = this.#uniforms
    const sun = lighting.daylight * lighting.sunStrength
    this.#lit = { lighting, skyImage }
    this.#ambient.setLighting(lighting)
    this.#sky.setLighting(lighting, skyImage)
    uniforms.towardsSun.value.copy(towardsSun(lighting))
    uniforms.sunLightColour.value.set(lighting.sunColor).multiplyScalar(SUN_LUX * sun)
    uniforms.hazeColour.value.copy(hazeOf(lighting, skyImage))
    uniforms.sunGlow.value.set(lighting.sunColor).multiplyScalar(skyImage ? 0 : 0.15 * Math.min(sun, 3))
  }

  #forget(): void {
    this.#lights?.scene.surfaces.removeFromParent()
    this.#lights?.dispose()
    this.#effects?.dispose()
    this.#lights = this.#effects = undefined
  }
}
