import { useState, type ChangeEvent, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'

interface TextFieldProps extends Pick<ComponentProps<'input'>, 'id' | 'placeholder' | 'list' | 'autoFocus'> {
  label: string
  value: string
  multiline?: boolean
  /** Those of its `list`. Picking one commits it at once. */
  suggestions?: string[]
  onCommit: (text: string) => void
  /** Called when the field is left, whether or not its text changed. */
  onDone?: () => void
}

/** Keeps what is typed to itself until Enter or the loss of focus, so that one entry is one edit. Esc takes it back. */
export function TextField({
  label,
  value,
  multiline,
  suggestions,
  onCommit,
  onDone,
  ...input
}: TextFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>()
  function commit(): void {
    setTyped(undefined)
    if (typed !== undefined && typed !== value) onCommit(typed)
    onDone?.()
  }
  const shared = {
    ...input,
    className: 'input',
    'aria-label': label,
    value: typed ?? value,
    spellCheck: multiline === true,
    onChange({ target, nativeEvent }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      const wasTyped = nativeEvent instanceof InputEvent && nativeEvent.inputType !== 'insertReplacementText'
      const picked = !wasTyped && suggestions?.includes(target.value)
      setTyped(picked ? undefined : target.value)
      if (picked) onCommit(target.value)
    },
    onBlur: commit,
    onKeyDown(event: KeyboardEvent): void {
      // A shortcut such as Save is about to act on the level, which should hold this text.
      const isSave = (event.ctrlKey || event.metaKey) && event.key === 's'
      if ((event.key === 'Enter' && !multiline) || event.key === 'F5' || isSave) commit()
      if (event.key === 'Escape') {
        setTyped(undefined)
        onDone?.()
      }
    },
  }
  return multiline ? (
    <textarea {...shared} />
  ) : (
    <input {...shared} onFocus={(event) => event.target.select()} />
  )
}
