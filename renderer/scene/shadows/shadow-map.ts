import { Box2, Camera, Frustum, Matrix4, Vector2, Vector4, type Box3 } from 'three'

/** Past this many, the stale parts of a map are drawn as one. */
const MOST_PATCHES = 3

const whole = (): Box2 => new Box2(new Vector2(-1, -1), new Vector2(1, 1))
const corner = new Vector4()

/** What a light sees one way. It is kept, and only the patches in which something has changed are drawn again. */
export class ShadowMap {
  readonly camera = Object.assign(new Camera(), { matrixAutoUpdate: false })
  /** In clip space. */
  stale: Box2[] = []
  readonly #toClip = new Matrix4()
  readonly #frustum = new Frustum()

  aim(pose: Matrix4, projection: Matrix4): void {
    const { camera } = this
    camera.matrix.copy(pose)
    camera.projectionMatrix.copy(projection)
    camera.updateMatrixWorld(true)
    this.#frustum.setFromProjectionMatrix(
      this.#toClip.multiplyMatrices(projection, camera.matrixWorldInverse),
    )
    this.stale = [whole()]
  }

  notice(change: Box3): void {
    if (!this.#frustum.intersectsBox(change)) return
    const patch = this.#patchOf(change).intersect(whole())
    if (patch.isEmpty()) return
    const joined = this.stale.find((each, index) => index === MOST_PATCHES - 1 || each.intersectsBox(patch))
    if (joined) joined.union(patch)
    else this.stale.push(patch)
  }

  /** All that can be seen in a patch. */
  frustumOf({ min, max }: Box2): Frustum {
    const crop = new Matrix4().makeOrthographic(min.x, max.x, max.y, min.y, 1, -1)
    return new Frustum().setFromProjectionMatrix(crop.multiply(this.#toClip))
  }

  #patchOf({ min, max }: Box3): Box2 {
    const patch = new Box2()
    for (let bits = 0; bits < 8; bits++) {
      corner.set((bits & 1 ? max : min).x, (bits & 2 ? max : min).y, (bits & 4 ? max : min).z, 1)
      const { x, y, w } = corner.applyMatrix4(this.#toClip)
      if (w <= 0) return whole()
      patch.expandByPoint(new Vector2(x / w, y / w))
    }
    return patch
  }
}
