import { useLayoutEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react'
import type { Game } from '../game.ts'
import type { PadButton } from '../gamepad.ts'
import { navigate } from './navigate.ts'

const ARROWS: Partial<Record<string, PadButton>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
}

const FIELDS = 'input, textarea'

interface SheetProps {
  game: Game
  label: string
  kind: string
  /** By physical key. */
  keys?: Partial<Record<string, () => void>>
  children: ReactNode
}

/** A click on a button, on an item or beside the sheet leaves the focus where the keys are heard. */
function keepFocus(event: MouseEvent): void {
  const { target, currentTarget } = event
  const holdsFocus = currentTarget.contains(document.activeElement)
  if (
    holdsFocus &&
    target instanceof Element &&
    (target === currentTarget || target.closest('button, canvas'))
  )
    event.preventDefault()
}

/** A screen over the game. It takes the focus, and its keys go no further. */
export function Sheet({ game, label, kind, keys = {}, children }: SheetProps): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  // On the sheet itself, so that a jump key still held does not press a button.
  useLayoutEffect(() => (element.current?.querySelector<HTMLElement>(FIELDS) ?? element.current)?.focus(), [])

  function onKeyDown(event: KeyboardEvent): void {
    const { code } = event
    const typing = event.target instanceof Element && event.target.matches(FIELDS)
    const arrow = kind === 'note' ? undefined : ARROWS[code]
    const act =
      code === 'Escape'
        ? () => game.intend('escape')
        : typing
          ? undefined
          : (keys[code] ?? (arrow && (() => navigate(arrow))))
    if (!act || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    if (!event.repeat) act()
  }
  return (
    <div className={`hud-screen ${kind}`} onMouseDown={keepFocus}>
      <div
        className="hud-sheet"
        role="group"
        aria-label={label}
        tabIndex={-1}
        ref={element}
        onKeyDown={onKeyDown}
        data-screen
      >
        {children}
      </div>
    </div>
  )
}
