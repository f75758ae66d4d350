import type { Point2 } from '../geometry/polygon.ts'
import type { RoleType } from '../level/schema/roles.ts'

// A plan is plain data, so that it can come from a worker. Its points are X and Z, in metres.

/** Outlines that run from +X round to +Z, and holes that run the other way. */
export type Region = Point2[][]
export type Line = Point2[]

export interface Rectangle {
  min: Point2
  max: Point2
}

export interface Storey {
  name: string
  /** The height of its main floor. */
  floor: number
  /** The height at which walls are cut. */
  cut: number
  /** What stands from `bottom` up to `top` is on this storey. */
  bottom: number
  top: number
  /** Floors are seen down to here, as in a pit or a stairwell. */
  depth: number
}

/** Ground at one height, or one band of a slope. */
export interface Surface {
  region: Region
  /** Over the storey's floor. */
  rise: number
  sloped: boolean
  /** A roof or scenery, which no floor leads to. */
  outside: boolean
}

/** What the cutting plane meets. A mesh that has no inside gives only lines. */
export interface Section {
  filled: Region
  /** The inside of what is too thick to be a wall, such as rock. It is hatched, and not filled. */
  mass: Region
  lines: Line[]
}

export type Pen = 'outline' | 'fine' | 'overhead' | 'arrow' | 'body' | 'solid' | 'zone' | 'glass'

export interface Stroke {
  pen: Pen
  points: Line
}

/** An object that is drawn by a symbol of its own, or named. */
export interface Figure {
  /** Its placed id. */
  id: string
  kind: RoleType | 'room' | 'flight' | 'light' | 'furniture'
  strokes: Stroke[]
  /** Where its sign or name goes. */
  at: Point2
  /** The name of a room or of furniture must fit in here. */
  within?: Line
  name?: string
  /** A second line, such as a room's area. */
  note?: string
  /** Of a volume: how far its top is over the storey's floor. Higher ground hides it. */
  rise?: number
  /** A door that the player cannot simply open. */
  locked?: boolean
}

export interface Plan {
  storey: Storey
  /** Round all that matters on this storey, without the scenery. */
  frame: Rectangle
  /** Lowest first. */
  surfaces: Surface[]
  walls: Section
  /** What is cut, but stands in a room and stops short of its ceiling. */
  fittings: Section
  /** The walls of the storey below. */
  below: Section
  figures: Figure[]
}

export function isOn({ bottom, top }: Storey, height: number): boolean {
  return height >= bottom && height < top
}

export function rectangleRound(points: Iterable<Point2>, margin = 0): Rectangle {
  const min: Point2 = [Infinity, Infinity]
  const max: Point2 = [-Infinity, -Infinity]
  for (const point of points) {
    for (const axis of [0, 1]) {
      min[axis] = Math.min(min[axis], point[axis] - margin)
      max[axis] = Math.max(max[axis], point[axis] + margin)
    }
  }
  return { min, max }
}

export function holds({ min, max }: Rectangle, [x, z]: Point2): boolean {
  return x >= min[0] && x <= max[0] && z >= min[1] && z <= max[1]
}

export function middleOf({ min, max }: Rectangle): Point2 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2]
}

export function apart(a: Point2, b: Point2): number {
  return Math.sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))
}

export function between(a: Point2, b: Point2, share: number): Point2 {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}
