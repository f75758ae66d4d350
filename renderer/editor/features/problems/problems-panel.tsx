import { Footprints, Wrench, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { worstFirst, type Finding } from '../../../../core/check/report.ts'
import { whyUnexplored } from '../../../../core/check/verdict.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { useCheck, useEditor, useEditorState } from '../../document/editor-context.ts'
import { ActionButton } from '../../workbench/actions/action-controls.tsx'
import { findAction } from '../../workbench/actions/action-list.ts'
import { CheckNotes } from './check-notes.tsx'
import { FindingRow } from './finding-row.tsx'
import { leakPlugs, plugLeaks } from './plug-leaks.ts'
import { MarginChip } from './margin.tsx'
import './problems.css'
import { openSolution } from './solution-dialog.tsx'
import { useStanding, Verdict } from './verdict.tsx'

const MOST_LISTED = 300
const BAR_ACTIONS = ['check.margin', 'check.suggest-safe', 'check.coverage', 'check.run']

export function ProblemsPanel(): ReactNode {
  const editor = useEditor()
  const { findings: here, elsewhere, stale, running, fault, result, current } = useCheck()
  // In the game's order, so that going to a finding's level does not move its row.
  const placeOf = ({ level }: Finding): number => editor.game?.file.levels.indexOf(level ?? '') ?? 0
  const findings = worstFirst([...here, ...elsewhere].sort((a, b) => placeOf(a) - placeOf(b)))
  const standing = useStanding()
  const walking = useEditorState((state) => state.mode === 'walking')
  const leaks = leakPlugs(editor.check.state).length
  const explored = current ? result?.report.explored : undefined
  const unexplored = current && result && whyUnexplored({ ...result.report, findings })
  const hasNotes = result !== undefined && result.report.races.length + result.report.assumptions.length > 0
  return (
    <>
      <div className="panel-bar problems-bar">
        <span role="status">
          <Verdict />
        </span>
        {running && <progress aria-label="Check progress" value={running.fraction} />}
        {running && <IconButton icon={X} label="Stop the check" onClick={() => editor.check.stop()} />}
        <span className="grow clip quiet" title="A search at a stated resolution is evidence, not proof.">
          {running?.stage ??
            (explored &&
              `${Math.round(explored.area).toLocaleString('en')} m² walked, at ${explored.resolution} m`)}
        </span>
        <MarginChip />
        {leaks > 1 && (
          <Button icon={Wrench} disabled={walking} onClick={() => plugLeaks(editor)}>
            Plug all {leaks} leaks
          </Button>
        )}
        <Button
          icon={Footprints}
          disabled={!result || (result.report.unlocks.nodes.length === 0 && !result.report.walkthrough)}
          onClick={() => openSolution(editor)}
        >
          Solution
        </Button>
        {BAR_ACTIONS.flatMap((id) => findAction(id) ?? []).map((action) => (
          <ActionButton key={action.id} action={action} />
        ))}
      </div>
      <div className="panel-body">
        {fault && (
          <p className="error problems-note" role="alert">
            The check did not finish. {fault}
          </p>
        )}
        {unexplored && <p className="warning problems-note">{unexplored}</p>}
        <ul className="findings" aria-label="Findings">
          {keyed(findings.slice(0, MOST_LISTED)).map(([key, finding]) => (
            <FindingRow key={key} finding={finding} stale={stale.has(finding)} />
          ))}
        </ul>
        {findings.length > MOST_LISTED && (
          <p className="quiet problems-note">And {findings.length - MOST_LISTED} more.</p>
        )}
        {findings.length === 0 && !fault && (
          <p className={hasNotes ? 'quiet problems-note' : 'empty'}>
            {standing === 'pass' || (standing === 'checking' && result?.report.verdict === 'pass')
              ? `No leaks, traps or dead ends were found. ${result?.report.walkthrough ? 'Solution shows how it is won.' : 'Add a goal, and the checker will also try to win.'}`
              : 'Foothold walks everywhere that a player can, and lists here what goes wrong.'}
          </p>
        )}
        {result && <CheckNotes report={result.report} />}
      </div>
    </>
  )
}

/** Two findings may read alike, and rows that share a key outlive their findings. */
function keyed(findings: Finding[]): [string, Finding][] {
  const rows = new Map<string, Finding>()
  for (const finding of findings) {
    let key = `${finding.level} ${finding.position.join()} ${finding.objects.join()} ${finding.message}`
    while (rows.has(key)) key += ' again'
    rows.set(key, finding)
  }
  return [...rows]
}
