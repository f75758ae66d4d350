import { ChevronRight, Timer } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Race, Report } from '../../../../core/check/report.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { pointText } from '../../../ui/point-text.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { flyTo } from '../../viewport/framing.ts'
import { goToLevelOf, LevelBadge } from './other-level.tsx'

/** A race with less than this to spare, in seconds, is hard for a person. */
const TIGHT = 0.5

/** What a report says besides its findings: the margin of each race, and what it assumed. */
export function CheckNotes({ report: { races, assumptions } }: { report: Report }): ReactNode {
  return (
    <>
      {races.length > 0 && (
        <ul className="findings" aria-label="Races">
          {races.map((race, at) => (
            <RaceRow key={at} race={race} />
          ))}
        </ul>
      )}
      {assumptions.length > 0 && (
        <details className="assumptions">
          <summary>
            <ChevronRight /> What the check assumed <span className="badge">{assumptions.length}</span>
          </summary>
          <ul className="quiet">
            {assumptions.map((text, at) => (
              <li key={at}>{text}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  )
}

function RaceRow({ race: { object, position, allowed, needed, text, level } }: { race: Race }): ReactNode {
  const editor = useEditor()
  const walking = useEditorState((state) => state.mode === 'walking')
  const spare = allowed - needed
  function visit(): void {
    const own = goToLevelOf(editor, level)
    own.select([findObject(own.level, object) ? object : object.split('/')[0]])
    flyTo(own, position)
  }
  return (
    <li className="finding" data-kind="race">
      <button type="button" className="finding-text" disabled={walking} onClick={visit}>
        <Timer className="quiet" />
        <span>
          <strong>Race</strong> <LevelBadge level={level} /> {text}{' '}
          <span className="quiet finding-place">{pointText(position)}</span>
        </span>
      </button>
      <span className={`race-margin ${spare < 0 ? 'error' : spare < TIGHT ? 'warning' : 'good'}`}>
        {Math.abs(spare).toFixed(1)} s {spare < 0 ? 'too slow' : 'to spare'}
      </span>
    </li>
  )
}
