import { Point } from '../geometry/point.ts'
import { GROOVE, MOST_SLIDES } from './tolerances.ts'

/** Entering a plane by less than this, in metres, is the rounding error of a projection. */
const GRAZE = 1e-12

const crease = new Point()

/** The normals of the surfaces met in one move. */
export class Planes {
  readonly normals = Array.from({ length: MOST_SLIDES + 1 }, () => new Point())
  count = 0

  add(normal: Point): void {
    this.normals[this.count++].copy(normal)
  }

  /** Sets `move` to the nearest thing to `wanted` that enters no plane: along a face, along a crease, or nothing. */
  clip(wanted: Point, move: Point): void {
    const { normals, count } = this
    move.copy(wanted)
    if (this.allow(move)) return
    for (let n = count - 1; n >= 0; n--) {
      const normal = normals[n]
      const into = wanted.x * normal.x + wanted.y * normal.y + wanted.z * normal.z
      if (into >= 0) continue
      move.x = wanted.x - normal.x * into
      move.y = wanted.y - normal.y * into
      move.z = wanted.z - normal.z * into
      if (this.allow(move)) return
    }
    let best = 0
    move.clear()
    for (let n = 1; n < count; n++) {
      for (let other = 0; other < n; other++) {
        crease.setCross(normals[n], normals[other])
        crease.normalize()
        const along = wanted.x * crease.x + wanted.y * crease.y + wanted.z * crease.z
        crease.x *= along
        crease.y *= along
        crease.z *= along
        if (Math.abs(along) <= best || !this.allow(crease)) continue
        best = Math.abs(along)
        move.copy(crease)
      }
    }
  }

  /** Whether the newest plane and another form a groove. If so, `floor` is the normal of a floor along it. */
  findGroove(floor: Point): boolean {
    const a = this.normals[this.count - 1]
    for (let other = 0; other < this.count - 1; other++) {
      const b = this.normals[other]
      const widths = Math.sqrt((a.x * a.x + a.z * a.z) * (b.x * b.x + b.z * b.z))
      if (a.x * b.x + a.z * b.z >= GROOVE * widths || a.y + b.y < 1e-3) continue
      crease.setCross(a, b)
      crease.normalize()
      floor.x = -crease.x * crease.y
      floor.y = 1 - crease.y * crease.y
      floor.z = -crease.z * crease.y
      floor.normalize()
      return true
    }
    return false
  }

  private allow({ x, y, z }: Point): boolean {
    for (let n = 0; n < this.count; n++) {
      const normal = this.normals[n]
      if (x * normal.x + y * normal.y + z * normal.z < -GRAZE) return false
    }
    return true
  }
}
