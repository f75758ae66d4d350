import earcut from 'earcut'
import type { NumberList } from './number-list.ts'

type Coordinates = Float32Array | Float64Array | number[]
type Corners = Int32Array | Uint32Array

let flat = new Float64Array(64)

/**
 * Splits the polygon whose vertex numbers are `corners[start]` up to `corners[end]`. It may be concave.
 * Adds three places in `corners` to `into` for each triangle, wound as the polygon is.
 */
export function triangulate(
  positions: Coordinates,
  corners: Corners,
  start: number,
  end: number,
  into: NumberList<Uint32Array>,
): void {
  const count = end - start
  if (count > 3) {
    flatten(positions, corners, start, end)
    if (!isConvex(count) && clipEars(start, count, into)) return
  }
  for (let corner = start + 2; corner < end; corner++) into.push3(start, corner - 1, corner)
}

/** `rings` has the number of corners in the outline, then in each hole. Gives three places in `corners` for each triangle. */
export function triangulateWithHoles(positions: Coordinates, corners: Corners, rings: number[]): number[][] {
  flatten(positions, corners, 0, corners.length, rings[0])
  let start = 0
  const holes = rings.slice(0, -1).map((size) => (start += size))
  const ears = earcut(flat.subarray(0, corners.length * 2), holes)
  return Array.from({ length: ears.length / 3 }, (_, ear) => {
    const [a, b, c] = ears.slice(ear * 3, ear * 3 + 3)
    return turn(a, b, c) < 0 ? [a, c, b] : [a, b, c]
  })
}

/** Fills `flat` with the polygon as seen along its normal's longest axis, its outline anticlockwise. */
function flatten(
  positions: Coordinates,
  corners: Corners,
  start: number,
  end: number,
  outlineEnd = end,
): void {
  let x = 0
  let y = 0
  let z = 0
  for (let corner = start, a = corners[outlineEnd - 1] * 3; corner < outlineEnd; corner++) {
    const b = corners[corner] * 3
    x += (positions[a + 1] - positions[b + 1]) * (positions[a + 2] + positions[b + 2])
    y += (positions[a + 2] - positions[b + 2]) * (positions[a] + positions[b])
    z += (positions[a] - positions[b]) * (positions[a + 1] + positions[b + 1])
    a = b
  }
  const longest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z))
  const axis = longest === Math.abs(x) ? 0 : longest === Math.abs(y) ? 1 : 2
  const side = (axis === 0 ? x : axis === 1 ? y : z) < 0 ? -1 : 1
  if (flat.length < (end - start) * 2) flat = new Float64Array((end - start) * 4)
  for (let corner = start, to = 0; corner < end; corner++) {
    flat[to++] = positions[corners[corner] * 3 + ((axis + 1) % 3)] * side
    flat[to++] = positions[corners[corner] * 3 + ((axis + 2) % 3)]
  }
}

/** Positive when the way through three corners of `flat` bends left. */
function turn(a: number, b: number, c: number): number {
  const x = flat[a * 2]
  const y = flat[a * 2 + 1]
  return (flat[b * 2] - x) * (flat[c * 2 + 1] - y) - (flat[b * 2 + 1] - y) * (flat[c * 2] - x)
}

function isConvex(count: number): boolean {
  for (let a = count - 2, b = count - 1, c = 0; c < count; a = b, b = c++) {
    if (turn(a, b, c) < 0) return false
    // A repeated corner would hide a bend to the right.
    if (flat[b * 2] === flat[c * 2] && flat[b * 2 + 1] === flat[c * 2 + 1]) return false
  }
  return true
}

function clipEars(start: number, count: number, into: NumberList<Uint32Array>): boolean {
  const ears = earcut(flat.subarray(0, count * 2))
  for (let at = 0; at < ears.length; at += 3) {
    const [a, b, c] = [ears[at], ears[at + 1], ears[at + 2]]
    if (turn(a, b, c) < 0) into.push3(start + a, start + c, start + b)
    else into.push3(start + a, start + b, start + c)
  }
  return ears.length > 0
}

/** Adds a strip's triangles to `into`, less those that only join one run to the next. */
export function unrollStrip(vertices: Uint32Array, into: NumberList<Uint32Array>): void {
  for (let last = 2; last < vertices.length; last++) {
    const odd = last % 2
    const [a, b, c] = [vertices[last - 2], vertices[last - 1 + odd], vertices[last - odd]]
    if (a !== b && b !== c && a !== c) into.push3(a, b, c)
  }
}
