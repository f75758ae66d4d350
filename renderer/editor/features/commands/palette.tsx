import { Command } from 'cmdk'
import type { ReactNode } from 'react'
import { showDialog } from '../../../ui/ask.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { allActions } from '../../workbench/actions/action-list.ts'
import { isEnabled, runAction, type Action } from '../../workbench/actions/action.ts'
import { keysOf, showShortcut } from '../../workbench/actions/shortcuts.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { placeOf } from './action-place.ts'
import './commands.css'

export async function openPalette(): Promise<void> {
  const action = await showDialog<Action>((close) => <Palette close={close} />)
  // Once the dialog has given the focus back, so that an action can take it.
  if (action) setTimeout(() => runAction(action, openEditor()))
}

/** Every typed word must be there. A label that starts with them comes first. */
function score(_id: string, search: string, [label, place]: string[] = []): number {
  const typed = search.toLowerCase().trim()
  const whole = `${place} ${label}`.toLowerCase()
  if (!typed.split(/\s+/).every((word) => whole.includes(word))) return 0
  if (whole === typed || label.toLowerCase() === typed) return 1
  return label.toLowerCase().startsWith(typed) || whole.startsWith(typed) ? 0.7 : 0.4
}

function Palette({ close }: { close: (action?: Action) => void }): ReactNode {
  return (
    <Dialog title="Commands" width={520} onClose={() => close()}>
      <Command label="Command" filter={score} loop>
        <Command.Input className="input" placeholder="Type what you want to do" />
        <Command.List className="palette-list">
          <Command.Empty className="empty">Nothing by that name can be done now.</Command.Empty>
          {allActions()
            .filter((action) => isEnabled(action, openEditor()))
            .map((action) => (
              <Command.Item
                key={action.id}
                className="menu-item"
                value={action.id}
                keywords={[action.label, placeOf(action)]}
                onSelect={() => close(action)}
              >
                <span className="menu-icon">{action.icon && <action.icon />}</span>
                <span className="quiet palette-place">{placeOf(action)}</span>
                {action.label}
                <span className="menu-key">{showShortcut(keysOf(action)[0])}</span>
              </Command.Item>
            ))}
        </Command.List>
      </Command>
    </Dialog>
  )
}
