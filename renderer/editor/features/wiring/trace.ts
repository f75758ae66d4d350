import { Matrix4, Vector2, Vector4, type Camera } from 'three'
import type { Stroke } from './strokes.ts'

/** In CSS pixels. */
const ARROW = { plain: 8, strong: 11 }

/** How far inside each side of the view a point in clip space is. The last is the near plane. */
const SIDES: ((point: Vector4) => number)[] = [
  ({ x, w }) => w + x,
  ({ x, w }) => w - x,
  ({ y, w }) => w + y,
  ({ y, w }) => w - y,
  ({ z, w }) => w + z,
]

/** SVG path data for strokes as this camera sees them: their lines, and their arrowheads. */
export function trace(strokes: Stroke[], camera: Camera, size: Vector2): { lines: string; arrows: string } {
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse)
  const onScreen = ({ x, y, w }: Vector4): Vector2 =>
    new Vector2(((x / w + 1) / 2) * size.x, ((1 - y / w) / 2) * size.y)
  let [lines, arrows] = ['', '']
  for (const { points, arrowAt, strong } of strokes) {
    const ends = points.map(({ x, y, z }) => new Vector4(x, y, z, 1).applyMatrix4(toClip))
    let pen = ''
    for (let at = 1; at < ends.length; at++) {
      const [start, end] = withinView(ends[at - 1], ends[at]).map(onScreen)
      if (!start) continue
      if (pen !== pair(start)) lines += `M${pair(start)}`
      lines += `L${(pen = pair(end))}`
      if (at === arrowAt) arrows += arrowhead(start, end, strong ? ARROW.strong : ARROW.plain)
    }
  }
  return { lines, arrows }
}

/** The ends of the part of a segment that is in view, or none. */
function withinView(start: Vector4, end: Vector4): Vector4[] {
  let [from, to] = [0, 1]
  for (const side of SIDES) {
    const [a, b] = [side(start), side(end)]
    if (a < 0 && b < 0) return []
    if (a < 0) from = Math.max(from, a / (a - b))
    if (b < 0) to = Math.min(to, a / (a - b))
  }
  return from < to ? [from, to].map((share) => start.clone().lerp(end, share)) : []
}

function arrowhead(start: Vector2, tip: Vector2, length: number): string {
  const back = start.clone().sub(tip).setLength(length)
  const across = new Vector2(-back.y, back.x).multiplyScalar(0.45)
  const base = tip.clone().add(back)
  return `M${pair(tip)}L${pair(base.clone().add(across))}L${pair(base.sub(across))}Z`
}

function pair({ x, y }: Vector2): string {
  return `${x.toFixed(1)} ${y.toFixed(1)}`
}
