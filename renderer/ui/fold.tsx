import { ChevronRight, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { IconButton } from './button.tsx'
import './fold.css'

interface FoldProps {
  /** What it is, such as "wire", for the labels. */
  noun: string
  summary: ReactNode
  open: boolean
  onToggle: () => void
  /** Absent if it cannot be removed. */
  onRemove: (() => void) | undefined
  children: ReactNode
}

interface Folds<Key> {
  open: (key: Key | undefined) => void
  propsOf: (key: Key) => Pick<FoldProps, 'open' | 'onToggle'>
}

/** Of a list of folds, one at a time is open. */
export function useFolds<Key>(): Folds<Key> {
  const [opened, open] = useState<Key>()
  return {
    open,
    propsOf: (key) => ({ open: opened === key, onToggle: () => open(opened === key ? undefined : key) }),
  }
}

/** One line that opens into its fields. */
export function Fold({ noun, summary, open, onToggle, onRemove, children }: FoldProps): ReactNode {
  return (
    <div className="fold">
      <div className="fold-head">
        <button type="button" className="fold-title" aria-expanded={open} onClick={onToggle}>
          <ChevronRight />
          <span>{summary}</span>
        </button>
        {onRemove && (
          <IconButton
            icon={X}
            label={`Remove this ${noun}`}
            onClick={({ currentTarget }) => {
              // The button is about to go, and the keyboard's place must not go with it.
              if (currentTarget === document.activeElement)
                currentTarget.closest('.form-section')?.querySelector('button')?.focus()
              onRemove()
            }}
          />
        )}
      </div>
      {open && <div className="fold-body">{children}</div>}
    </div>
  )
}
