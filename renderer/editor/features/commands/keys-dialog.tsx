import { RotateCcw, X } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { allActions } from '../../workbench/actions/action-list.ts'
import type { Action } from '../../workbench/actions/action.ts'
import { keyBindings, keysOf, shortcutOf, showShortcut } from '../../workbench/actions/shortcuts.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { notify } from '../../../ui/notices.ts'
import { placeOf } from './action-place.ts'
import './commands.css'

const FIXED = [
  ['Camera', 'Look round', 'Right drag'],
  ['Camera', 'Fly, with the right button held', 'W A S D, Q E, Shift'],
  ['Camera', 'Orbit', 'Middle or Alt drag'],
  ['Camera', 'Pan', 'Shift + middle drag'],
  ['Camera', 'Zoom, or set the speed while flying', 'Wheel'],
  ['Tool', 'Turn snapping off or on while dragging', 'Ctrl'],
  ['Walk', 'Move and jump', 'W A S D, Space'],
  ['Walk', 'Crouch and sprint', 'C, Shift'],
  ['Walk', 'Use', 'E or click'],
]

/** A key does one thing, so another action that had it loses it. */
function bind(action: Action, keys: string[] | undefined): void {
  const wanted = keys ?? action.keys ?? []
  const changes: Record<string, string[] | undefined> = { [action.id]: keys }
  for (const other of allActions()) {
    const kept = keysOf(other).filter((key) => !wanted.includes(key))
    const shareByDesign = keys === undefined && keyBindings.get()[other.id] === undefined
    if (other === action || shareByDesign || kept.length === keysOf(other).length) continue
    changes[other.id] = kept
    notify(`That key no longer runs "${other.label}".`)
  }
  keyBindings.set(withFields(keyBindings.get(), changes))
}

/** The key reference, which is also where keys are changed. */
export function KeysDialog({ close }: { close: () => void }): ReactNode {
  const bindings = keyBindings.useValue()
  const [search, setSearch] = useState('')
  const [listening, setListening] = useState<Action>()

  useEffect(() => {
    if (!listening) return
    function take(event: KeyboardEvent): void {
      event.preventDefault()
      event.stopPropagation()
      const shortcut = shortcutOf(event)
      if (!listening || shortcut === undefined) return
      if (shortcut !== 'Escape') bind(listening, [shortcut])
      setListening(undefined)
    }
    window.addEventListener('keydown', take, true)
    return () => window.removeEventListener('keydown', take, true)
  }, [listening])

  const matches = (...texts: string[]): boolean =>
    texts.join(' ').toLowerCase().includes(search.toLowerCase().trim())
  const actions = allActions()
    .filter((action) => matches(placeOf(action), action.label, ...keysOf(action).map(showShortcut)))
    .sort((a, b) => Number(!a.keys) - Number(!b.keys) || placeOf(a).localeCompare(placeOf(b)))
  return (
    <Dialog
      title="Keys"
      width={600}
      onClose={close}
      buttons={<Button onClick={() => keyBindings.set({})}>Reset all keys</Button>}
    >
      <input
        className="input"
        type="search"
        aria-label="Search keys"
        placeholder="Search. Click a key to change it."
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="keys-list">
        {FIXED.filter((row) => matches(...row)).map(([place, label, keys]) => (
          <div key={label} className="keys-row">
            <span className="quiet">{place}</span>
            <span>{label}</span>
            <span className="quiet">{keys}</span>
          </div>
        ))}
        {actions.map((action) => (
          <div key={action.id} className="keys-row">
            <span className="quiet">{placeOf(action)}</span>
            <span className="clip">{action.label}</span>
            <Button
              aria-label={`Change the key for ${action.label}`}
              primary={listening === action}
              onClick={() => setListening(action)}
              onBlur={() => setListening(undefined)}
            >
              {listening === action ? 'Press a key' : keysOf(action).map(showShortcut).join(', ') || '–'}
            </Button>
            {bindings[action.id] ? (
              <IconButton
                icon={RotateCcw}
                label={`Reset the key for ${action.label}`}
                onClick={() => bind(action, undefined)}
              />
            ) : (
              action.keys && (
                <IconButton
                  icon={X}
                  label={`Remove the key for ${action.label}`}
                  onClick={() => bind(action, [])}
                />
              )
            )}
          </div>
        ))}
      </div>
    </Dialog>
  )
}
