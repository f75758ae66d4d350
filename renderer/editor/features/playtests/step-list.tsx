import { useMemo, type ReactNode } from 'react'
import { findObject } from '../../../../core/level/structure.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { clockText } from '../../../../core/play/ticks.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import { timeSteps } from '../../../../core/playtest/step-times.ts'
import { useCheck, useEditor } from '../../document/editor-context.ts'
import { flyTo } from '../../viewport/framing.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { stopWatching } from './watching.ts'

/** Of times in order. */
export function medianOf(ticks: number[]): number {
  return (ticks[(ticks.length - 1) >> 1] + ticks[ticks.length >> 1]) / 2
}

/** How many players did each step of the checker's solution, and how long they had been in the level by then. */
export function StepList({ players }: { players: PlayerSummary[] }): ReactNode {
  const editor = useEditor()
  const report = useCheck(({ result }) => result?.report)
  const isChecking = useCheck(({ running }) => running !== undefined)
  const times = useMemo(() => {
    if (!report?.walkthrough) return []
    const steps = report.steps.filter(({ level }) => level === editor.game?.pathOf(editor))
    const canEnter = (id: string): boolean => {
      const object = findObject(editor.level, id) ?? viewportOf(editor).level.find(id)?.placed.object
      const { body, carries } = traitsOf(object?.role)
      return body === 'volume' || carries === true
    }
    return timeSteps({ replay: report.walkthrough, steps }, players, canEnter)
  }, [editor, report, players])

  if (times.length === 0) {
    const why = isChecking ? 'The check is looking for one.' : 'The check has found none for this level.'
    return <p className="empty">This times each step of the solution. {why}</p>
  }
  return (
    <table className="playtest-steps" aria-label="Time to each step">
      <thead>
        <tr className="quiet">
          <th>Step of the solution</th>
          <th colSpan={2}>Players</th>
          <th>Fastest</th>
          <th>Median</th>
          <th>Slowest</th>
        </tr>
      </thead>
      <tbody>
        {times.map(({ step, ticks }, at) => (
          <tr key={at}>
            <td>
              <button
                type="button"
                className="list-row"
                title={step.text}
                onClick={() => (stopWatching(editor), flyTo(editor, step.position))}
              >
                <span className="clip">{step.text}</span>
              </button>
            </td>
            <td>
              <span className="playtest-share">
                <span style={{ width: `${(100 * ticks.length) / players.length}%` }} />
              </span>
            </td>
            <td>
              {ticks.length} of {players.length}
            </td>
            {[ticks[0], medianOf(ticks), ticks[ticks.length - 1]].map((time, column) => (
              <td key={column} className={column === 1 ? undefined : 'quiet'}>
                {ticks.length > 0 ? clockText(time) : '–'}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
