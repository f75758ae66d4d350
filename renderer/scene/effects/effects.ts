import {
  AlwaysDepth,
  DepthTexture,
  HalfFloatType,
  Matrix4,
  RGFormat,
  Vector2,
  WebGLRenderTarget,
  type Camera,
  type WebGLRenderer,
} from 'three'
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js'
import { FIND_OCCLUSION, READ_OCCLUSION_GLSL } from './occlusion.ts'
import { screenPass } from './screen-pass.ts'

/** What glows has said so in its alpha. A white wall in the sun is as bright, but has no halo. */
const FIND_GLOW = /* glsl */ `
  uniform sampler2D picture;
  varying vec2 vUv;
  void main() {
    vec4 colour = texture2D(picture, vUv);
    gl_FragColor = vec4(min(colour.rgb, 2.0) * clamp(1.0 - colour.a, 0.0, 1.0), 1.0);
  }`

const COMBINE = /* glsl */ `
  #include <common>
  uniform sampler2D picture;
  uniform sampler2D halo;
  uniform float bloom;
  uniform float occlusion;
  uniform float fogRate;
  varying vec2 vUv;
  ${READ_OCCLUSION_GLSL}
  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 colour = texelFetch(picture, pixel, 0);
    vec3 here = positionAt(pixel);
    float stored = texelFetch(depth, pixel, 0).x;
    if (occlusion > 0.0 && stored < 1.0)
      colour.rgb *= mix(1.0, opennessAt(vUv, abs(here.z)), occlusion * saturate(colour.a) * exp2(-3.0 * pow(fogRate * length(here), 1.5)));
    if (bloom > 0.0) colour.rgb += bloom * texture2D(halo, vUv).rgb;
    gl_FragColor = vec4(colour.rgb, 1.0);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
    // Against bands in the sky.
    gl_FragColor.rgb += (rand(vUv) - 0.5) / 255.0;

    // For overlays. The farthest of its neighbours, so that what lies flush with a surface is seen whole.
    ivec2 last = textureSize(depth, 0) - 1;
    for (int index = 0; index < 4; index++)
      stored = max(stored, texelFetch(depth, clamp(pixel + 2 * ivec2(index & 1, index >> 1) - 1, ivec2(0), last), 0).x);
    gl_FragDepth = stored;
  }`

/** Ambient occlusion and bloom, between the drawing of a level and its tone mapping. */
export class Effects {
  readonly #renderer: WebGLRenderer
  readonly #occlusionScale: number
  readonly #size = new Vector2()
  readonly #picture = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    samples: 4,
    depthTexture: new DepthTexture(1, 1),
  })
  readonly #openness = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    format: RGFormat,
    depthBuffer: false,
  })
  readonly #glow = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false })
  readonly #bloom = new UnrealBloomPass(new Vector2(2, 2), 0.7, 0.5, 0)
  readonly #uniforms = {
    picture: { value: this.#picture.texture },
    depth: { value: this.#picture.depthTexture },
    openness: { value: this.#openness.texture },
    halo: { value: this.#bloom.renderTargetsHorizontal[0].texture },
    project: { value: new Matrix4() },
    unproject: { value: new Matrix4() },
    bloom: { value: 0 },
    occlusion: { value: 0 },
    fogRate: { value: 0 },
  }
  readonly #findOcclusion = screenPass(FIND_OCCLUSION, this.#uniforms)
  readonly #findGlow = screenPass(FIND_GLOW, this.#uniforms)
  readonly #combine = screenPass(COMBINE, this.#uniforms, { depthFunc: AlwaysDepth })

  constructor(renderer: WebGLRenderer, occlusionScale: number) {
    this.#renderer = renderer
    this.#occlusionScale = occlusionScale
  }

  /** Gives what the level is to be drawn on. */
  begin(): WebGLRenderTarget {
    const { x: width, y: height } = this.#renderer.getDrawingBufferSize(this.#size)
    if (width === this.#picture.width && height === this.#picture.height) return this.#picture
    this.#picture.setSize(width, height)
    this.#openness.setSize(Math.ceil(width * this.#occlusionScale), Math.ceil(height * this.#occlusionScale))
    this.#glow.setSize(Math.ceil(width / 2), Math.ceil(height / 2))
    this.#bloom.setSize(Math.max(width, 64), Math.max(height, 64))
    return this.#picture
  }

  /** Leaves the picture and its depth on the canvas. */
  finish(camera: Camera, amounts: Record<'bloom' | 'occlusion' | 'fogRate', number>): void {
    const renderer = this.#renderer
    const uniforms = this.#uniforms
    uniforms.project.value.copy(camera.projectionMatrix)
    uniforms.unproject.value.copy(camera.projectionMatrixInverse)
    for (const name of ['bloom', 'occlusion', 'fogRate'] as const) uniforms[name].value = amounts[name]
    if (amounts.occlusion > 0) {
      renderer.setRenderTarget(this.#openness)
      this.#findOcclusion.render(renderer)
    }
    if (amounts.bloom > 0) {
      renderer.setRenderTarget(this.#glow)
      this.#findGlow.render(renderer)
      this.#bloom.render(renderer, this.#glow, this.#glow, 0, false)
    }
    renderer.setRenderTarget(null)
    this.#combine.render(renderer)
  }

  dispose(): void {
    const materials = [this.#findOcclusion, this.#findGlow, this.#combine].map(({ material }) => material)
    for (const each of [this.#picture, this.#openness, this.#glow, this.#bloom, ...materials]) each.dispose()
  }
}
