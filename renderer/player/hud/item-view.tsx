import { useEffect, useRef, type ReactNode } from 'react'
import type { Game } from '../game.ts'
import { connectedPads, NO_PAD, readPad } from '../gamepad.ts'
import { itemName } from '../hud-state.ts'
import { firstTurnOf, turnBy } from '../item-studio.ts'

/** In radians: for a drag across the view's height, and for each second that a key or the stick is held. */
const [DRAG_TURN, HELD_TURN] = [4, 3]
const KEYS: Partial<Record<string, [right: number, down: number]>> = {
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
}

interface Props {
  game: Game
  item: string
  /** `examined` is large, and can be turned. */
  kind: 'icon' | 'held' | 'examined'
}

/** An item as it looks in the level. Nothing, if it has no object there. */
export function ItemView({ game, item, kind }: Props): ReactNode {
  const element = useRef<HTMLCanvasElement>(null)
  const pieces = game.items.of(item)
  useEffect(() => {
    const canvas = element.current
    if (!canvas || !pieces) return
    canvas.width = Math.max(1, canvas.clientWidth * window.devicePixelRatio)
    canvas.height = Math.max(1, canvas.clientHeight * window.devicePixelRatio)
    const turn = firstTurnOf(pieces)
    game.studio.draw(pieces, turn, canvas)
    if (kind !== 'examined') return
    return followTurning(canvas, (right, down) => {
      turnBy(turn, right, down)
      game.studio.draw(pieces, turn, canvas)
    })
  }, [game, pieces, kind])

  if (!pieces) return kind === 'icon' && <span className="hud-item icon" />
  const label =
    kind === 'icon' ? { 'aria-hidden': true } : { role: 'img', 'aria-label': itemName(game.logic, item) }
  return <canvas ref={element} className={`hud-item ${kind}`} {...label} />
}

/** By a drag, the movement keys or the right stick, at most once a frame. Gives what ends it. */
function followTurning(canvas: HTMLCanvasElement, turn: (right: number, down: number) => void): () => void {
  const ended = new AbortController()
  const { signal } = ended
  const keys = new Set<string>()
  let [right, down] = [0, 0]
  let grip: PointerEvent | undefined
  let lastTime: number | undefined

  const listening = { signal, capture: true }
  window.addEventListener(
    'keydown',
    ({ code, ctrlKey, metaKey }) => ctrlKey || metaKey || keys.add(code),
    listening,
  )
  window.addEventListener('keyup', ({ code }) => keys.delete(code), listening)
  window.addEventListener('blur', () => keys.clear(), { signal })
  canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture((grip = event).pointerId), {
    signal,
  })
  canvas.addEventListener('lostpointercapture', () => (grip = undefined), { signal })
  canvas.addEventListener(
    'pointermove',
    (event) => {
      if (!grip) return
      right += (DRAG_TURN * (event.clientX - grip.clientX)) / canvas.clientHeight
      down += (DRAG_TURN * (event.clientY - grip.clientY)) / canvas.clientHeight
      grip = event
    },
    { signal },
  )

  function frame(time: number): void {
    if (signal.aborted) return
    requestAnimationFrame(frame)
    const step = HELD_TURN * Math.min(0.1, (time - (lastTime ?? time)) / 1000)
    lastTime = time
    const [stickRight, stickUp] = readPad(connectedPads(), NO_PAD).look
    for (const [x, y] of [[stickRight, -stickUp], ...[...keys].map((code) => KEYS[code] ?? [0, 0])]) {
      right += step * x
      down += step * y
    }
    if (right !== 0 || down !== 0) turn(right, down)
    right = down = 0
  }
  requestAnimationFrame(frame)
  return () => ended.abort()
}
