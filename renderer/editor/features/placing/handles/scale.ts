import type { Triple } from '../../../../../core/geometry/vec3.ts'
import type { Pointer } from '../../../viewport/tools/tool.ts'
import type { Viewport } from '../../../viewport/viewport.ts'
import { alongLine, AXIS_COLOURS, AXIS_NAMES } from '../../../viewport/tools/rays.ts'
import type { Frame } from '../../../viewport/tools/selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../../../viewport/tools/session.ts'
import { label, sightTo } from '../../../viewport/tools/sketch/marks.ts'
import { isSnapping, roundTo } from '../../../viewport/tools/snap-settings.ts'
import { scaleObjects } from '../../../viewport/tools/transforms.ts'
import { armsOf } from '../../../viewport/tools/handles/arms.ts'
import { selectedShapeSizes } from '../../../viewport/tools/handles/sizes.ts'

const PIXELS_TO_DOUBLE = 100
const SNAPPED_STEP = 0.1
const FREE_STEP = 0.001

export function scaleHandles(viewport: Viewport, frame: Frame): Handle[] {
  const { pivot, axes } = frame
  const sight = sightTo(viewport, pivot)

  function scaleDrag(start: Pointer, axis: number | undefined, factorAt: (pointer: Pointer) => number): Drag {
    const factorsOf = (factor: number): Triple =>
      axis === undefined ? [factor, factor, factor] : ([1, 1, 1].with(axis, factor) as Triple)
    return editingDrag<number>(viewport.editor, start, {
      label: 'Scale',
      read(pointer) {
        const step = isSnapping(pointer) ? SNAPPED_STEP : FREE_STEP
        const factor = factorAt(pointer)
        return Number.isFinite(factor) ? Math.max(step, roundTo(factor, step)) : undefined
      },
      apply: (gesture, factor) =>
        gesture.update((level, tell) => scaleObjects(level, frame, factorsOf(factor), tell)),
      marks: (factor) => [
        ...selectedShapeSizes(viewport),
        { kind: 'dot', points: [pivot] },
        axis === undefined
          ? label(pivot, `× ${factor}`)
          : label(pivot, `${AXIS_NAMES[axis]} × ${factor}`, AXIS_COLOURS[axis]),
      ],
    })
  }

  const arms = armsOf(viewport, frame, 'block', 'Scale', (axis, start) => {
    const reachOf = ({ ray }: Pointer): number => alongLine(ray, pivot, axes[axis], sight) ?? NaN
    return scaleDrag(start, axis, (pointer) => reachOf(pointer) / reachOf(start))
  })
  const whole: Handle = {
    mark: { kind: 'block', points: [pivot], text: 'Scale evenly' },
    grab: (start) =>
      scaleDrag(start, undefined, ({ x, y }) => 2 ** ((x - start.x + start.y - y) / PIXELS_TO_DOUBLE)),
  }
  return [...arms, whole]
}
