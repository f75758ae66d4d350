import { MathUtils, Vector3 } from 'three'
import { openContextMenu } from '../workbench/actions/context-menu.tsx'
import { invertLook, mouseSpeed } from '../workbench/preferences.ts'
import { slideCamera } from './camera-collision.ts'
import { capturePointer, pointerOf, wheelNotches } from './pointer.ts'
import { flySpeed } from './view-settings.ts'
import type { Viewport } from './viewport.ts'

const DEGREES_PER_PIXEL = 0.22
/** A right button that travels less than this was a click. */
const CLICK_SLOP = 4
const HURRY = 3
/** By physical key, so that flying works on any layout: right, up, back. */
const FLIGHT_KEYS: Partial<Record<string, [number, number, number]>> = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyQ: [0, -1, 0],
  KeyE: [0, 1, 0],
}

interface Drag {
  kind: 'fly' | 'orbit' | 'pan'
  button: number
  pivot: Vector3
  last: { x: number; y: number }
  travelled: number
}

/** Right button flies, middle or Alt orbits, with Shift pans, and the wheel closes in on what is under the pointer. */
export function controlCamera(viewport: Viewport): void {
  const { editor, canvas, rig, store } = viewport
  const held = new Set<string>()
  let hurried = false
  let drag: Drag | undefined

  function release(): void {
    if (drag?.kind === 'fly' && document.pointerLockElement === canvas) document.exitPointerLock()
    drag = undefined
    held.clear()
    if (store.getState().flying) store.setState({ flying: false })
  }

  canvas.addEventListener('contextmenu', (event) => event.preventDefault())
  canvas.addEventListener('pointerdown', (event) => {
    const kind = dragKind(event, rig.straight !== undefined)
    if (!kind || drag || editor.state.mode !== 'editing') return
    event.preventDefault()
    canvas.focus()
    capturePointer(canvas, event)
    const pivot = viewport.pointAlong(pointerOf(viewport, event).ray)
    drag = { kind, button: event.button, pivot, last: { x: event.clientX, y: event.clientY }, travelled: 0 }
    store.setState({ flying: kind === 'fly' })
  })

  canvas.addEventListener('pointermove', (event) => {
    if (!drag) return
    const locked = document.pointerLockElement === canvas
    const dx = locked ? event.movementX : event.clientX - drag.last.x
    const dy = locked ? event.movementY : event.clientY - drag.last.y
    drag.last = { x: event.clientX, y: event.clientY }
    drag.travelled += Math.abs(dx) + Math.abs(dy)
    const rate = DEGREES_PER_PIXEL * mouseSpeed.get()
    if (drag.kind === 'fly') rig.turn(-dx * rate, (invertLook.get() ? dy : -dy) * rate, rig.eye)
    else if (drag.kind === 'orbit') rig.turn(-dx * rate * 1.5, -dy * rate * 1.5, drag.pivot)
    else
      rig.move(
        new Vector3(-dx, dy, 0)
          .multiplyScalar(rig.spanAt(drag.pivot) / viewport.size.y)
          .applyQuaternion(rig.orientation),
      )
    // Only a look that would run off the viewport takes the pointer, which spares the browser's notice about it.
    const { x, y } = pointerOf(viewport, event)
    const outside = x < 0 || y < 0 || x > viewport.size.x || y > viewport.size.y
    if (drag.kind === 'fly' && outside && !locked)
      canvas.requestPointerLock().then(unlockIfLate, () => undefined)
  })

  /** The lock may be granted after a quick look has ended. */
  function unlockIfLate(): void {
    if (drag?.kind !== 'fly' && editor.state.mode === 'editing') document.exitPointerLock()
  }

  canvas.addEventListener('pointerup', (event) => {
    const clicked = drag?.button === 2 && drag.travelled < CLICK_SLOP
    release()
    if (clicked) offerActions(viewport, event)
  })
  canvas.addEventListener('pointercancel', release)
  window.addEventListener('blur', release, { signal: editor.closed })

  canvas.addEventListener(
    'wheel',
    (event) => {
      if (event.defaultPrevented || editor.state.mode !== 'editing') return
      event.preventDefault()
      const notches = wheelNotches(event)
      if (drag?.kind !== 'fly')
        return rig.zoom(Math.pow(0.85, notches), viewport.pointAlong(pointerOf(viewport, event).ray))
      drag.travelled = Infinity
      flySpeed.set(MathUtils.clamp(flySpeed.get() * Math.pow(1.25, notches), 0.25, 1000))
    },
    { passive: false },
  )

  function onKey(event: KeyboardEvent): void {
    hurried = event.shiftKey
    if (drag?.kind !== 'fly' || !FLIGHT_KEYS[event.code]) return
    event.preventDefault()
    drag.travelled = Infinity
    if (event.type === 'keydown') held.add(event.code)
    else held.delete(event.code)
    viewport.redraw()
  }
  window.addEventListener('keydown', onKey, { capture: true, signal: editor.closed })
  window.addEventListener('keyup', onKey, { capture: true, signal: editor.closed })

  viewport.beforeDraw((seconds) => {
    if (held.size === 0) return
    const wish = [...held].reduce(
      (sum, code) => sum.add(new Vector3().fromArray(FLIGHT_KEYS[code] ?? [])),
      new Vector3(),
    )
    const way = wish
      .clone()
      .setY(0)
      .applyQuaternion(rig.orientation)
      .add(new Vector3(0, wish.y, 0))
      .normalize()
    rig.move(
      slideCamera(
        editor,
        rig.eye,
        way.multiplyScalar(flySpeed.get() * (hurried ? HURRY : 1) * Math.min(seconds, 0.25)),
      ),
    )
  })
}

export function dragKind(
  { button, altKey, shiftKey }: PointerEvent,
  straight: boolean,
): Drag['kind'] | undefined {
  if (button === 2) return straight ? 'pan' : 'fly'
  if (button === 1) return straight || shiftKey ? 'pan' : 'orbit'
  if (button === 0 && altKey) return shiftKey ? 'pan' : 'orbit'
  return undefined
}

function offerActions(viewport: Viewport, event: PointerEvent): void {
  const { editor } = viewport
  const owners = viewport
    .pickAll(pointerOf(viewport, event).ray, ({ placed }) => !placed.object.locked)
    .map(({ drawn }) => drawn.placed.owner)
  if (!owners.some((id) => editor.selection.includes(id))) editor.select(owners.slice(0, 1))
  openContextMenu(editor, event)
}
