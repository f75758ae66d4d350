import { Check, CircleAlert, Play, TriangleAlert, Undo2, Wrench } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { acceptFinding, unaccept } from '../../../../core/check/accept.ts'
import { applyFix } from '../../../../core/check/apply-fix.ts'
import { KIND_TITLES, type Finding, type Fix } from '../../../../core/check/report.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { revealScript } from '../code/open-script.ts'
import { edit } from '../../document/editing.ts'
import { currentLevel, select, useEditor } from '../../document/editor.ts'
import { askText } from '../../../ui/ask.tsx'
import { Button, IconButton } from '../../../ui/button.tsx'
import { reportError } from '../../../ui/notices.ts'
import { flyTo, frameObjects } from '../../viewport/framing.ts'
import { theViewport } from '../../viewport/the-viewport.ts'
import { pointText } from '../walk/panels/facts.ts'
import { watchReplay } from '../walk/watch-replay.ts'
import { isPlaced, useChosenFinding } from './finding-pins.tsx'

function visitFinding(finding: Finding): void {
  useChosenFinding.setState({ finding })
  if (finding.source) return revealScript(finding.source.file, finding.source.line)
  const owners = finding.objects.flatMap(
    (id) => theViewport().level.find(id)?.placed.owner ?? findObject(currentLevel(), id)?.id ?? [],
  )
  select(owners)
  if (isPlaced(finding)) flyTo(finding.position)
  else if (owners.length > 0) frameObjects(owners)
}

function fixWith(fix: Fix): void {
  const level = applyFix(currentLevel(), fix)
  const changed = fix.type === 'add' ? level.objects.at(-1)?.id : 'id' in fix ? fix.id : undefined
  edit(fix.label, () => level, { select: changed === undefined ? undefined : [changed] })
}

async function accept(finding: Finding): Promise<void> {
  const title = `Accept this ${KIND_TITLES[finding.kind].toLowerCase()}`
  const reason = await askText({
    title,
    label: 'Why is it all right? The reason is saved in the level.',
    confirm: 'Accept',
  })
  if (reason !== undefined) edit(title, (level) => acceptFinding(level, finding, reason))
}

export function FindingRow({ finding, stale }: { finding: Finding; stale: boolean }): ReactNode {
  const { kind, severity, message, replay, fixes, accepted, steps } = finding
  const chosen = useChosenFinding((state) => state.finding === finding)
  const walking = useEditor((state) => state.mode === 'walking')
  // A fix that adds something would add it again, until the next search drops the finding.
  const [fixedAt, setFixedAt] = useState<number>()
  const isFixed = useEditor(({ history }) => fixedAt !== undefined && history.done >= fixedAt)
  const Icon = accepted !== undefined ? Check : severity === 'error' ? CircleAlert : TriangleAlert
  return (
    <li className={stale ? 'finding stale' : 'finding'} aria-current={chosen} data-kind={kind}>
      <button type="button" className="finding-text" disabled={walking} onClick={() => visitFinding(finding)}>
        <Icon
          className={accepted === undefined ? severity : 'quiet'}
          aria-label={accepted === undefined ? severity : 'accepted'}
          role="img"
          aria-hidden={false}
        />
        <span>
          <strong>{KIND_TITLES[kind]}</strong> {stale && <span className="badge">stale</span>} {message}
          {isPlaced(finding) && <span className="quiet finding-place"> {pointText(finding.position)}</span>}
          {accepted !== undefined && <span className="quiet"> Accepted: {accepted}</span>}
          {chosen && steps && steps.length > 0 && (
            <span className="finding-steps quiet">
              {steps.map(({ text }, at) => `${at + 1}. ${text}`).join('   ')}
            </span>
          )}
        </span>
      </button>
      <span className="finding-buttons">
        {accepted === undefined &&
          fixes.map((fix) => (
            <Button
              key={fix.label}
              icon={Wrench}
              disabled={walking || isFixed}
              onClick={() => {
                fixWith(fix)
                setFixedAt(useEditor.getState().history.done)
              }}
            >
              {fix.label}
            </Button>
          ))}
        {replay && (
          <IconButton
            icon={Play}
            label="Watch the replay"
            description="Move or look at any moment to take over."
            onClick={() => void watchReplay(replay).catch(reportError)}
          />
        )}
        {accepted !== undefined ? (
          <IconButton
            icon={Undo2}
            label="No longer accept it"
            disabled={walking}
            onClick={() => edit('No longer accept', (level) => unaccept(level, finding))}
          />
        ) : (
          kind !== 'undecided' && (
            <IconButton
              icon={Check}
              label="Accept it"
              description="With a reason. It then no longer fails the level."
              disabled={walking}
              onClick={() => void accept(finding)}
            />
          )
        )}
      </span>
    </li>
  )
}
