import type { Point2 } from '../geometry/polygon.ts'
import { transformPoint } from '../geometry/transform.ts'
import { fromTriple, normalize, type Triple } from '../geometry/vec3.ts'
import { spiralPoint, spiralStairsSchema, wellShareOf } from '../level/shapes/spiral-stairs.ts'
import { stepCount } from '../level/shapes/stairs.ts'
import type { Part } from './parts.ts'
import { between, type Figure, type Line, type Storey, type Stroke } from './plan.ts'
import { closed } from './section.ts'

/** Stairs or a ramp. `along` runs from 0 at the foot to 1 at the head, and `across` from side to side. */
export interface Flight {
  at: (along: number, across: number) => Point2
  /** 0 for a ramp. */
  steps: number
  /** The share of it that goes once round, which is all that can be seen from above. */
  lap: number
  /** The straight pieces that the whole of one side is drawn with. */
  pieces: number
  /** Round the post of a spiral. */
  post?: Line
}

/** One that is tipped over is no way up, and is cut like any solid. */
export function flightOf({ member: { object, transform }, built }: Part): Flight | undefined {
  const { shape } = object
  if (!built || normalize(transform.y).y < 0.99) return undefined
  const flat = (point: Triple): Point2 => {
    const { x, z } = transformPoint(transform, fromTriple(point))
    return [x, z]
  }
  if (shape?.type === 'spiral-stairs') {
    const stairs = spiralStairsSchema.parse(shape)
    const well = wellShareOf(stairs)
    const round = (angle: number, share: number): Point2 => flat(spiralPoint(stairs, angle, share, 0))
    return {
      at: (along, across) => round(along * stairs.turn, well + (1 - well) * across),
      steps: stepCount(stairs),
      lap: Math.min(1, 360 / stairs.turn),
      pieces: stairs.turn / 6,
      post: stairs.post ? Array.from({ length: 24 }, (_, at) => round(15 * at, well)) : undefined,
    }
  }
  if (shape?.type !== 'stairs' && shape?.type !== 'ramp') return undefined
  const [width, , depth] = shape.size
  return {
    at: (along, across) => flat([(across - 0.5) * width, 0, (0.5 - along) * depth]),
    steps: shape.type === 'stairs' ? stepCount(shape) : 0,
    lap: 1,
    pieces: 1,
  }
}

/** Treads, and an arrow that points up. What is over the cut is dashed, beyond a break line. */
export function flightFigure({ member, bounds }: Part, flight: Flight, storey: Storey): Figure | undefined {
  const [low, high] = [bounds.min[1], bounds.max[1]]
  if (low > storey.cut || high <= storey.depth) return undefined
  const { at, steps, lap, pieces, post } = flight
  const shareAt = (height: number): number => Math.min(1, Math.max(0, (height - low) / (high - low)))
  const cut = shareAt(storey.cut)
  const from = Math.max(0, cut - lap)
  const end = Math.min(1, from + lap)
  const side = (start: number, stop: number, across: number): Line => {
    const count = Math.max(1, Math.ceil(pieces * (stop - start)))
    return Array.from({ length: count + 1 }, (_, n) => at(start + ((stop - start) * n) / count, across))
  }
  const outline = (start: number, stop: number): Line => [
    ...side(start, stop, 0),
    ...side(start, stop, 1).reverse(),
  ]

  const strokes: Stroke[] = [{ pen: 'body', points: outline(from, cut) }]
  if (cut < end) strokes.push({ pen: 'overhead', points: closed(outline(cut, end)) })
  for (let step = Math.floor(from * steps) + 1; step < end * steps; step++)
    strokes.push({
      pen: step / steps <= cut ? 'fine' : 'overhead',
      points: [at(step / steps, 0), at(step / steps, 1)],
    })
  if (cut < 1) strokes.push({ pen: 'outline', points: breakLine(at(cut, 0), at(cut, 1)) })
  if (post) strokes.push({ pen: 'solid', points: post })
  const margin = 0.06 * (end - from)
  strokes.push({ pen: 'arrow', points: side(from + margin, end - margin, 0.5) })

  return {
    id: member.id,
    kind: 'flight',
    strokes,
    at: at(from + margin, 0.5),
    name: 'UP',
  }
}

function breakLine(a: Point2, b: Point2): Line {
  const off = (share: number, by: number): Point2 => {
    const [x, z] = between(a, b, share)
    return [x + (b[1] - a[1]) * by, z - (b[0] - a[0]) * by]
  }
  return [a, off(0.18, 0), off(0.22, 0.09), off(0.3, -0.09), off(0.34, 0), b]
}
