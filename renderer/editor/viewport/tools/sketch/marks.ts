import { Vector2, Vector3 } from 'three'
import type { Viewport } from '../../viewport.ts'

/** Something that a tool draws over the level. It is placed in the world, but its weight is in pixels. */
export interface Mark {
  /** `edges` takes its points in pairs. `arrow`, `block` and `dot` are lines with that at their last point. */
  kind: 'line' | 'edges' | 'guide' | 'area' | 'arrow' | 'block' | 'dot' | 'label' | 'warning'
  points: Vector3[]
  colour?: string
  /** What a label or a warning says, or what a handle is called. */
  text?: string
  lit?: boolean
}

/** A mark as it falls on the screen: unbroken runs of points, less what is behind the camera. */
export interface FlatMark extends Omit<Mark, 'points'> {
  runs: Vector2[][]
}

const NEAREST = 0.1

export function flatten(viewport: Viewport, { points, ...mark }: Mark): FlatMark {
  const { eye, forward, straight } = viewport.rig
  const depthOf = (point: Vector3): number => (straight ? 1 : point.clone().sub(eye).dot(forward) - NEAREST)
  const runs: Vector3[][] = [[]]
  points.forEach((point, index) => {
    const before = mark.kind === 'edges' && index % 2 === 0 ? undefined : points[index - 1]
    const depth = depthOf(point)
    if (!before || (depth > 0 && depthOf(before) <= 0)) runs.push([])
    const run = runs[runs.length - 1]
    if (before && depth > 0 !== depthOf(before) > 0)
      run.push(point.clone().lerp(before, depth / (depth - depthOf(before))))
    if (depth > 0) run.push(point)
  })
  const onScreen = runs.map((run) => run.flatMap((point) => viewport.toScreen(point) ?? []))
  return { ...mark, runs: onScreen.filter((run) => run.length > 0) }
}

/** In pixels. It is zero inside an area. */
export function distanceToMark({ kind, runs }: FlatMark, at: Vector2): number {
  let least = Infinity
  for (const run of runs) {
    const sides = run.map((from, index) => ({
      along: (run[index + 1] ?? (kind === 'area' ? run[0] : from)).clone().sub(from),
      out: at.clone().sub(from),
    }))
    const turns = sides.map(({ along, out }) => Math.sign(along.cross(out)))
    if (kind === 'area' && turns.every((turn) => turn !== 0 && turn === turns[0])) return 0
    for (const { along, out } of sides) {
      const share = Math.min(1, Math.max(0, out.dot(along) / (along.lengthSq() || 1)))
      least = Math.min(least, out.addScaledVector(along, -share).length())
    }
  }
  return least
}

/** How many metres one pixel spans at a point. */
export function pixelAt({ rig, size }: Viewport, point: Vector3): number {
  return rig.spanAt(point) / size.y
}

/** From the eye towards a point, of length 1. */
export function sightTo({ rig }: Viewport, point: Vector3): Vector3 {
  return rig.straight ? rig.forward : point.clone().sub(rig.eye).normalize()
}

/** Points on the ellipse with these half-axes, between two angles in radians. */
export function arc(centre: Vector3, u: Vector3, v: Vector3, from = 0, to = 2 * Math.PI): Vector3[] {
  const count = Math.max(1, Math.ceil(Math.abs(to - from) / 0.1))
  return Array.from({ length: count + 1 }, (_, index) => {
    const angle = from + ((to - from) * index) / count
    return new Vector3().copy(centre).addScaledVector(u, Math.cos(angle)).addScaledVector(v, Math.sin(angle))
  })
}

export function parallelogram(centre: Vector3, u: Vector3, v: Vector3): Vector3[] {
  const corner = (a: number, b: number): Vector3 => centre.clone().addScaledVector(u, a).addScaledVector(v, b)
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]
}

export function label(at: Vector3, text: string, colour?: string): Mark {
  return { kind: 'label', points: [at], text, colour }
}

export function metres(length: number): string {
  return `${Number(length.toFixed(2)) + 0} m`
}

export function pixelsApart(a: { x: number; y: number }, b: { x: number; y: number }): number {
  return new Vector2().copy(a).distanceTo(b)
}
