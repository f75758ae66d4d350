import { useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'

export interface NumberDrag {
  update: (value: number) => void
  commit: () => void
  cancel: () => void
}

interface NumberFieldProps {
  label: string
  /** Undefined shows the placeholder: the values differ, or there is none. */
  value: number | undefined
  placeholder?: string
  unit?: string
  min?: number
  max?: number
  /** What an arrow key adds, and four pixels of dragging. Shift makes it a tenth. */
  step?: number
  whole?: boolean
  /** A stripe that tells which axis this is. */
  stripe?: string
  onChange: (value: number) => void
  /** If given, emptying the field calls it. */
  onClear?: () => void
  /** Lets a drag be one undo step. Without it, a drag calls `onChange` as it goes. */
  beginDrag?: () => NumberDrag
}

const PIXELS_PER_STEP = 4

/** A number that can be typed, with a point or a comma, stepped by the arrows, or dragged sideways. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const {
    label,
    value,
    placeholder,
    unit,
    min = -Infinity,
    max = Infinity,
    whole,
    stripe,
    onChange,
    onClear,
  } = props
  const step = props.step ?? (whole ? 1 : 0.1)
  const [typed, setTyped] = useState<string>()
  const limit = (number: number): number =>
    Math.min(max, Math.max(min, whole ? Math.round(number) : Number(number.toFixed(6)) + 0))

  function commit(): void {
    if (typed === undefined) return
    setTyped(undefined)
    const number = parseFloat(typed.replace(',', '.').replace('−', '-'))
    if (typed.trim() === '') onClear?.()
    else if (Number.isFinite(number)) onChange(limit(number))
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') setTyped(undefined)
    if (
      event.key === 'Enter' ||
      event.key === 'F5' ||
      ((event.ctrlKey || event.metaKey) && event.key === 's')
    )
      commit()
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return
    event.preventDefault()
    setTyped(undefined)
    onChange(
      limit((value ?? 0) + (event.key === 'ArrowUp' ? step : -step) * (event.shiftKey && !whole ? 0.1 : 1)),
    )
  }

  function onPointerDown(down: PointerEvent<HTMLInputElement>): void {
    const input = down.currentTarget
    if (document.activeElement === input || down.button !== 0) return
    down.preventDefault()
    const start = value ?? 0
    const listening = new AbortController()
    const listen = { signal: listening.signal, capture: true }
    let drag: NumberDrag | undefined
    window.addEventListener(
      'pointermove',
      (move) => {
        const steps = Math.round((move.clientX - down.clientX) / PIXELS_PER_STEP)
        if (steps === 0 && !drag) return
        drag ??= props.beginDrag?.() ?? { update: onChange, commit() {}, cancel: () => onChange(start) }
        drag.update(limit(start + steps * step * (move.shiftKey ? 0.1 : 1)))
      },
      listen,
    )
    window.addEventListener(
      'pointerup',
      () => {
        listening.abort()
        if (drag) drag.commit()
        else input.focus()
      },
      listen,
    )
    window.addEventListener(
      'keydown',
      (key) => {
        if (key.key !== 'Escape') return
        key.preventDefault()
        listening.abort()
        drag?.cancel()
      },
      listen,
    )
  }

  return (
    <span className="number">
      <input
        className="input"
        style={stripe ? { borderLeft: `2px solid ${stripe}` } : undefined}
        aria-label={label}
        inputMode="decimal"
        placeholder={placeholder}
        value={typed ?? (value === undefined ? '' : String(Number(value.toFixed(3)) + 0))}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
      />
      {unit && <span className="number-unit">{unit}</span>}
    </span>
  )
}
