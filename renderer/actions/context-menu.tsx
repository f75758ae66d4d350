import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { createStore } from '../state/store.ts'
import { ActionItems } from './action-controls.tsx'
import { sectionsOf } from './action-list.ts'
import { isEnabled } from './action.ts'

const useContextMenu = createStore<{ at?: { x: number; y: number; focus: Element | null } }>({})

/** Opens the menu of what can be done to the selection, at a point in the window. */
export function openContextMenu(x: number, y: number): void {
  useContextMenu.setState({ at: { x, y, focus: document.activeElement } })
}

export function ContextMenu(): ReactNode {
  const at = useContextMenu((state) => state.at)
  if (!at) return null
  function giveFocusBack(event: Event): void {
    event.preventDefault()
    if (at?.focus instanceof HTMLElement && document.activeElement === document.body) at.focus.focus()
  }
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={() => useContextMenu.setState({ at: undefined })}>
      <DropdownMenu.Trigger
        aria-label="Actions"
        style={{ position: 'fixed', left: at.x, top: at.y, opacity: 0, padding: 0, border: 0 }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={giveFocusBack}
        >
          <ActionItems
            sections={sectionsOf((action) => action.context && isEnabled(action))}
            parts={DropdownMenu}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
