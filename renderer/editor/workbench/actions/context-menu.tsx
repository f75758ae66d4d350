import { ChevronRight, Plus } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import { ActionItems } from './action-controls.tsx'
import { sectionsOf } from './action-list.ts'
import { isEnabled } from './action.ts'

interface ContextMenuState {
  open?: { event: MouseEvent; focus: Element | null }
  /** The click that opened it, until the chosen action has run. */
  aim?: MouseEvent
}

const contextMenu = levelStore<ContextMenuState>({})

/** Opens the menu of what can be done to the selection, where this event happened. */
export function openContextMenu(editor: Editor, event: MouseEvent): void {
  contextMenu.of(editor).setState({ open: { event, focus: document.activeElement }, aim: event })
}

/** For an action that was just chosen from the menu: the click that opened it. */
export function contextMenuEvent(editor: Editor): MouseEvent | undefined {
  return contextMenu.of(editor).getState().aim
}

export function ContextMenu(): ReactNode {
  const editor = useEditor()
  const open = contextMenu.useState((state) => state.open)
  if (!open) return null
  const { event, focus } = open

  function close(): void {
    const store = contextMenu.of(editor)
    store.setState({ open: undefined })
    // After the chosen action, whose own timer is already set.
    setTimeout(() => store.setState((state) => ({ aim: state.open?.event })))
  }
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
            sections={sectionsOf((action) => action.context && isEnabled(action, editor))}
            parts={DropdownMenu}
          />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}
