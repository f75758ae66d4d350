import { cross, length, subtract, vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'
import type { Surface } from '../../scene.ts'
import type { Patch } from './parse.ts'

/** In map units: how far the triangles may lie from the curve. This is 1.6 cm. */
const TOLERANCE = 0.5
const MOST_STEPS = 32
/** In square map units. A cap or a cone draws a whole row of points into one, which leaves such triangles. */
const LEAST_AREA = 1e-6

/** A place along one side of a patch: the first of three control points, and the share of each. */
interface Sample {
  first: number
  shares: number[]
}

export function triangleCountOf(patch: Patch): number {
  const [across, down] = samplesOf(patch)
  return 2 * (across.length - 1) * (down.length - 1)
}

/** A patch is a grid of quadratic Bézier surfaces, each on three by three of its points. */
export function tessellate(patch: Patch): Surface {
  const [across, down] = samplesOf(patch)
  const vertices = across.flatMap((column) => down.map((row) => pointAt(patch, column, row)))
  const corners = vertices.map(([x, y, z]) => vec3(x, y, z))
  const indices: number[] = []
  const add = (a: number, b: number, c: number): void => {
    const normal = cross(subtract(corners[b], corners[a]), subtract(corners[c], corners[a]))
    if (length(normal) > LEAST_AREA) indices.push(a, b, c)
  }
  for (let column = 1; column < across.length; column++) {
    for (let row = 1; row < down.length; row++) {
      const far = column * down.length + row
      add(far - down.length - 1, far - 1, far)
      add(far - down.length - 1, far, far - down.length)
    }
  }
  return {
    positions: new Float64Array(vertices.flatMap((vertex) => vertex.slice(0, 3))),
    uvs: new Float32Array(vertices.flatMap((vertex) => vertex.slice(3))),
    indices: new Uint32Array(indices),
    smooth: true,
  }
}

function pointAt({ points }: Patch, column: Sample, row: Sample): number[] {
  const sum = [0, 0, 0, 0, 0]
  column.shares.forEach((across, i) =>
    row.shares.forEach((down, j) =>
      points[column.first + i][row.first + j].forEach((value, at) => (sum[at] += value * across * down)),
    ),
  )
  return sum
}

function samplesOf({ points }: Patch): Sample[][] {
  const grid = points.map((column) => column.map(([x, y, z]) => vec3(x, y, z)))
  const turned = grid[0].map((_, row) => grid.map((column) => column[row]))
  return [grid, turned].map(samplesAlong)
}

/** A span is cut alike in every row, so that the patch has no cracks. */
function samplesAlong(grid: Vec3[][]): Sample[] {
  const samples: Sample[] = [{ first: 0, shares: [1, 0, 0] }]
  for (let first = 0; first + 2 < grid.length; first += 2) {
    const [start, middle, end] = grid.slice(first, first + 3)
    const bulge = start.reduce((most, _, row) => {
      const bend = subtract(subtract(end[row], middle[row]), subtract(middle[row], start[row]))
      // Straight edges that are not in one plane make a curve too.
      const last = Math.max(0, row - 2)
      const twist = subtract(subtract(end[row], start[row]), subtract(end[last], start[last]))
      return Math.max(most, length(bend) / 4, length(twist) / 4)
    }, 0)
    // A chord's distance from a parabola falls with the square of the number of chords.
    const steps = Math.min(MOST_STEPS, Math.ceil(Math.sqrt(bulge / TOLERANCE)) || 1)
    for (let step = 1; step <= steps; step++) {
      const share = step / steps
      samples.push({ first, shares: [(1 - share) ** 2, 2 * share * (1 - share), share ** 2] })
    }
  }
  return samples
}
