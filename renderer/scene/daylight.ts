import {
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Matrix4,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from 'three'

const GROUND = new Color('#3f434b')
const HAZE = new Color('#dfe5ec')

const vertexShader = /* glsl */ `
  uniform mat4 unproject;
  varying vec3 vDirection;
  void main() {
    vDirection = (vec4((unproject * vec4(position.xy, 0.0, 1.0)).xyz, 0.0) * viewMatrix).xyz;
    gl_Position = vec4(position.xy, 1.0, 1.0);
  }`

const fragmentShader = /* glsl */ `
  uniform vec3 zenith;
  uniform vec3 horizon;
  uniform vec3 ground;
  varying vec3 vDirection;
  void main() {
    // A view without perspective has no horizon.
    float height = isOrthographic ? -1.0 : normalize(vDirection).y;
    vec3 colour = height > 0.0 ? mix(horizon, zenith, min(1.0, 2.5 * height)) : mix(horizon, ground, sqrt(min(1.0, -14.0 * height)));
    gl_FragColor = vec4(colour, 1.0);
    #include <colorspace_fragment>
  }`

/** Sky, sun and skylight. They cast no shadows, so a roofed room can be read without a lamp in it. */
export class Daylight extends Group {
  readonly #skylight = new HemisphereLight('#f2f6ff', '#9a948e')
  readonly #sun = new DirectionalLight('#fff7ea')
  readonly #bounce = new DirectionalLight('#dbe6ff')
  readonly #uniforms = {
    zenith: { value: new Color() },
    horizon: { value: new Color() },
    ground: { value: new Color() },
    unproject: { value: new Matrix4() },
  }

  constructor({ withSky = true } = {}) {
    super()
    // From two sides and off every axis, so that no two faces of a box come out alike.
    this.#sun.position.set(0.35, 1, 0.7)
    this.#bounce.position.set(-1, 0.1, -0.35)
    const material = new ShaderMaterial({
      uniforms: this.#uniforms,
      vertexShader,
      fragmentShader,
      depthWrite: false,
    })
    const sky = new Mesh(new PlaneGeometry(2, 2), material)
    // After the solids, so that only the pixels they leave are shaded.
    sky.renderOrder = 1
    sky.frustumCulled = false
    sky.visible = withSky
    sky.onBeforeRender = (_renderer, _scene, camera) =>
      this.#uniforms.unproject.value.copy(camera.projectionMatrixInverse)
    this.add(this.#skylight, this.#sun, this.#bounce, sky)
  }

  setLighting({ daylight, sky }: { daylight: number; sky: string }): void {
    this.#skylight.intensity = 1.9 * daylight
    this.#sun.intensity = 1.45 * daylight
    this.#bounce.intensity = 0.5 * daylight
    const dimmed = Math.min(1, daylight)
    this.#uniforms.zenith.value.set(sky)
    this.#uniforms.horizon.value.set(sky).lerp(HAZE, 0.6 * dimmed * dimmed)
    this.#uniforms.ground.value.copy(GROUND).multiplyScalar(dimmed)
  }
}
