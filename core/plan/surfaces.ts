import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { Edges } from './edges.ts'
import { crossingOf, eachTriangle, upwardArea } from './parts.ts'
import { holds, rectangleRound, type Region, type Storey, type Surface } from './plan.ts'
import { covers, split, type Regions } from './regions.ts'
import type { Spot } from './standing.ts'

/** In metres. Level ground within one step of this is one surface, so that the relief of tiles is not drawn. */
const STEP = 0.15
/** In metres. A triangle that rises no more is level. */
const LEVEL = 0.02
const RELIEF = 0.12
/** Slopes are drawn in bands, as contours are, of at least this many steps and no more than so many bands. */
const BANDS = { steps: 2, most: 24 }
/** Spots that are asked whether a piece of ground is used. */
const MOST_ASKED = 25
/** In square metres. Smaller pieces are judged all together. */
const LEAST_PIECE = 4

interface Layer {
  edges: Edges
  /** The heights that it holds. */
  low: number
  high: number
  sloped: boolean
}

/** What is seen from the cut, looking down. Drawn in this order, higher ground hides lower. */
export function surfacesOf(
  meshes: TriangleMesh[],
  storey: Storey,
  spots: Spot[],
  regions: Regions,
): Surface[] {
  return layersOf(meshes, storey).flatMap(({ edges, low, high, sloped }) => {
    const region = regions.unite(edges.chain().loops)
    if (region.length === 0) return []
    const rise = (low + high) / 2 - storey.floor
    const here = spots.filter(({ y }) => y >= low && y < high)
    if (here.every(({ used }) => used)) return { region, rise, sloped, outside: false }
    if (!here.some(({ used }) => used)) return { region, rise, sloped, outside: true }
    const pieces = split(region, LEAST_PIECE)
    const outside = pieces.map((piece) => isOutside(piece, here))
    const sides = [false, true].map((side) => pieces.filter((_, at) => outside[at] === side).flat())
    return sides.flatMap((side, at) =>
      side.length > 0 ? { region: side, rise, sloped, outside: at === 1 } : [],
    )
  })
}

function isOutside(piece: Region, spots: Spot[]): boolean {
  const box = rectangleRound(piece.flat())
  const near = spots.filter(({ x, z }) => holds(box, [x, z]))
  const every = Math.ceil(near.length / MOST_ASKED)
  const on = near.filter(({ x, z }, at) => at % every === 0 && covers(piece, [x, z]))
  return on.filter(({ used }) => !used).length > 0.8 * on.length
}

function layersOf(meshes: TriangleMesh[], { floor, cut, depth }: Storey): Layer[] {
  const layers = new Map<number, Layer>()
  function add(corners: Vec3[], step: number, steps: number, sloped: boolean): void {
    // A band of slope lies under the level ground that is within its heights.
    const order = 2 * step - Number(sloped)
    const low = floor + (step - 0.5) * STEP
    const layer = layers.get(order) ?? { edges: new Edges(), low, high: low + steps * STEP, sloped }
    layers.set(order, layer)
    corners.forEach((to, at) => {
      const from = corners[(at + 1) % corners.length]
      layer.edges.add([from.x, from.z], [to.x, to.z])
    })
  }
  const stepOf = (y: number): number => Math.round((y - floor) / STEP)

  const slopes: Vec3[][] = []
  let lowest = cut
  for (const mesh of meshes) {
    eachTriangle(mesh, [depth, cut], (a, b, c) => {
      if (upwardArea(a, b, c) <= 1e-9) return
      const [low, high] = [Math.min(a.y, b.y, c.y), Math.max(a.y, b.y, c.y)]
      // The bevels of paving belong to the floor.
      if (low > floor - RELIEF && high < floor + RELIEF) return add([a, b, c], 0, 1, false)
      if (high - low <= LEVEL) return add([a, b, c], stepOf(low), 1, false)
      slopes.push([a, b, c])
      lowest = Math.min(lowest, Math.max(low, depth))
    })
  }
  const steps = Math.max(BANDS.steps, Math.ceil((cut - lowest) / STEP / BANDS.most))
  for (const corners of slopes) {
    const heights = corners.map(({ y }) => y)
    const first = Math.floor(stepOf(Math.max(depth, Math.min(...heights))) / steps) * steps
    for (let step = first; step <= stepOf(Math.min(cut, Math.max(...heights))); step += steps) {
      const [low, high] = [step, step + steps].map((each) => floor + (each - 0.5) * STEP)
      add(clip(clip(corners, Math.max(low, depth), 1), Math.min(high, cut), -1), step, steps, true)
    }
  }
  return [...layers].sort(([a], [b]) => a - b).map(([, layer]) => layer)
}

/** The part of a polygon over a height or, with a `side` of -1, under it. */
function clip(corners: Vec3[], height: number, side: 1 | -1): Vec3[] {
  const kept: Vec3[] = []
  corners.forEach((a, at) => {
    const b = corners[(at + 1) % corners.length]
    const [keepsA, keepsB] = [(a.y - height) * side >= 0, (b.y - height) * side >= 0]
    if (keepsA) kept.push(a)
    if (keepsA !== keepsB) kept.push(crossingOf(a, b, height))
  })
  return kept
}
