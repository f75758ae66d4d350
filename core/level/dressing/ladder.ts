import { mergeMeshes } from '../../geometry/triangle-mesh.ts'
import { bar, darker, type Blank, type Outfit } from './parts.ts'

/** In metres. */
const [RUNG_GAP, RAIL] = [0.3, 0.06]
const MOST_RUNGS = 300

/** Rails and rungs stand in the middle of its depth, on brackets that reach a wall on either side. */
export function ladderOutfit({ size: [width, height, depth], colour }: Blank): Outfit {
  const rail = Math.min(RAIL, width / 4, depth, height / 4)
  const count = Math.min(MOST_RUNGS, Math.max(1, Math.round(height / RUNG_GAP)))
  const rungs = Array.from({ length: count }, (_, rung) =>
    bar([0, ((rung + 0.5) / count - 0.5) * height, 0], [width - 2 * rail, rail * 0.6, rail * 0.6]),
  )
  const rails = [-1, 1].flatMap((side) => {
    const x = (side * (width - rail)) / 2
    const brackets = [-0.4, 0.4].map((up) => bar([x, up * height, 0], [rail / 2, rail / 2, depth]))
    return [bar([x, 0, 0], [rail, height, rail]), ...brackets]
  })
  return {
    parts: [
      { mesh: mergeMeshes(rungs), colour },
      { mesh: mergeMeshes(rails), colour: darker(colour) },
    ],
    letterings: [],
  }
}
