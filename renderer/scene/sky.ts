import {
  Color,
  MathUtils,
  Matrix4,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Vector3,
  type IUniform,
  type Texture,
} from 'three'
import type { Lighting } from '../../core/level/lighting.ts'

/** A panorama, and the colour of its horizon. */
export interface SkyImage {
  texture: Texture
  horizon: Color
}

const GROUND = new Color('#3f434b')
const HAZE = new Color('#dfe5ec')

/** The colour of the far air, which the sky's horizon and the fog share so that they meet. */
export const HAZE_GLSL = /* glsl */ `
  uniform vec3 towardsSun;
  uniform vec3 hazeColour;
  uniform vec3 sunGlow;
  vec3 hazeTowards(vec3 way) {
    float near = max(0.0, dot(way, towardsSun));
    near *= near;
    near *= near;
    return hazeColour + sunGlow * near * near;
  }`

const vertexShader = /* glsl */ `
  uniform mat4 unproject;
  varying vec3 vDirection;
  void main() {
    vDirection = (vec4((unproject * vec4(position.xy, 0.0, 1.0)).xyz, 0.0) * viewMatrix).xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`

const fragmentShader = /* glsl */ `
  #include <common>
  uniform vec3 zenith;
  uniform vec3 ground;
  uniform vec3 disc;
  uniform float clouds;
  uniform float stars;
  uniform float turn;
  uniform float fogRate;
  uniform float marksGlow;
  uniform sampler2D image;
  varying vec3 vDirection;
  ${HAZE_GLSL}

  float hash(vec3 cell) {
    cell = fract(cell * 0.1031);
    cell += dot(cell, cell.zyx + 31.32);
    return fract((cell.x + cell.y) * cell.z);
  }

  float billows(vec2 at) {
    float sum = 0.0;
    for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
      vec3 cell = vec3(floor(at), 7.0);
      vec2 mixed = smoothstep(0.0, 1.0, fract(at));
      vec2 next = vec2(0.0, 1.0);
      sum += weight * mix(mix(hash(cell), hash(cell + next.yxx), mixed.x), mix(hash(cell + next.xyx), hash(cell + next.yyx), mixed.x), mixed.y);
      at = mat2(1.6, 1.2, -1.2, 1.6) * at + 11.0;
    }
    return sum;
  }

  void main() {
    // A view without perspective has no horizon.
    vec3 way = isOrthographic ? vec3(0.0, -1.0, 0.0) : normalize(vDirection);
    vec3 haze = hazeTowards(way);
    float sun = 0.0;
    #ifdef IMAGE
      vec2 onImage = vec2(0.5 + (atan(way.x, -way.z) - turn) / PI2, 0.5 - asin(way.y) / PI);
      vec3 colour = isOrthographic ? ground : textureLod(image, onImage, 0.0).rgb;
    #else
      float height = max(0.0, way.y);
      float toSun = distance(way, towardsSun);
      vec3 colour = mix(haze, zenith, 1.0 - exp(-height * (4.5 + 3.0 * height)));
      colour += disc * 0.25 * exp(-14.0 * toSun);
      sun = smoothstep(0.024, 0.02, toSun) * min(1.0, max3(disc) * 4.0);
      #ifdef STARS
        vec3 cell = floor(way * 150.0);
        float star = smoothstep(0.4, 0.0, distance(way * 150.0, cell + 0.5));
        colour += stars * star * smoothstep(0.975, 1.0, hash(cell)) * smoothstep(0.03, 0.3, height);
      #endif
      colour = mix(colour, 3.0 * disc / max(max3(disc), 1e-4) * min(1.0, max3(disc)) + 0.3, sun);
      #ifdef CLOUDS
        vec2 overhead = 2.2 * way.xz / (height + 0.16);
        float depth = billows(overhead) - mix(0.75, 0.2, clouds);
        float cover = smoothstep(0.0, 0.22, depth) * smoothstep(0.0, 0.2, height);
        float shade = saturate(0.35 + 1.6 * depth + 4.0 * (billows(overhead + 0.25 * towardsSun.xz) - mix(0.75, 0.2, clouds) - depth));
        vec3 cloud = mix(1.05 * haze + 0.14 * disc * disc, 0.85 * mix(haze, zenith, 0.4), shade);
        colour = mix(colour, cloud, 0.92 * cover);
        sun *= 1.0 - cover;
      #endif
      if (way.y < 0.0) colour = mix(haze, ground, fogRate > 0.0 ? smoothstep(0.0, 0.9, -way.y) : sqrt(min(1.0, -14.0 * way.y)));
      sun *= step(0.0, way.y);
    #endif
    // Thick fog hides the sky too, the low sky first.
    if (fogRate > 0.0) colour = mix(haze, colour, exp2(-pow(fogRate * 14.0 / max(abs(way.y), 0.01), 1.5)));
    gl_FragColor = vec4(colour, 1.0 - 0.5 * marksGlow * sun);
    #include <tonemapping_fragment>
    #include <colorspace_fragment>
  }`

export function towardsSun({ sunBearing, sunHeight }: Lighting): Vector3 {
  const [down, round] = [90 - sunHeight, 180 - sunBearing].map(MathUtils.degToRad)
  return new Vector3().setFromSphericalCoords(1, down, round)
}

export function hazeOf({ horizon, sky, daylight }: Lighting, image?: SkyImage): Color {
  if (horizon !== undefined) return new Color(horizon)
  return image?.horizon.clone() ?? new Color(sky).lerp(HAZE, 0.6 * Math.min(1, daylight) ** 2)
}

export class Sky extends Mesh<PlaneGeometry, ShaderMaterial> {
  readonly #uniforms = {
    zenith: { value: new Color() },
    ground: { value: new Color() },
    disc: { value: new Color() },
    clouds: { value: 0 },
    stars: { value: 0 },
    turn: { value: 0 },
    image: { value: null as Texture | null },
    unproject: { value: new Matrix4() },
  }

  /** `air` has what it shares with the fog. */
  constructor(air: Record<string, IUniform>) {
    super(new PlaneGeometry(2, 2), new ShaderMaterial({ vertexShader, fragmentShader, depthWrite: false }))
    this.material.uniforms = { ...air, ...this.#uniforms }
    // After the solids, so that only the pixels they leave are shaded.
    this.renderOrder = 1
    this.frustumCulled = false
    this.onBeforeRender = (_renderer, _scene, camera) =>
      this.#uniforms.unproject.value.copy(camera.projectionMatrixInverse)
  }

  setLighting(lighting: Lighting, image: SkyImage | undefined): void {
    const { zenith, ground, disc, clouds, stars, turn } = this.#uniforms
    const { r, g, b } = zenith.value.set(lighting.sky)
    ground.value.copy(GROUND).multiplyScalar(Math.min(1, lighting.daylight))
    disc.value.set(lighting.sunColor).multiplyScalar(Math.min(1.5, lighting.daylight * lighting.sunStrength))
    clouds.value = lighting.clouds
    stars.value = 1 - MathUtils.smoothstep(Math.max(r, g, b), 0.04, 0.18)
    turn.value = MathUtils.degToRad(lighting.skyTurn)
    this.#uniforms.image.value = image?.texture ?? null
    // Software rendering pays for every branch, taken or not.
    this.material.defines = { IMAGE: !!image, CLOUDS: clouds.value > 0, STARS: stars.value > 0 }
    this.material.needsUpdate = true
  }
}
