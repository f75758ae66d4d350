import { MathUtils, Vector3 } from 'three'
import { invert, toPose, transformPoint } from '../../../../core/geometry/transform.ts'
import { toTriple } from '../../../../core/geometry/vec3.ts'
import { tidy, tidyTriple, updateObjects } from '../../../../core/level/edits/objects.ts'
import { worldTransformOf } from '../../../../core/level/placement.ts'
import { playerOf, type Level } from '../../../../core/level/schema/level.ts'
import { hasReturnPoints } from '../../../../core/level/schema/roles.ts'
import type { ShownPatch } from '../../../../core/play/bake.ts'
import { nearestPatch } from '../../../../core/play/bake/safe-points.ts'
import type { Stance } from '../../../../core/play/baked.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { Editor } from '../../document/editor.ts'
import { onPlane, UP } from '../../viewport/tools/rays.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import { editingDrag, type Drag, type Handle } from '../../viewport/tools/session.ts'
import { label, pixelAt, type Mark } from '../../viewport/tools/sketch/marks.ts'
import { roundTo, turnStep } from '../../viewport/tools/snap-settings.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { FAULT_TEXTS, safePatches } from './patch-store.ts'
import { ARROW_LENGTH } from './return-markers.ts'

/** From afar, the handle that turns a point stays this many pixels from the one that moves it. */
const APART = 28

/** For each patch of the selected safe volumes: one dot to move its return point, and one to turn it. */
export function returnPointHandles(viewport: Viewport): Handle[] {
  const { editor } = viewport
  const selected = new Set(editor.selection)
  const patches = safePatches
    .of(editor)
    .getState()
    .patches.filter(({ object }) => selected.has(object) && !isLocked(editor, object))
  return patches.flatMap((patch): Handle[] => {
    const { point, fault } = patch
    const foot = new Vector3(...point.position)
    const reach = Math.max(ARROW_LENGTH, APART * pixelAt(viewport, foot))
    const tip = new Vector3(0, 0, -reach).applyAxisAngle(UP, MathUtils.degToRad(point.yaw)).add(foot)
    const colour = fault ? COLOURS.problem : COLOURS.safe

    let isBarred = false
    function moved({ ray }: Pointer): Stance | undefined {
      const hit = viewport.pickSurface(ray)
      if (!hit || hit.normal.y <= 0.3) return undefined
      const there = { ...point, position: tidyTriple(hit.point.toArray(), 2) }
      // It stops short of where another patch would take it.
      const rivals = patches.filter(({ object }) => object === patch.object)
      isBarred = rivals.length > 1 && nearestPatch(rivals, there, playerOf(editor.level)) !== patch
      return isBarred ? undefined : there
    }
    function turned(pointer: Pointer): Stance | undefined {
      const out = onPlane(pointer.ray, foot, UP)?.sub(foot)
      return (
        out && { ...point, yaw: roundTo(MathUtils.radToDeg(Math.atan2(-out.x, -out.z)), turnStep(pointer)) }
      )
    }
    return [
      {
        mark: { kind: 'dot', points: [tip], colour, text: 'Facing' },
        shows: label(tip, 'Drag to turn', colour),
        grab: (start) => stanceDrag(editor, patch, start, 'Turn return point', turned),
      },
      {
        mark: { kind: 'dot', points: [foot], text: 'Return point' },
        shows: label(foot, fault ? FAULT_TEXTS[fault] : 'Return point: drag to move', colour),
        grab(start) {
          const drag = stanceDrag(editor, patch, start, 'Move return point', moved)
          const barred = (): Mark[] =>
            drag.marks().map((mark) => ({
              ...mark,
              kind: 'warning',
              text: 'Any further, and it is nearer another patch',
            }))
          return { ...drag, marks: () => (isBarred ? barred() : drag.marks()) }
        },
      },
    ]
  })
}

function stanceDrag(
  editor: Editor,
  patch: ShownPatch,
  start: Pointer,
  name: string,
  read: (pointer: Pointer) => Stance | undefined,
): Drag {
  const before = safePatches.of(editor).getState()
  const drag = editingDrag(editor, start, {
    label: name,
    read,
    apply(gesture, point) {
      let { moved } = patch
      gesture.update((level) =>
        updateObjects(level, [patch.object], (object) => {
          if (!hasReturnPoints(object.role)) return object
          const points = object.role.returnPoints ?? []
          moved = Math.min(patch.moved ?? Infinity, points.length)
          return {
            ...object,
            role: {
              ...object.role,
              returnPoints: points.toSpliced(moved, 1, inOwnSpace(level, object.id, point)),
            },
          }
        }),
      )
      // The marker follows at once, and is judged afresh when the drag ends.
      safePatches.of(editor).setState({
        patches: before.patches.map((other) =>
          other === patch ? { ...patch, point, moved, fault: undefined } : other,
        ),
      })
    },
    marks: ({ position, yaw }) => [
      label(new Vector3(...position), `Facing ${Math.round(yaw)}°`, COLOURS.safe),
    ],
  })
  return {
    ...drag,
    cancel() {
      drag.cancel()
      safePatches.of(editor).setState(before)
    },
  }
}

function inOwnSpace(level: Level, id: string, { position, yaw }: Stance): Stance {
  const transform = worldTransformOf(level, id)
  return {
    position: tidyTriple(toTriple(transformPoint(invert(transform), new Vector3(...position))), 3),
    yaw: tidy(yaw - toPose(transform).rotation[1], 1),
  }
}
