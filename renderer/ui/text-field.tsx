import type { ChangeEvent, ComponentProps, ReactNode } from 'react'
import { useDraft } from './draft.ts'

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

export function TextField({
  label,
  value,
  multiline,
  suggestions,
  onCommit,
  onDone,
  ...input
}: TextFieldProps): ReactNode {
  const draft = useDraft({ shown: value, multiline, commit: onCommit, onDone })
  const shared = {
    ...input,
    ...draft.props,
    className: 'input',
    'aria-label': label,
    spellCheck: multiline === true,
    onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void {
      const { target, nativeEvent } = event
      const wasTyped = nativeEvent instanceof InputEvent && nativeEvent.inputType !== 'insertReplacementText'
      if (wasTyped || !suggestions?.includes(target.value)) return draft.props.onChange(event)
      draft.take()
      onCommit(target.value)
    },
  }
  return multiline ? (
    <textarea {...shared} />
  ) : (
    <input {...shared} onFocus={(event) => event.target.select()} />
  )
}
