import type { Vector3 } from 'three'
import { edgesOf } from '../../../../core/geometry/polyhedron.ts'
import { isAmong, pointsOf } from '../../../../core/level/edits/brush-solid.ts'
import type { FaceOf } from '../../../../core/level/edits/brushes.ts'
import { pixelsApart } from '../../viewport/tools/sketch/marks.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { facingOf, toVector, type Brush } from './brushes.ts'

/** A vertex, edge or face. */
export interface Part {
  kind: 'Vertex' | 'Edge' | 'Face'
  /** Its brush. */
  id: string
  points: Vector3[]
  /** It is on the far side of its brush. */
  isBehind: boolean
  face?: FaceOf & { normal: Vector3 }
}

/** Those behind come first, so that those in front are drawn over them and taken first. */
export function partsOf(viewport: Viewport, brushes: Brush[]): Part[] {
  const parts = brushes.flatMap(({ id, solid }): Part[] => {
    const facing = facingOf(viewport, solid)
    const partOf = (kind: Part['kind'], corners: number[]): Part => ({
      kind,
      id,
      points: corners.map((at) => toVector(solid.vertices[at])),
      isBehind: !solid.faces.some(({ loop }, at) => facing[at] && corners.every((one) => loop.includes(one))),
    })
    // In a straight view, a face is either edge on or hides all the rest.
    const faces = solid.faces.flatMap((face, at): Part[] =>
      facing[at] && !viewport.rig.straight
        ? [
            {
              kind: 'Face',
              id,
              points: pointsOf(solid, face).map(toVector),
              isBehind: false,
              face: { id, face: at, normal: toVector(face.normal) },
            },
          ]
        : [],
    )
    return [
      ...edgesOf(solid).map((ends) => partOf('Edge', ends)),
      ...faces,
      ...solid.vertices.map((_, at) => partOf('Vertex', [at])),
    ]
  })
  const rank = ({ kind, isBehind }: Part): number => (kind === 'Edge' ? 0 : 2) + (isBehind ? 0 : 1)
  return parts.sort((a, b) => rank(a) - rank(b))
}

/** Each once, although brushes that meet share some. */
export function verticesOf(brushes: Brush[]): Vector3[] {
  return distinct(brushes.flatMap(({ solid }) => solid.vertices.map(toVector)))
}

export function distinct(points: Vector3[]): Vector3[] {
  const kept: Vector3[] = []
  for (const point of points) if (!isAmong(kept, point)) kept.push(point)
  return kept
}

/** In a straight view, the vertices that are exactly behind these go with them. */
export function withLinedUp(viewport: Viewport, brushes: Brush[], points: Vector3[]): Vector3[] {
  if (!viewport.rig.straight) return points
  const spots = points.flatMap((point) => viewport.toScreen(point) ?? [])
  return verticesOf(brushes).filter((vertex) => {
    const at = viewport.toScreen(vertex)
    return at && spots.some((spot) => pixelsApart(spot, at) < 0.5)
  })
}
