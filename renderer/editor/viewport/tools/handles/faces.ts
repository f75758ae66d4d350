import { Vector3 } from 'three'
import type { Triple } from '../../../../../core/geometry/vec3.ts'
import type { Pointer } from '../tool.ts'
import type { Viewport } from '../../viewport.ts'
import { alongLine, AXIS_NAMES } from '../rays.ts'
import { isLocked } from '../selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../session.ts'
import { parallelogram, pixelAt, sightTo, type Mark } from '../sketch/marks.ts'
import { gridStep, roundTo, snapsToVertices } from '../snap-settings.ts'
import { resizeShape } from '../transforms.ts'
import { vertexUnder } from '../vertices.ts'
import { END_ON } from './arms.ts'
import { selectedShape, selectedShapeSizes } from './sizes.ts'

/** In pixels. The dots of a thin shape stand off from it by this much, so that they can be told apart. */
const APART = 22
const THINNEST = 0.01

interface Face {
  id: string
  size: Triple
  axis: number
  middle: Vector3
  outward: Vector3
  /** Metres in the world to one in the shape. */
  scale: number
}

/** A dot on each face of the selected blockout shape to push and pull it by, but none within `clear` pixels of its middle. */
export function faceHandles(viewport: Viewport, clear = 0): Handle[] {
  const selected = selectedShape(viewport)
  if (!selected || isLocked(viewport.editor, selected.drawn.placed.owner)) return []
  const { drawn, shape } = selected
  const centre = new Vector3().setFromMatrixPosition(drawn.matrix)
  const sight = sightTo(viewport, centre)
  const pixel = pixelAt(viewport, centre)
  const halves = shape.size.map((side, axis) =>
    new Vector3().setFromMatrixColumn(drawn.matrix, axis).multiplyScalar(side / 2),
  )
  return shape.size.flatMap((side, axis) =>
    [1, -1].flatMap((sign): Handle[] => {
      const column = new Vector3().setFromMatrixColumn(drawn.matrix, axis).multiplyScalar(sign)
      const scale = column.length()
      const outward = column.normalize()
      const reach = (side * scale) / 2
      const pixelAlong = pixel / outward.clone().projectOnPlane(sight).length()
      if (Math.abs(outward.dot(sight)) > END_ON || reach < clear * pixelAlong) return []
      const middle = centre.clone().addScaledVector(outward, reach)
      const face = { id: drawn.placed.owner, size: shape.size, axis, middle, outward, scale }
      const points = [middle, centre.clone().addScaledVector(outward, Math.max(reach, APART * pixelAlong))]
      const [u, v] = halves.toSpliced(axis, 1)
      const shows: Mark = { kind: 'area', points: parallelogram(middle, u, v) }
      const text = `Face ${sign > 0 ? '+' : '-'}${AXIS_NAMES[axis]}`
      return [
        { mark: { kind: 'dot', points, text }, shows, grab: (start) => pullDrag(viewport, face, start) },
      ]
    }),
  )
}

function pullDrag(
  viewport: Viewport,
  { id, size, axis, middle, outward, scale }: Face,
  start: Pointer,
): Drag {
  const sight = sightTo(viewport, middle)
  const reachOf = ({ ray }: Pointer): number | undefined => alongLine(ray, middle, outward, sight)
  const grabbed = reachOf(start) ?? 0
  const mostPush = size[axis] * scale - THINNEST
  return editingDrag<number>(viewport.editor, start, {
    label: 'Resize',
    read(pointer) {
      const vertex = snapsToVertices.get() ? vertexUnder(viewport, pointer, new Set([id])) : undefined
      if (vertex) return Math.max(-mostPush, vertex.clone().sub(middle).dot(outward))
      const reach = reachOf(pointer)
      const step = gridStep(pointer)
      const least = -Math.max(0, Math.floor(mostPush / step)) * step
      return reach === undefined ? undefined : Math.max(least, roundTo(reach - grabbed, step))
    },
    apply(gesture, pull) {
      const resized = size.with(axis, size[axis] + pull / scale) as Triple
      gesture.update((level) => resizeShape(level, id, resized, outward.clone().multiplyScalar(pull / 2)))
    },
    marks: (pull) => [
      { kind: 'dot', points: [middle.clone().addScaledVector(outward, pull)], lit: true },
      ...selectedShapeSizes(viewport),
    ],
  })
}
