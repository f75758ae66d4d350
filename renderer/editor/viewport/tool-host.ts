import type { Ray } from 'three'
import { contextMenuEvent } from '../workbench/actions/context-menu.tsx'
import { contributed } from '../workbench/feature.ts'
import { useEditor } from '../document/editor.ts'
import { dragKind, useFlight } from './camera-controls.ts'
import { pointerOf, wheelNotches } from './pointer.ts'
import { useTool, type ToolSession } from './tool.ts'
import type { Viewport } from './viewport.ts'

let session: ToolSession | undefined
/** The pointer, while it is over the viewport. */
let last: PointerEvent | undefined

/** Under the pointer, or where the context menu was opened, or else through the middle of the view. */
export function aimedRay(viewport: Viewport): Ray {
  const aim = contextMenuEvent() ?? last
  const { x, y } =
    aim?.target === viewport.canvas ? pointerOf(viewport, aim) : viewport.size.clone().divideScalar(2)
  return viewport.rayAt(x, y)
}

/** Gives true if the tool in the hand had something to cancel. */
export function cancelTool(): boolean {
  return session?.cancel?.() ?? false
}

/** Keeps the chosen tool in the hand while a level is being edited, and feeds it the pointer. */
export function hostTools(viewport: Viewport): void {
  const { canvas } = viewport
  let pressed = false

  function changeTool(): void {
    cancelTool()
    session?.dispose()
    pressed = false
    const { project, mode } = useEditor.getState()
    const tool = contributed('tools').find(({ id }) => id === useTool.getState().id)
    session = project && mode === 'editing' ? tool?.take(viewport) : undefined
    if (last) session?.move?.(pointerOf(viewport, last))
    viewport.redraw()
  }
  changeTool()
  useTool.subscribe(changeTool)
  useEditor.subscribe(({ mode, opened }, before) => {
    if (mode !== before.mode || opened !== before.opened) changeTool()
  })

  canvas.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || dragKind(event, false) || !session) return
    canvas.focus()
    canvas.setPointerCapture(event.pointerId)
    pressed = true
    session.down?.(pointerOf(viewport, event))
  })
  canvas.addEventListener('pointermove', (event) => {
    last = event
    if (pressed || event.buttons === 0) session?.move?.(pointerOf(viewport, event))
  })
  canvas.addEventListener('pointerup', (event) => {
    if (pressed) session?.up?.(pointerOf(viewport, event))
    pressed = false
  })
  canvas.addEventListener('pointercancel', () => {
    pressed = false
    cancelTool()
  })
  canvas.addEventListener('pointerleave', () => {
    last = undefined
    if (!pressed) session?.leave?.()
  })
  canvas.addEventListener('dblclick', (event) => session?.doubleClick?.(pointerOf(viewport, event)))
  canvas.addEventListener(
    'wheel',
    (event) => {
      if (!useFlight.getState().flying && session?.wheel?.(pointerOf(viewport, event), wheelNotches(event)))
        event.preventDefault()
    },
    { capture: true, passive: false },
  )

  for (const type of ['keydown', 'keyup'] as const) {
    window.addEventListener(type, (event) => {
      if (last && ['Shift', 'Control', 'Meta'].includes(event.key))
        session?.move?.(pointerOf(viewport, last, event))
    })
  }
}
