import { Vector2 } from 'three'
import type { Editor, Gesture } from '../../document/editor.ts'
import type { Viewport } from '../viewport.ts'
import { distanceToMark, flatten, pixelsApart, type Mark } from './sketch/marks.ts'
import { sketchOf } from './sketch/sketch-store.ts'
import { snapSettings } from './snap-settings.ts'
import type { Pointer, ToolSession } from './tool.ts'

/** What follows a press of the button. */
export interface Drag {
  move: (pointer: Pointer) => void
  /** It may give a next stage, which follows the pointer with no button held until a click ends it. */
  end: (pointer: Pointer) => Drag | undefined
  cancel: () => void
  marks: () => Mark[]
}

export interface Handle {
  mark: Mark
  /** Also drawn while the pointer is on it. */
  shows?: Mark
  grab: (pointer: Pointer) => Drag
}

/** What makes one tool differ from another. */
export interface Behaviour extends Pick<
  ToolSession,
  'doubleClick' | 'wheel' | 'cancel' | 'finish' | 'remove' | 'nudge'
> {
  /** Later ones are drawn over earlier ones. */
  handles?: () => Handle[]
  /** A press that is on no handle. */
  press: (pointer: Pointer) => Drag | undefined
  /** What to draw between drags. The pointer is absent when it is outside the view, or on a handle. */
  hover?: (pointer: Pointer | undefined) => Mark[]
}

/** A press that strays by fewer pixels than this is a click. */
export const CLICK_SLOP = 4
const GRAB_PIXELS = 8

/** Runs a behaviour: finds the handle under the pointer, feeds the drag, and keeps the sketch up to date. */
export function sessionOf(viewport: Viewport, behaviour: Behaviour): ToolSession & { refresh: () => void } {
  const { editor } = viewport
  const sketch = sketchOf(editor)
  let pointer: Pointer | undefined
  let drag: Drag | undefined

  function refresh(): void {
    const marks = (drag?.marks() ?? restingMarks()).map((mark) => flatten(viewport, mark))
    if (marks.length + sketch.getState().marks.length > 0)
      sketch.setState({ marks: marks.filter(({ runs }) => runs.length > 0) })
  }
  function restingMarks(): Mark[] {
    const handles = behaviour.handles?.() ?? []
    // The camera may have moved under a still pointer.
    const now = pointer && { ...pointer, ray: viewport.rayAt(pointer.x, pointer.y) }
    const under = now && handleAt(viewport, handles, now)
    return [
      ...(behaviour.hover?.(under ? undefined : now) ?? []),
      ...(under?.shows ? [under.shows] : []),
      ...handles.map((handle) => ({ ...handle.mark, lit: handle === under || handle.mark.lit })),
    ]
  }
  const handling =
    (handle: (at: Pointer) => void) =>
    (at: Pointer): void => {
      handle((pointer = at))
      refresh()
    }
  /** A key ends any drag first, and may change what is drawn. */
  function keyed<Given extends unknown[], Result>(act?: (...given: Given) => Result): typeof act {
    return (
      act &&
      ((...given) => {
        if (drag) cancel()
        const result = act(...given)
        refresh()
        return result
      })
    )
  }
  function cancel(): boolean {
    const cancelled = drag
    drag = undefined
    cancelled?.cancel()
    const hadSomething = cancelled !== undefined || (behaviour.cancel?.() ?? false)
    refresh()
    return hadSomething
  }

  const subscriptions = [
    viewport.beforeDraw(refresh),
    ...snapSettings.map((setting) => setting.subscribe(refresh)),
    // An undo or another edit has ended the gesture from outside.
    editor.subscribe(({ gestureStart }, before) => {
      if (drag && before.gestureStart && !gestureStart) cancel()
    }),
  ]
  return {
    refresh,
    cancel,
    wheel: behaviour.wheel,
    doubleClick: handling((at) => behaviour.doubleClick?.(at)),
    finish: keyed(behaviour.finish),
    remove: keyed(behaviour.remove),
    nudge: keyed(behaviour.nudge),
    down: handling((at) => {
      drag ??= handleAt(viewport, behaviour.handles?.() ?? [], at)?.grab(at) ?? behaviour.press(at)
    }),
    move: handling((at) => drag?.move(at)),
    up: handling((at) => {
      const ending = drag
      drag = undefined
      ending?.move(at)
      drag = ending?.end(at)
    }),
    leave() {
      pointer = undefined
      refresh()
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe()
      sketch.setState({ marks: [] })
    },
  }
}

/** A dot is hard to hit, so it wins over any line that it lies on. */
function handleAt(viewport: Viewport, handles: Handle[], { x, y }: Pointer): Handle | undefined {
  let best: { handle: Handle; score: number } | undefined
  for (const handle of handles) {
    const distance = distanceToMark(flatten(viewport, handle.mark), new Vector2(x, y))
    const score = distance - (handle.mark.kind === 'dot' ? GRAB_PIXELS : 0)
    const reach = handle.mark.kind === 'area' ? 2 : GRAB_PIXELS
    if (distance <= reach && score <= (best?.score ?? Infinity)) best = { handle, score }
  }
  return best?.handle
}

/** A press that never strays is a click, and the drag hears nothing of it. */
export function orClick(start: Pointer, drag: Drag, click: () => void): Drag {
  let strayed = false
  return {
    move(pointer) {
      strayed ||= pixelsApart(start, pointer) >= CLICK_SLOP
      if (strayed) drag.move(pointer)
    },
    end: (pointer) => (strayed ? drag.end(pointer) : void click()),
    cancel: drag.cancel,
    marks: () => (strayed ? drag.marks() : []),
  }
}

/** Calls `move` as the pointer goes, for a drag that changes only the tool's own state. */
export function plainDrag(move: Drag['move'], marks: Drag['marks'], cancel: Drag['cancel']): Drag {
  return { move, marks, cancel, end: () => undefined }
}

export interface Editing<Value> {
  label: string
  /** What the pointer asks for, as plain data. Undefined keeps what it last asked for. */
  read: (pointer: Pointer) => Value | undefined
  apply: (gesture: Gesture, value: Value) => void
  marks: (value: Value) => Mark[]
}

/** A drag that edits the level as one undo step. It touches the level only when the value changes. */
export function editingDrag<Value>(
  editor: Editor,
  start: Pointer,
  { label, read, apply, marks }: Editing<Value>,
): Drag {
  let gesture: Gesture | undefined
  let value: Value | undefined
  return {
    move(pointer) {
      if (!gesture && pixelsApart(start, pointer) < CLICK_SLOP) return
      gesture ??= editor.beginGesture(label)
      const next = read(pointer)
      if (next === undefined || JSON.stringify(next) === JSON.stringify(value)) return
      apply(gesture, (value = next))
    },
    end: () => void gesture?.commit(),
    cancel: () => gesture?.cancel(),
    marks: () => (value === undefined ? [] : marks(value)),
  }
}
