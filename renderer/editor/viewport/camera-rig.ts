import {
  Euler,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Quaternion,
  Vector3,
  type Box3,
} from 'three'

export const STRAIGHT_VIEWS = {
  top: { yaw: 0, pitch: -90 },
  bottom: { yaw: 0, pitch: 90 },
  front: { yaw: 0, pitch: 0 },
  back: { yaw: 180, pitch: 0 },
  right: { yaw: 90, pitch: 0 },
  left: { yaw: -90, pitch: 0 },
} as const
export type StraightView = keyof typeof STRAIGHT_VIEWS

const NEAREST = 0.08
const FARTHEST = 20_000
const CLOSEST_FOCUS = 0.3

/** The editor's camera: an eye, a facing in degrees, and a focus at some distance ahead. */
export class CameraRig {
  readonly eye = new Vector3(8, 7, 12)
  yaw = 35
  pitch = -28
  distance = 15
  /** Set while the view is along an axis, without perspective. */
  straight: StraightView | undefined
  readonly #perspective = new PerspectiveCamera()
  readonly #flat = new OrthographicCamera()
  readonly #changed: () => void
  #aspect = 1
  #fieldOfView = 65

  constructor(changed: () => void) {
    this.#changed = changed
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.straight ? this.#flat : this.#perspective
  }

  get orientation(): Quaternion {
    return new Quaternion().setFromEuler(
      new Euler(MathUtils.degToRad(this.pitch), MathUtils.degToRad(this.yaw), 0, 'YXZ'),
    )
  }

  get forward(): Vector3 {
    return new Vector3(0, 0, -1).applyQuaternion(this.orientation)
  }

  get focus(): Vector3 {
    return this.eye.clone().addScaledVector(this.forward, this.distance)
  }

  /** How many metres the view spans from top to bottom at a point. */
  spanAt(point: Vector3): number {
    const depth = this.straight
      ? this.distance
      : Math.max(NEAREST, point.clone().sub(this.eye).dot(this.forward))
    return 2 * depth * Math.tan(MathUtils.degToRad(this.#fieldOfView / 2))
  }

  setLens(aspect: number, fieldOfView: number): void {
    this.#aspect = aspect
    this.#fieldOfView = fieldOfView
    this.#update()
  }

  place(eye: Vector3, yaw: number, pitch: number, distance = this.distance): void {
    this.eye.copy(eye)
    Object.assign(this, { yaw, pitch, distance, straight: undefined })
    this.#update()
  }

  move(offset: Vector3): void {
    this.eye.add(offset)
    this.#update()
  }

  /** Turns about a point: the eye itself to look round, or something in the level to orbit it. */
  turn(yaw: number, pitch: number, about: Vector3): void {
    const pivot = about.clone()
    const before = this.orientation
    this.yaw += yaw
    this.pitch = MathUtils.clamp(this.pitch + pitch, -90, 90)
    this.straight = undefined
    this.eye.sub(pivot).applyQuaternion(this.orientation.multiply(before.invert())).add(pivot)
    this.#update()
  }

  /** Closes in on a point, which stays where it is on screen. A factor over 1 backs away. */
  zoom(factor: number, towards: Vector3): void {
    const offset = this.eye.clone().sub(towards)
    const reach = this.straight ? this.distance : offset.length()
    if (reach * factor > FARTHEST / 2 || (this.straight && reach * factor < CLOSEST_FOCUS)) return
    // Close to a surface the steps stop shrinking, so that the wheel can carry on through it.
    const travel = (1 - factor) * (this.straight ? offset.length() : Math.max(reach, 1.5))
    this.eye.addScaledVector(offset.normalize(), -travel)
    this.distance = Math.max(CLOSEST_FOCUS, reach * factor)
    this.#update()
  }

  lookStraight(view: StraightView): void {
    const { yaw, pitch } = STRAIGHT_VIEWS[view]
    this.turn(yaw - this.yaw, pitch - this.pitch, this.focus)
    this.straight = view
    this.#update()
  }

  /** Backs off along the present line of sight until all of a box is in view. */
  frame(box: Box3, nearest = 2.5): void {
    if (box.isEmpty()) return
    const centre = box.getCenter(new Vector3())
    const toView = this.orientation.invert()
    const slope = 0.88 * Math.tan(MathUtils.degToRad(this.#fieldOfView / 2))
    this.distance = nearest
    for (let n = 0; n < 8; n++) {
      const corner = new Vector3(
        (n & 1 ? box.max : box.min).x,
        (n & 2 ? box.max : box.min).y,
        (n & 4 ? box.max : box.min).z,
      )
      const { x, y, z } = corner.sub(centre).applyQuaternion(toView)
      this.distance = Math.max(
        this.distance,
        Math.max(Math.abs(x) / this.#aspect, Math.abs(y)) / slope + (this.straight ? 0 : z),
      )
    }
    this.eye.copy(centre).addScaledVector(this.forward, -this.distance)
    this.#update()
  }

  #update(): void {
    const half = this.spanAt(this.focus) / 2
    Object.assign(this.#perspective, {
      aspect: this.#aspect,
      fov: this.#fieldOfView,
      near: NEAREST,
      far: FARTHEST,
    })
    // A straight view also sees what is behind the eye, so zooming never cuts into the level.
    Object.assign(this.#flat, {
      top: half,
      bottom: -half,
      right: half * this.#aspect,
      left: -half * this.#aspect,
      near: -FARTHEST / 4,
      far: FARTHEST / 4,
    })
    this.camera.position.copy(this.eye)
    this.camera.quaternion.copy(this.orientation)
    this.camera.updateProjectionMatrix()
    this.camera.updateMatrixWorld()
    this.#changed()
  }
}
