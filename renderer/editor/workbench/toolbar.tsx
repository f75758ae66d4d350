import { ChevronDown } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useState, type ReactNode } from 'react'
import { useDerived } from '../../ui/store.ts'
import { useEditor } from '../document/editor-context.ts'
import { ActionButton, ActionItems, useMenuFocus } from './actions/action-controls.tsx'
import { sectionsOf } from './actions/action-list.ts'
import { isChecked, type Action } from './actions/action.ts'

export function Toolbar(): ReactNode {
  return (
    <div className="toolbar" role="toolbar" aria-label="Tools">
      <ToolbarGroups place="history" />
      <ToolbarGroups place="tools" />
      <ToolbarGroups place="options" />
      <span className="grow" />
      <ToolbarGroups place="play" />
    </div>
  )
}

function ToolbarGroups({ place }: { place: Action['toolbar'] }): ReactNode {
  return sectionsOf(({ toolbar }) => toolbar === place).map((actions) => (
    <span key={actions[0].id} className={`toolbar-group ${place}`}>
      {actions.map((action) => {
        const { id, family } = action
        if (family === undefined) return <ActionButton key={id} action={action} labelled={place === 'play'} />
        const members = actions.filter((other) => other.family === family)
        return action === members[0] && <Family key={id} name={family} members={members} />
      })}
    </span>
  ))
}

/** The button is that of the member last used, and an arrow lists them all. */
function Family({ name, members }: { name: string; members: Action[] }): ReactNode {
  const editor = useEditor()
  const focus = useMenuFocus()
  const inUse = useDerived(() => members.findIndex((action) => isChecked(action, editor)))
  const [last, setLast] = useState(0)
  if (inUse >= 0 && inUse !== last) setLast(inUse)
  return (
    <span className="toolbar-family">
      <ActionButton action={members[last]} />
      <DropdownMenu.Root modal={false}>
        <DropdownMenu.Trigger className="icon-button more" aria-label={name} title={name}>
          <ChevronDown />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content className="menu" align="start" alignOffset={-27} sideOffset={4} {...focus}>
            <ActionItems sections={[members]} parts={DropdownMenu} />
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
    </span>
  )
}
