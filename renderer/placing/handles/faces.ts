import { Vector3 } from 'three'
import type { Triple } from '../../../core/geometry/vec3.ts'
import type { Pointer } from '../../viewport/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { alongLine, AXIS_NAMES } from '../rays.ts'
import { isLocked } from '../selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../session.ts'
import { pixelAt, sightTo } from '../sketch/marks.ts'
import { gridStep, roundTo, snapsToVertices } from '../snap-settings.ts'
import { resizeShape } from '../transforms.ts'
import { vertexUnder } from '../vertices.ts'
import { END_ON } from './arms.ts'
import { selectedShape, selectedShapeSizes } from './sizes.ts'

/** Nearer the middle than this many pixels, a face's handle would be in the way of moving the shape. */
const CROWDED = 18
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

/**
 * A dot on each face of the selected blockout shape, to push and pull it by.
 * With `roomy`, the dots of a thin shape stand off from it, where otherwise they are left out.
 */
export function faceHandles(viewport: Viewport, roomy = false): Handle[] {
  const selected = selectedShape(viewport)
  if (!selected || isLocked(selected.drawn.placed.owner)) return []
  const { drawn, shape } = selected
  const centre = new Vector3().setFromMatrixPosition(drawn.matrix)
  const sight = sightTo(viewport, centre)
  const least = CROWDED * pixelAt(viewport, centre)
  return shape.size.flatMap((side, axis) =>
    [1, -1].flatMap((sign): Handle[] => {
      const column = new Vector3().setFromMatrixColumn(drawn.matrix, axis).multiplyScalar(sign)
      const scale = column.length()
      const outward = column.normalize()
      const reach = (side * scale) / 2
      const clear = least / outward.clone().projectOnPlane(sight).length()
      if (Math.abs(outward.dot(sight)) > END_ON || (reach < clear && !roomy)) return []
      const middle = centre.clone().addScaledVector(outward, reach)
      const face = { id: drawn.placed.owner, size: shape.size, axis, middle, outward, scale }
      const points = [centre.clone().addScaledVector(outward, Math.max(reach, clear))]
      const text = `Face ${sign > 0 ? '+' : '-'}${AXIS_NAMES[axis]}`
      return [{ mark: { kind: 'dot', points, text }, grab: (start) => pullDrag(viewport, face, start) }]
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
  return editingDrag<number>(start, {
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
