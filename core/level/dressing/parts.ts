import { fromPose, type Transform } from '../../geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { boxMesh } from '../shapes/box.ts'

/** What a look is made from. Its own space is in metres about the shape's middle: X right, Y up, Z out of its face. */
export interface Blank {
  size: Triple
  colour: string
}

export interface Part {
  mesh: TriangleMesh
  colour: string
  /** It stays put while the object moves along its own track, as the pointer over a dial does. */
  fixed?: true
}

/** Text that fills a rectangle, which lies about the origin of `at` and faces its Z. */
export interface Lettering {
  text: string
  colour: string
  width: number
  height: number
  at: Transform
}

export interface Outfit {
  /** Drawn in place of the shape. With none, the shape is drawn. */
  parts: Part[]
  letterings: Lettering[]
}

/** How far letters stand off their surface, in metres. */
const RELIEF = 0.003

export function bar(position: Triple, size: Triple): TriangleMesh {
  return transformMesh(fromPose({ position }), boxMesh({ size }))
}

/** The front and the back of something this deep, since nothing says which of them is against a wall. */
export function facesOf(depth: number): Transform[] {
  return [1, -1].map((side) =>
    fromPose({ position: [0, 0, side * (depth / 2 + RELIEF)], rotation: [0, side > 0 ? 0 : 180, 0] }),
  )
}

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))
}

export function darker(colour: string): string {
  const digits = channelsOf(colour).map((value) =>
    Math.round(value * 0.6)
      .toString(16)
      .padStart(2, '0'),
  )
  return `#${digits.join('')}`
}

/** Black or white, whichever reads better on this colour. */
export function inkOn(colour: string): string {
  const [red, green, blue] = channelsOf(colour)
  return 0.3 * red + 0.59 * green + 0.11 * blue > 130 ? '#14110d' : '#fbf7ee'
}
