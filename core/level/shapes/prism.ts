import earcut from 'earcut'
import type { TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'

export type Outline = [u: number, v: number][]

/**
 * A closed solid made by sweeping an anticlockwise outline along an axis, centred on the origin.
 * Swept along X, `u` is -Z and `v` is Y. Swept along Y, `u` is X and `v` is -Z. Swept along Z, they are X and Y.
 */
export function prism(
  outline: Outline,
  axis: 'x' | 'y' | 'z',
  depth: number,
  front = earcut(outline.flat()),
): TriangleMesh {
  const count = outline.length
  const corner = ([u, v]: Outline[number], along: number): Triple =>
    axis === 'x' ? [along, v, -u] : axis === 'y' ? [u, along, -v] : [u, v, along]
  const positions = [depth / 2, -depth / 2].flatMap((along) =>
    outline.flatMap((point) => corner(point, along)),
  )
  const back = front.map((index) => index + count).reverse()
  const sides = outline.flatMap((_, a) => {
    const b = (a + 1) % count
    return [a, a + count, b, b, a + count, b + count]
  })
  return { positions: Float64Array.from(positions), indices: Uint32Array.from([...front, ...back, ...sides]) }
}
