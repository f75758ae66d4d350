import { X } from 'lucide-react'
import { Dialog as Parts } from 'radix-ui'
import { useState, type ReactNode } from 'react'

interface DialogProps {
  title: string
  width?: number
  /** Called for Esc and the close button. The dialog is open for as long as it is rendered. */
  onClose: () => void
  buttons?: ReactNode
  children: ReactNode
}

export function Dialog({ title, width = 440, onClose, buttons, children }: DialogProps): ReactNode {
  const [opener] = useState(document.activeElement)
  function giveFocusBack(event: Event): void {
    event.preventDefault()
    if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
  }
  return (
    <Parts.Root open onOpenChange={onClose}>
      <Parts.Portal>
        <Parts.Overlay className="dialog-veil" />
        <Parts.Content
          className="dialog"
          style={{ width }}
          aria-describedby={undefined}
          onInteractOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={giveFocusBack}
        >
          <Parts.Title className="dialog-title">{title}</Parts.Title>
          <div className="dialog-body">{children}</div>
          {buttons && <div className="dialog-buttons">{buttons}</div>}
          <Parts.Close className="icon-button dialog-close" aria-label="Close">
            <X />
          </Parts.Close>
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  )
}
