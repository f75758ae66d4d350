import { MathUtils, Vector3, type Matrix4 } from 'three'
import { tidy, updateObjects } from '../../../../core/level/edits/objects.ts'
import { archMeasures, archSchema, type Arch } from '../../../../core/level/shapes/arch.ts'
import {
  LEAST_TURN,
  MOST_TURN,
  spiralPoint,
  spiralStairsSchema,
  wellShareOf,
  type SpiralStairs,
} from '../../../../core/level/shapes/spiral-stairs.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { END_ON } from '../../viewport/tools/handles/arms.ts'
import { selectedShape, selectedShapeSizes } from '../../viewport/tools/handles/sizes.ts'
import { alongLine, onPlane, UP } from '../../viewport/tools/rays.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import { editingDrag, type Handle } from '../../viewport/tools/session.ts'
import { label, metres, sightTo } from '../../viewport/tools/sketch/marks.ts'
import { gridStep, roundTo, turnStep } from '../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** A number in a shape that has a dot to drag it by. */
interface Knob {
  name: string
  field: string
  value: number
  /** Where the dot is at any value, in the shape's own space. */
  pointAt: (value: number) => Vector3
  show: (value: number) => string
  /** Starts a drag, and gives what reads each place of the pointer as a value. */
  reader: (start: Pointer) => (pointer: Pointer) => number | undefined
}

/** In metres. These measures are small, so a coarse grid would leave them nowhere to go. */
const COARSEST = 0.25
const LEAST = 0.05

/** For an arch's thickness and rise, and the turn and well of spiral stairs. */
export function curveHandles(viewport: Viewport): Handle[] {
  const selected = selectedShape(viewport)
  if (!selected || isLocked(viewport.editor, selected.drawn.placed.owner)) return []
  const { shape, drawn } = selected
  const { matrix, placed } = drawn
  const knobs =
    shape.type === 'arch'
      ? archKnobs(viewport, matrix, archSchema.parse(shape))
      : shape.type === 'spiral-stairs'
        ? spiralKnobs(viewport, matrix, spiralStairsSchema.parse(shape))
        : []
  return knobs.map(({ name, field, value, pointAt, show, reader }): Handle => {
    const pointOf = (at: number): Vector3 => pointAt(at).applyMatrix4(matrix)
    const readOut = (at: number): Handle['mark'] => label(pointOf(at), `${name} ${show(at)}`, COLOURS.chosen)
    return {
      mark: { kind: 'dot', points: [pointOf(value)], colour: COLOURS.chosen, text: name },
      shows: readOut(value),
      grab: (start) =>
        editingDrag(viewport.editor, start, {
          label: `Change the ${name.toLowerCase()}`,
          read: reader(start),
          apply: (gesture, now) =>
            gesture.update((level) =>
              updateObjects(level, [placed.owner], (object) => ({
                ...object,
                shape: { ...shape, [field]: now },
              })),
            ),
          marks: (now) => [
            { kind: 'dot', points: [pointOf(now)], colour: COLOURS.chosen, lit: true },
            readOut(now),
            ...selectedShapeSizes(viewport).filter(({ kind }) => kind === 'warning'),
          ],
        }),
    }
  })
}

/** A length whose dot goes along a line. There is none if that line points at the eye. */
function sliding(
  viewport: Viewport,
  matrix: Matrix4,
  knob: Omit<Knob, 'show' | 'reader'>,
  most: number,
): Knob[] {
  const [from, next] = [0, 1].map((more) => knob.pointAt(knob.value + more).applyMatrix4(matrix))
  const [way, sight] = [next.clone().sub(from).normalize(), sightTo(viewport, from)]
  if (Math.abs(way.dot(sight)) > END_ON) return []
  const reader: Knob['reader'] = (start) => (pointer) => {
    const [grabbed, reach] = [start, pointer].map(({ ray }) => alongLine(ray, from, way, sight))
    if (grabbed === undefined || reach === undefined) return undefined
    const value = knob.value + (reach - grabbed) / from.distanceTo(next)
    return tidy(Math.min(most, Math.max(LEAST, roundTo(value, Math.min(gridStep(pointer), COARSEST)))))
  }
  return [{ ...knob, show: metres, reader }]
}

function archKnobs(viewport: Viewport, matrix: Matrix4, arch: Arch): Knob[] {
  const [width, height, depth] = arch.size
  const { thickness, rise } = archMeasures(arch)
  const front = (Math.sign(eyeIn(viewport, matrix).z) * depth) / 2
  const leg = (at: number): Vector3 => new Vector3(at - width / 2, -height / 2, front)
  const spring = (at: number): Vector3 =>
    new Vector3(width / 2 - thickness, height / 2 - thickness - at, front)
  const thickest = Math.min(0.45 * width, 0.9 * height)
  return [
    ...sliding(
      viewport,
      matrix,
      { name: 'Rise', field: 'rise', value: rise, pointAt: spring },
      height - thickness,
    ),
    ...(arch.form === 'filled'
      ? []
      : sliding(
          viewport,
          matrix,
          { name: 'Thickness', field: 'thickness', value: thickness, pointAt: leg },
          thickest,
        )),
  ]
}

function spiralKnobs(viewport: Viewport, matrix: Matrix4, stairs: SpiralStairs): Knob[] {
  const [width, height, depth] = stairs.size
  const [top, across] = [height / 2, Math.min(width, depth)]
  const head = (turn: number): Vector3 => new Vector3(...spiralPoint(stairs, turn, 1, top))
  const well = (at: number): Vector3 => new Vector3(...spiralPoint(stairs, stairs.turn, at / across, top))
  const toShape = matrix.clone().invert()
  function angleOf({ ray }: Pointer): number | undefined {
    const at = onPlane(ray.clone().applyMatrix4(toShape), head(0), UP)
    return at && MathUtils.radToDeg(Math.atan2(-at.z / depth, (stairs.clockwise ? -at.x : at.x) / width))
  }
  const reader: Knob['reader'] = () => {
    let turn = stairs.turn
    return (pointer) => {
      const angle = angleOf(pointer)
      if (angle === undefined) return undefined
      // It is counted as it goes, so that going round again adds a turn.
      turn += MathUtils.euclideanModulo(angle - turn + 180, 360) - 180
      return MathUtils.clamp(roundTo(turn, turnStep(pointer)), LEAST_TURN, MOST_TURN)
    }
  }
  const value = wellShareOf(stairs) * across
  return [
    { name: 'Turn', field: 'turn', value: stairs.turn, pointAt: head, show: (turn) => `${turn}°`, reader },
    ...sliding(viewport, matrix, { name: 'Well', field: 'well', value, pointAt: well }, 0.9 * across),
  ]
}

function eyeIn({ rig }: Viewport, matrix: Matrix4): Vector3 {
  return rig.eye.clone().applyMatrix4(matrix.clone().invert())
}
