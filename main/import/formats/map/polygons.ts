import {
  addScaled,
  cross,
  distance,
  dot,
  lerp,
  normalize,
  scale,
  vec3,
  type Vec3,
} from '../../../../core/geometry/vec3.ts'
import type { Face } from './parse.ts'

/** In map units: half the side of the square from which each face is cut. No map reaches half as far. */
const EXTENT = 2 ** 21
/** In map units: a point this near a plane is on it. Editors round their planes more finely than this. */
const ON_PLANE = 1 / 512
/** Corners are rounded to this many steps a unit, so that the brushes which share one agree on it. */
const STEPS = 1024

export interface Polygon {
  face: Face
  /** Anticlockwise, as seen from outside. */
  corners: Vec3[]
}

/** The sides of a brush, or none if its planes enclose nothing. */
export function polygonsOf(faces: Face[]): Polygon[] {
  const polygons: Polygon[] = []
  for (const face of faces) {
    let corners = squareOn(face)
    for (const other of faces) {
      if (other === face || corners.length === 0) continue
      const repeats =
        polygons.at(-1) && isSamePlane(face, other) && polygons.some((made) => made.face === other)
      corners = repeats ? [] : keepBehind(corners, other)
    }
    corners = corners.map(({ x, y, z }) => vec3(round(x), round(y), round(z)))
    corners = corners.filter((corner, at, all) => distance(corner, all[(at + 1) % all.length]) > ON_PLANE)
    if (corners.some(({ x, y, z }) => !(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < EXTENT / 2)))
      return []
    if (corners.length >= 3) polygons.push({ face, corners })
  }
  return polygons.length >= 4 ? polygons : []
}

/** The height at which a vertical line leaves the top of a brush, if it passes through. */
export function topOf(faces: Face[], x: number, y: number): number | undefined {
  let [bottom, top] = [-Infinity, Infinity]
  for (const { normal, distance: reach } of faces) {
    const room = reach - normal.x * x - normal.y * y
    if (normal.z > 0) top = Math.min(top, room / normal.z)
    else if (normal.z < 0) bottom = Math.max(bottom, room / normal.z)
    else if (room < 0) return undefined
  }
  return bottom <= top ? top : undefined
}

const round = (value: number): number => Math.round(value * STEPS) / STEPS

function isSamePlane(a: Face, b: Face): boolean {
  return Math.abs(a.distance - b.distance) < ON_PLANE && dot(a.normal, b.normal) > 1 - 1e-12
}

function squareOn({ normal, distance: reach }: Face): Vec3[] {
  const right = normalize(cross(Math.abs(normal.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0), normal))
  const up = cross(normal, right)
  const corner = (along: number, above: number): Vec3 =>
    addScaled(addScaled(scale(normal, reach), right, along * EXTENT), up, above * EXTENT)
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]
}

function keepBehind(corners: Vec3[], plane: Face): Vec3[] {
  const heights = corners.map((corner) => dot(corner, plane.normal) - plane.distance)
  if (heights.every((height) => height <= ON_PLANE)) return corners
  const kept: Vec3[] = []
  corners.forEach((corner, at) => {
    const next = (at + 1) % corners.length
    const [here, there] = [heights[at], heights[next]]
    if (here <= ON_PLANE) kept.push(corner)
    if (Math.min(here, there) < -ON_PLANE && Math.max(here, there) > ON_PLANE) {
      kept.push(lerp(corner, corners[next], here / (here - there)))
    }
  })
  return kept
}
