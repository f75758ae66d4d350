import type { KeyboardEvent, PointerEvent, ReactNode } from 'react'
import { useDraft } from './draft.ts'
import { readNumber, rounded, type NumberLimits } from './read-number.ts'

/** Gives a new number from the old one, of which there may be several. */
export type Shift = (old: number) => number

export interface NumberDrag {
  /** The old number is always the one from before the drag. */
  update: (shift: Shift) => void
  commit: () => void
  cancel: () => void
}

interface NumberFieldProps extends NumberLimits {
  label: string
  /** Undefined shows the placeholder: the values differ, or there is none. */
  value: number | undefined
  placeholder?: string

  /** What an arrow key adds, and four pixels of dragging. Shift makes it a tenth. */
  step?: number

  /** A stripe that tells which axis this is. It leaves no room to show the unit. */
  stripe?: string
  onChange: (value: number) => void
  /** Lets a step move each of several values from where it is. Without it, a step calls `onChange`. */
  onShift?: (shift: Shift) => void
  /** If given, emptying the field calls it. */
  onClear?: () => void
  /** Lets a drag be one undo step. Without it, a drag calls `onChange` as it goes. */
  beginDrag?: () => NumberDrag
}

const PIXELS_PER_STEP = 4

/** A number that can be typed, also as a sum, stepped by the arrows, or dragged sideways. */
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
  const set = (shift: Shift): void => onChange(shift(value ?? 0))
  const draft = useDraft({
    shown: value === undefined ? '' : String(rounded(value, 3)),
    faultOf(text) {
      const read = readNumber(text, props)
      return 'fault' in read && text.trim() !== '' ? `${label} was not changed: ${read.fault}` : undefined
    },
    commit(text) {
      const read = readNumber(text, props)
      if ('value' in read) onChange(read.value)
      else onClear?.()
    },
  })

  function by(steps: number, isFine: boolean): Shift {
    const change = steps * step * (isFine && !whole ? 0.1 : 1)
    return (old) => Math.min(max, Math.max(min, rounded(old + change, whole ? 0 : 6)))
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return draft.props.onKeyDown(event)
    event.preventDefault()
    const shift = by(event.key === 'ArrowUp' ? 1 : -1, event.shiftKey)
    const typed = readNumber(draft.take() ?? '', props)
    if ('value' in typed) onChange(shift(typed.value))
    else (props.onShift ?? set)(shift)
  }

  function onPointerDown(down: PointerEvent<HTMLInputElement>): void {
    const input = down.currentTarget
    if (document.activeElement === input || down.button !== 0) return
    down.preventDefault()

    const listening = new AbortController()
    const listen = { signal: listening.signal, capture: true }
    let drag: NumberDrag | undefined
    window.addEventListener(
      'pointermove',
      (move) => {
        const steps = Math.round((move.clientX - down.clientX) / PIXELS_PER_STEP)
        if (steps === 0 && !drag) return
        drag ??= props.beginDrag?.() ?? { update: set, commit() {}, cancel: () => set((old) => old) }
        drag.update(by(steps, move.shiftKey))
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
        {...draft.props}
        onFocus={(event) => event.target.select()}

        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
      />
      {unit && !stripe && <span className="number-unit">{unit}</span>}
    </span>
  )
}
