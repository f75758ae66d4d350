import { Vector3, type Matrix4 } from 'three'
import type { Triple } from '../../../../../core/geometry/vec3.ts'
import { playerOf } from '../../../../../core/level/schema/level.ts'
import { climbWarning } from '../../../../../core/level/shapes/climbing.ts'
import { isBlockout, type BlockoutShape } from '../../../../../core/level/shapes/shapes.ts'
import type { Drawn } from '../../level/level-view.ts'
import type { Viewport } from '../../viewport.ts'
import { AXES, AXIS_COLOURS, mainAxisOf } from '../rays.ts'
import { label, metres, sightTo, type Mark } from '../sketch/marks.ts'
import { END_ON } from './arms.ts'

/** The selection, if it is one blockout shape. */
export function selectedShape(viewport: Viewport): { drawn: Drawn; shape: BlockoutShape } | undefined {
  const { editor } = viewport
  const drawn =
    editor.selection.length === 1 ? viewport.level.drawn.get(editor.selection[0])?.at(0) : undefined
  const shape = drawn?.placed.object.shape
  // An instance shows its source's shape, which is resized there.
  const isOwn = drawn?.placed.object.id === drawn?.placed.owner
  return drawn?.visible && isOwn && isBlockout(shape) ? { drawn, shape } : undefined
}

/** The length of each side of the selected shape, and a warning if the player cannot climb it. */
export function selectedShapeSizes(viewport: Viewport): Mark[] {
  const selected = selectedShape(viewport)
  if (!selected) return []
  const { drawn, shape } = selected
  const text = climbWarning(shape, drawn.placed.transform, playerOf(viewport.editor.level))
  const top = drawn.box.getCenter(new Vector3()).setY(drawn.box.max.y)
  const sides = sideLabels(viewport, drawn.matrix, shape.size)
  return text === undefined ? sides : [...sides, { kind: 'warning', points: [top], text }]
}

/** Each is on an edge of the outline as it is seen, so that the three stay apart. */
function sideLabels(viewport: Viewport, matrix: Matrix4, size: Triple): Mark[] {
  const sight = sightTo(viewport, new Vector3().setFromMatrixPosition(matrix))
  const columns = AXES.map((_, axis) => new Vector3().setFromMatrixColumn(matrix, axis))
  const [x, , z] = columns.map((column) => (column.dot(sight) > 0 ? -1 : 1))
  const edges = [new Vector3(0, -1, z), new Vector3(x, 0, -z), new Vector3(x, -1, 0)]
  return columns.flatMap((column, axis) => {
    if (Math.abs(column.clone().normalize().dot(sight)) > END_ON) return []
    const at = edges[axis]
      .multiply(new Vector3(...size))
      .divideScalar(2)
      .applyMatrix4(matrix)
    return label(at, metres(size[axis] * column.length()), AXIS_COLOURS[mainAxisOf(column)])
  })
}
