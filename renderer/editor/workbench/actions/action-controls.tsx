import { Check } from 'lucide-react'
import { Menubar, type DropdownMenu } from 'radix-ui'
import { Fragment, useContext, useRef, type FocusEvent, type ReactNode } from 'react'
import { IconButton } from '../../../ui/button.tsx'
import { focusLevel } from '../../../ui/focus.ts'
import { useDerived } from '../../../ui/store.ts'
import { EditorContext } from '../../document/editor-context.ts'
import { findAction } from './action-list.ts'
import { isChecked, isEnabled, runAction, type Action } from './action.ts'
import { keysOf, showShortcut } from './shortcuts.ts'

type MenuParts = typeof Menubar | typeof DropdownMenu

function useActionState(action: Action): {
  enabled: boolean
  checked: boolean | undefined
  shortcut: string
  run: () => void
} {
  const editor = useContext(EditorContext)
  return {
    enabled: useDerived(() => isEnabled(action, editor)),
    checked: useDerived(() => isChecked(action, editor)),
    run: () => runAction(action, editor),
    shortcut: useDerived(() => showShortcut(keysOf(action)[0])),
  }
}

/** The current key of an action, for use in a sentence. */
export function Shortcut({ of }: { of: string }): ReactNode {
  const shortcut = useDerived(() => {
    const action = findAction(of)
    return action && showShortcut(keysOf(action)[0])
  })
  return shortcut ? <kbd>{shortcut}</kbd> : null
}

export function ActionButton({ action, labelled }: { action: Action; labelled?: boolean }): ReactNode {
  const { enabled, checked, shortcut, run } = useActionState(action)
  return (
    <IconButton
      icon={action.icon ?? Check}
      label={action.label}
      description={action.description}
      shortcut={shortcut}
      labelled={labelled}
      pressed={checked}
      disabled={!enabled}
      onClick={run}
    />
  )
}

/** The items of a menu, in the bar or dropped down from elsewhere. */
export function ActionItems({
  sections,
  parts = Menubar,
}: {
  sections: Action[][]
  parts?: MenuParts
}): ReactNode {
  return sections.map((actions, index) => (
    <Fragment key={actions[0].id}>
      {index > 0 && <parts.Separator className="menu-line" />}
      {actions.map((action) => (
        <ActionItem key={action.id} action={action} parts={parts} />
      ))}
    </Fragment>
  ))
}

function ActionItem({ action, parts }: { action: Action; parts: MenuParts }): ReactNode {
  const { enabled, checked, shortcut, run } = useActionState(action)
  const Icon = checked ? Check : checked === undefined || action.toolbar === 'tools' ? action.icon : undefined
  const Item = checked === undefined ? parts.Item : parts.CheckboxItem
  // Run once the menu has closed, so that an action can take it.
  const onSelect = (): void => void setTimeout(run)
  return (
    <Item
      className="menu-item"
      disabled={!enabled}
      checked={checked}
      onSelect={onSelect}
      title={action.description}
    >
      <span className="menu-icon">{Icon && <Icon />}</span>
      {action.label}
      <span className="menu-key" aria-hidden>
        {shortcut}
      </span>
    </Item>
  )
}

/** For a menu of actions. When it closes the keys go to the level, or back to the code, and not to its button. */
export function useMenuFocus(): {
  onFocus: (event: FocusEvent) => void
  onCloseAutoFocus: (event: Event) => void
} {
  const before = useRef<HTMLElement>(null)
  return {
    onFocus({ relatedTarget }) {
      if (!relatedTarget?.closest('[role=menu]')) before.current = relatedTarget as HTMLElement | null
    },
    onCloseAutoFocus(event) {
      const isTaken = document.activeElement !== document.body
      const isToCode = !isTaken && before.current?.closest('.monaco-editor')
      if (isToCode) before.current?.focus()
      if (isTaken || isToCode || focusLevel()) event.preventDefault()
    },
  }
}
