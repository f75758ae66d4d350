import type { Pointer } from './tools/tool.ts'
import type { Viewport } from './viewport.ts'

type Position = Pick<MouseEvent, 'clientX' | 'clientY'>
type Modifiers = Pick<MouseEvent, 'shiftKey' | 'ctrlKey' | 'metaKey'>

export function pointerOf(viewport: Viewport, at: Position & Modifiers, keys: Modifiers = at): Pointer {
  const { left, top } = viewport.canvas.getBoundingClientRect()
  const [x, y] = [at.clientX - left, at.clientY - top]
  return { x, y, ray: viewport.rayAt(x, y), shift: keys.shiftKey, ctrl: keys.ctrlKey || keys.metaKey }
}

/** For a tool that works on walls, whose faces cannot be pointed at in a plan. Elsewhere it changes nothing. */
export function facingWall({ drawing }: Viewport, pointer: Pointer): Pointer {
  return { ...pointer, ray: drawing?.facingWall(pointer.ray) ?? pointer.ray }
}

/** Away from the user is positive. A touchpad gives fractions. Shift turns the wheel sideways on some systems. */
export function wheelNotches({ deltaX, deltaY, shiftKey }: WheelEvent): number {
  return Math.max(-3, Math.min(3, -(deltaY || (shiftKey ? deltaX : 0)) / 100))
}

/** A pointer that is still locked, just after a look or a walk, cannot be captured. */
export function capturePointer(canvas: HTMLElement, { pointerId }: PointerEvent): void {
  if (!document.pointerLockElement) canvas.setPointerCapture(pointerId)
}
