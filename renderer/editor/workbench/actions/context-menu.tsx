import { ChevronRight, Plus } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { createStore } from '../../../ui/store.ts'
import { ActionItems } from './action-controls.tsx'
import { sectionsOf } from './action-list.ts'
import { isEnabled } from './action.ts'

const useContextMenu = createStore<{ open?: { event: MouseEvent; focus: Element | null } }>({})
let latest: MouseEvent | undefined

/** Opens the menu of what can be done to the selection, where this event happened. */
export function openContextMenu(event: MouseEvent): void {
  latest = event
  useContextMenu.setState({ open: { event, focus: document.activeElement } })
}

/** For an action that was just chosen from the menu: the click that opened it. */
export function contextMenuEvent(): MouseEvent | undefined {
  return latest
}

function close(): void {
  useContextMenu.setState({ open: undefined })
  // After the chosen action, whose own timer is already set.
  setTimeout(() => (latest = useContextMenu.getState().open?.event))
}

export function ContextMenu(): ReactNode {
  const open = useContextMenu((state) => state.open)
  if (!open) return null
  const { event, focus } = open
  function giveFocusBack(closing: Event): void {
    closing.preventDefault()
    if (focus instanceof HTMLElement && document.activeElement === document.body) focus.focus()
  }
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={close}>
      <DropdownMenu.Trigger
        aria-label="Actions"
        className="unseen"
        style={{ position: 'fixed', left: event.clientX, top: event.clientY }}
      />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          side="right"
          align="start"
          collisionPadding={8}
          onCloseAutoFocus={giveFocusBack}
        >
          <DropdownMenu.Sub>
            <DropdownMenu.SubTrigger className="menu-item">
              <span className="menu-icon">
                <Plus />
              </span>
              <span className="grow">Add here</span>
              <ChevronRight />
            </DropdownMenu.SubTrigger>
            <DropdownMenu.Portal>
              <DropdownMenu.SubContent className="menu" collisionPadding={8}>
                <ActionItems sections={sectionsOf(({ id }) => id.startsWith('add.'))} parts={DropdownMenu} />
              </DropdownMenu.SubContent>
            </DropdownMenu.Portal>
          </DropdownMenu.Sub>
          <DropdownMenu.Separator className="menu-line" />
          <ActionItems
            sections={sectionsOf((action) => action.context && isEnabled(action))}
            parts={DropdownMenu}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
