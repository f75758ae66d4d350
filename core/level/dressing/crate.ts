import { mergeMeshes } from '../../geometry/triangle-mesh.ts'
import type { Triple } from '../../geometry/vec3.ts'
import { bar, darker, type Blank, type Outfit } from './parts.ts'

const PLANKS = 4

/** Planks in a frame, whose outside is just the box that collides. */
export function crateOutfit({ size, colour }: Blank): Outfit {
  const [width, height, depth] = size
  const beam = Math.min(...size) * 0.11
  const frame = [0, 1, 2].flatMap((along) =>
    [-1, 1].flatMap((one) =>
      [-1, 1].map((other) => {
        const sides = [0, one, other]
        const position = size.map((side, axis) => (sides[(axis - along + 3) % 3] * (side - beam)) / 2)
        // The posts have the corners.
        const length = size[along] - (along === 1 ? 0 : 2 * beam)
        return bar(position as Triple, [beam, beam, beam].with(along, length) as Triple)
      }),
    ),
  )
  const pitch = (height - beam / 2) / PLANKS
  const planks = Array.from({ length: PLANKS }, (_, plank) =>
    bar([0, (plank - (PLANKS - 1) / 2) * pitch, 0], [width - beam / 2, pitch - beam / 6, depth - beam / 2]),
  )
  const inside = bar([0, 0, 0], [width - beam, height - beam, depth - beam])
  return {
    parts: [
      { mesh: mergeMeshes(planks), colour },
      { mesh: mergeMeshes([...frame, inside]), colour: darker(colour) },
    ],
    letterings: [],
  }
}
