import { BackSide, Color, DirectionalLight, Float32BufferAttribute, Group, HemisphereLight, Mesh, MeshBasicMaterial, SphereGeometry, type Camera } from 'three'

const GROUND = new Color('#3f434b')
const HAZE = new Color('#dfe5ec')

/** Sky, sun and skylight. They cast no shadows, so a roofed room can be read without a lamp in it. */
export class Daylight extends Group {
  readonly #skylight = new HemisphereLight('#f2f6ff', '#8a8078')
  readonly #sun = new DirectionalLight('#fff3df')
  readonly #bounce = new DirectionalLight('#dbe6ff')
  readonly #dome = new Mesh(
    new SphereGeometry(1, 16, 48),
    new MeshBasicMaterial({ vertexColors: true, side: BackSide, depthTest: false, depthWrite: false, toneMapped: false }),
  )

  constructor() {
    super()
    // From two sides and off every axis, so that no two faces of a box come out alike.
    this.#sun.position.set(0.35, 1, 0.7)
    this.#bounce.position.set(-1, 0.1, -0.35)
    this.#dome.renderOrder = -100
    this.#dome.frustumCulled = false
    this.add(this.#skylight, this.#sun, this.#bounce, this.#dome)
  }

  setLighting({ daylight, sky }: { daylight: number; sky: string }): void {
    this.#skylight.intensity = 1.5 * daylight
    this.#sun.intensity = 1.35 * daylight
    this.#bounce.intensity = 0.4 * daylight
    const zenith = new Color(sky)
    const dimmed = Math.min(1, daylight)
    const horizon = zenith.clone().lerp(HAZE, 0.6 * dimmed)
    const ground = GROUND.clone().multiplyScalar(dimmed)
    const { position } = this.#dome.geometry.attributes
    const colours = Array.from({ length: position.count }, (_, vertex) => {
      const height = position.getY(vertex)
      return horizon.clone().lerp(height > 0 ? zenith : ground, Math.min(1, Math.abs(height) * (height > 0 ? 2.5 : 14))).toArray()
    })
    this.#dome.geometry.dispose()
    this.#dome.geometry.setAttribute('color', new Float32BufferAttribute(colours.flat(), 3))
  }

  /** Keeps the sky round a camera. A view without perspective has no sky. */
  follow(camera: Camera): void {
    camera.getWorldPosition(this.#dome.position)
    this.#dome.visible = 'isPerspectiveCamera' in camera
  }
}
