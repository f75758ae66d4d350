import { Play } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { watchVisit } from './watching.ts'

const AT_A_TIME = 100

interface RowsProps<Entry> {
  label: string
  entries: Entry[]
  /** Said when there are none. */
  empty?: string
  children: (entry: Entry, at: number) => ReactNode
}

/** A list of any length, which grows on request. */
export function Rows<Entry>({ label, entries, empty, children }: RowsProps<Entry>): ReactNode {
  const [most, setMost] = useState(AT_A_TIME)
  if (entries.length === 0) return empty && <p className="empty">{empty}</p>
  return (
    <ul className="playtest-rows" aria-label={label}>
      {entries.slice(0, most).map(children)}
      {entries.length > most && (
        <li>
          <button type="button" className="list-row link" onClick={() => setMost(most + AT_A_TIME)}>
            Show more ({entries.length - most} left)
          </button>
        </li>
      )}
    </ul>
  )
}

interface WatchProps {
  label: string
  player: PlayerSummary
  /** Its place among the player's visits. */
  visit: number
  tick?: number
}

export function WatchButton({ label, player, visit, tick }: WatchProps): ReactNode {
  const editor = useEditor()
  return (
    <IconButton
      icon={Play}
      label={label}
      onClick={() => void watchVisit(editor, player, visit, tick).catch(editor.reportError)}
    />
  )
}
