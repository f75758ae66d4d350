import type { Vector3 } from 'three'
import type { Drawn } from '../level/level-view.ts'
import type { PickHit } from '../picking.ts'
import type { Pointer } from './tool.ts'
import type { Viewport } from '../viewport.ts'
import { cornersOf } from './selection-frame.ts'
import { pixelsApart } from './sketch/marks.ts'

const REACH_PIXELS = 16
/** A kit piece's true corner is often bevelled away, so the corner of its bounds wins by this many pixels. */
const CORNER_BIAS = 6
/** A corner is as often aimed at from just outside its object as from inside. */
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x * 9, y * 9]))

function boundingCorners({ localBox, matrix }: Drawn): Vector3[] {
  return localBox.isEmpty() ? [] : cornersOf(localBox).map((corner) => corner.applyMatrix4(matrix))
}

/** The vertex or bounding corner of a solid that the pointer is on, if any. */
export function vertexUnder(
  viewport: Viewport,
  pointer: Pointer,
  except?: ReadonlySet<string>,
): Vector3 | undefined {
  const hits = AROUND.flatMap(
    ([x, y]) => viewport.pickSurface(viewport.rayAt(pointer.x + x, pointer.y + y), except) ?? [],
  )
  return nearestVertex(viewport, pointer, hits, REACH_PIXELS)
}

export function nearestVertex(
  viewport: Viewport,
  pointer: Pointer,
  hits: PickHit[],
  reach = Infinity,
): Vector3 | undefined {
  let best: { vertex: Vector3; score: number } | undefined
  for (const { drawn, corners, point } of hits) {
    for (const [vertices, bias] of [
      [corners, 0],
      [boundingCorners(drawn), CORNER_BIAS],
    ] as const) {
      for (const vertex of vertices) {
        const at = viewport.toScreen(vertex)
        const pixels = at ? pixelsApart(at, pointer) : Infinity
        // Of two that line up, the one by the surface in sight is meant.
        const score = pixels - bias + vertex.distanceTo(point)
        if (pixels <= reach && score < (best?.score ?? Infinity)) best = { vertex, score }
      }
    }
  }
  return best?.vertex
}
