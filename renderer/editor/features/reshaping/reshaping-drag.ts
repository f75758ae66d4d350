import type { Vector3 } from 'three'
import type { Insertion } from '../../../../core/level/edits/copy.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { Editor } from '../../document/editor.ts'
import { editingDrag, type Drag } from '../../viewport/tools/session.ts'
import type { Mark } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'

export const NOT_CONVEX = 'A brush must stay solid and convex.'

export interface Reshaping {
  label: string
  /** The point that is held. */
  from: Vector3
  /** How far the pointer asks it to go. */
  read: (pointer: Pointer) => Vector3 | undefined
  /** Undefined if that would leave no valid shape. Any objects that it adds are selected. */
  change: (level: Level, offset: Vector3) => Level | Insertion | undefined
  /** Why the shape has stopped following. */
  refusal: string
  marks: (offset: Vector3) => Mark[]
  done?: (offset: Vector3) => void
}

/** A drag that keeps the last valid shape while the pointer asks for one that cannot be. */
export function reshapingDrag(editor: Editor, start: Pointer, reshaping: Reshaping): Drag {
  const { label, from, read, change, refusal, marks, done } = reshaping
  const before = editor.level
  let taken = from.clone().setScalar(0)
  const drag = editingDrag(editor, start, {
    label,
    read,
    apply(gesture, offset) {
      const result = change(before, offset)
      if (!result) return
      taken = offset
      const { level, roots } = 'roots' in result ? result : { level: result, roots: [] }
      gesture.update(() => level, roots.length > 0 ? roots : undefined)
    },
    marks: (asked) => [
      ...marks(taken),
      ...(asked === taken
        ? []
        : [{ kind: 'warning' as const, points: [from.clone().add(asked)], text: refusal }]),
    ],
  })
  return {
    ...drag,
    end(pointer) {
      drag.end(pointer)
      done?.(taken)
      return undefined
    },
  }
}

export function chosenDot(point: Vector3): Mark {
  return { kind: 'dot', points: [point], colour: COLOURS.chosen, lit: true }
}
