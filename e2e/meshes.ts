import { boxRound } from '../core/play/bake/pieces.ts'
import type { Triple } from '../core/geometry/vec3.ts'

export const PIXEL_PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGM4UaEBAAN0AWnL+tDXAAAAAElFTkSuQmCC',
  'base64',
)

/** The text of an OBJ file with a named object for each box, given by two corners. */
export function boxesAsObj(boxes: Record<string, [min: Triple, max: Triple]>): string {
  const threes = (numbers: Iterable<number>) => [...numbers].join(' ').match(/\S+ \S+ \S+/g)!
  return Object.entries(boxes)
    .flatMap(([name, [min, max]], count) => {
      const { positions, indices } = boxRound({ min, max })
      return [
        `o ${name}`,
        ...threes(positions).map((v) => `v ${v}`),
        ...threes(indices.map((n) => n + 1 + count * 8)).map((f) => `f ${f}`),
        '',
      ]
    })
    .join('\n')
}
