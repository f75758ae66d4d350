import { useRef, useState, type ChangeEvent, type KeyboardEvent } from 'react'
import { leaveControl } from './focus.ts'
import { notify, windowNotices } from './notices.ts'

type Input = HTMLInputElement | HTMLTextAreaElement

interface DraftOptions {
  /** What the field shows while nothing is typed. */
  shown: string
  multiline?: boolean
  /** Why this text cannot be taken, if so. */
  faultOf?: (text: string) => string | undefined
  commit: (text: string) => void
  /** Called when the field is left, whether or not its text changed. */
  onDone?: () => void
}

interface Draft {
  /** Forgets what is typed, and gives it. */
  take: () => string | undefined
  props: {
    value: string
    'data-field': 'settled' | 'typed'
    'aria-invalid': boolean
    onChange: (event: ChangeEvent<Input>) => void
    onBlur: () => void
    onKeyDown: (event: KeyboardEvent<Input>) => void
  }
}

/**
 * Keeps what is typed to itself until Enter or the loss of focus, so that one entry is one edit. Esc takes it
 * back. Both keys leave the field, unless its text is refused.
 */
export function useDraft({ shown, multiline, faultOf, commit, onDone }: DraftOptions): Draft {
  const [typed, setTyped] = useState<{ text: string; isRefused?: boolean }>()
  // Leaving the field from a key's handler asks again, before the state has changed.
  const pending = useRef<string>(undefined)

  function set(text: string | undefined, isRefused?: boolean): void {
    pending.current = text
    setTyped(text === undefined ? undefined : { text, isRefused })
  }

  function take(): string | undefined {
    const text = pending.current
    set(undefined)
    return text
  }

  /** Gives whether all is well. */
  function settle(): boolean {
    const text = take()
    if (text === undefined || text === shown) return true
    const fault = faultOf?.(text)
    if (fault === undefined) {
      windowNotices.withdraw('field')
      commit(text)
      return true
    }
    notify(fault, 'warning', { topic: 'field' })
    set(text, true)
    return false
  }

  function onKeyDown(event: KeyboardEvent<Input>): void {
    const { key, currentTarget, nativeEvent } = event
    if (nativeEvent.isComposing) return
    // A shortcut such as Save or Walk is about to act on the level, which should hold this text.
    if (/^F\d/.test(key) || ((event.ctrlKey || event.metaKey) && key === 's')) settle()
    if (key !== 'Escape' && (key !== 'Enter' || multiline)) return
    event.preventDefault()
    if (key === 'Escape') take()
    if (settle()) leaveControl(currentTarget)
    if (document.activeElement === currentTarget) currentTarget.select()
  }

  const value = typed?.text ?? shown
  return {
    take,
    props: {
      value,
      'data-field': value === shown ? 'settled' : 'typed',
      'aria-invalid': typed?.isRefused === true,
      onChange({ target, nativeEvent }) {
        // The browser's own undo would bring back texts that are long since committed.
        const isStale = value === shown && (nativeEvent as Partial<InputEvent>).inputType === 'historyUndo'
        if (!isStale) set(target.value)
      },
      onBlur() {
        if (!settle()) take()
        onDone?.()
      },
      onKeyDown,
    },
  }
}
