import type { Ray } from 'three'
import type { Editor } from '../../document/editor.ts'
import { perLevel } from '../../document/per-level.ts'
import { contextMenuEvent } from '../../workbench/actions/context-menu.tsx'
import { dragKind } from '../camera-controls.ts'
import { capturePointer, pointerOf, wheelNotches } from '../pointer.ts'
import type { Viewport } from '../viewport.ts'
import { findTool, toolChoice, toolIdOf, type ToolSession } from './tool.ts'

interface Hand {
  session?: ToolSession
  /** The pointer, while it is over the viewport. */
  last?: PointerEvent
}

const handOf = perLevel((): Hand => ({}))

/** Under the pointer, or where the context menu was opened, or else through the middle of the view. */
export function aimedRay(viewport: Viewport): Ray {
  const aim = contextMenuEvent(viewport.editor) ?? handOf(viewport.editor).last
  const { x, y } =
    aim?.target === viewport.canvas ? pointerOf(viewport, aim) : viewport.size.clone().divideScalar(2)
  return viewport.rayAt(x, y)
}

export function toolInHand(editor: Editor): ToolSession | undefined {
  // Read, so that an action that asks is asked again when the tool changes.
  toolIdOf(editor)
  return handOf(editor).session
}

/** Gives true if the tool in the hand had something to cancel. */
export function cancelTool(editor: Editor): boolean {
  return handOf(editor).session?.cancel?.() ?? false
}

/** Keeps the chosen tool in the hand while a level is being edited, and feeds it the pointer. */
export function hostTools(viewport: Viewport): void {
  const { editor, canvas, store } = viewport
  const hand = handOf(editor)
  let pressed = false

  function changeTool(): void {
    cancelTool(editor)
    hand.session?.dispose()
    pressed = false
    const { mode, isShown } = editor.state
    hand.session = isShown && mode === 'editing' ? findTool(toolIdOf(editor))?.take(viewport) : undefined
    if (hand.last) hand.session?.move?.(pointerOf(viewport, hand.last))
    viewport.redraw()
  }
  changeTool()
  toolChoice.of(editor).subscribe(changeTool)
  editor.onClose(() => hand.session?.dispose())
  editor.subscribe(({ mode, isShown }, before) => {
    if (mode !== before.mode || isShown !== before.isShown) changeTool()
  })

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || dragKind(event, false) || !hand.session) return
    canvas.focus()
    capturePointer(canvas, event)
    pressed = true
    hand.session.down?.(pointerOf(viewport, event))
  })
  canvas.addEventListener('pointermove', (event) => {
    hand.last = event
    if (pressed || event.buttons === 0) hand.session?.move?.(pointerOf(viewport, event))
  })
  canvas.addEventListener('pointerup', (event) => {
    if (pressed) hand.session?.up?.(pointerOf(viewport, event))
    pressed = false
  })
  canvas.addEventListener('pointercancel', () => {
    pressed = false
    cancelTool(editor)
  })
  canvas.addEventListener('pointerleave', () => {
    hand.last = undefined
    if (!pressed) hand.session?.leave?.()
  })
  canvas.addEventListener('dblclick', (event) => hand.session?.doubleClick?.(pointerOf(viewport, event)))
  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!store.getState().flying && hand.session?.wheel?.(pointerOf(viewport, event), wheelNotches(event)))
        event.preventDefault()
    },
    { capture: true, passive: false },
  )

  for (const type of ['keydown', 'keyup'] as const) {
    window.addEventListener(
      type,
      (event) => {
        if (hand.last && ['Shift', 'Control', 'Meta'].includes(event.key))
          hand.session?.move?.(pointerOf(viewport, hand.last, event))
      },
      { signal: editor.closed },
    )
  }
}
