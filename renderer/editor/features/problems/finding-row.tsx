import { Check, CircleAlert, Play, TriangleAlert, Undo2, Wrench } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { acceptFinding, unaccept } from '../../../../core/check/accept.ts'
import { applyFix } from '../../../../core/check/apply-fix.ts'
import { KIND_TITLES, type Finding, type Fix } from '../../../../core/check/report.ts'
import { freshId } from '../../../../core/level/edits/objects.ts'
import { lastStep, type Step } from '../../../../core/level/history.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { askText } from '../../../ui/ask.tsx'
import { Button, IconButton } from '../../../ui/button.tsx'
import { pointText } from '../../../ui/point-text.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { flyTo, frameObjects } from '../../viewport/framing.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { watchReplay } from '../../viewport/walk/walking.ts'
import { revealScript } from '../../workbench/open-script.ts'
import { chosenFinding, isPlaced } from './finding-pins.tsx'
import { goToLevelOf, LevelBadge } from './other-level.tsx'

function visitFinding(editor: Editor, finding: Finding): void {
  chosenFinding.of(editor).setState({ finding })
  if (finding.source) return revealScript(editor, finding.source.file, finding.source.line)
  const owners = finding.objects.flatMap(
    (id) => viewportOf(editor).level.find(id)?.placed.owner ?? findObject(editor.level, id)?.id ?? [],
  )
  editor.select(owners)
  if (isPlaced(finding)) flyTo(editor, finding.position)
  else if (owners.length > 0) frameObjects(editor, owners)
}

function fixWith(editor: Editor, fix: Fix): boolean {
  const changed = fix.type === 'add' ? freshId(editor.level, fix.object.id) : 'id' in fix ? fix.id : undefined
  return editor.edit(fix.label, (level, tell) => applyFix(level, fix, tell), {
    select: changed === undefined ? undefined : [changed],
  })
}

async function accept(editor: Editor, finding: Finding): Promise<void> {
  const title = `Accept this ${KIND_TITLES[finding.kind].toLowerCase()}`
  const reason = await askText({
    title,
    label: 'Why is it all right? The reason is saved in the level.',
    confirm: 'Accept',
  })
  if (reason !== undefined) editor.edit(title, (level) => acceptFinding(level, finding, reason))
}

export function FindingRow({ finding, stale }: { finding: Finding; stale: boolean }): ReactNode {
  const editor = useEditor()
  const { game } = editor
  const { kind, severity, message, replay, fixes, accepted, steps } = finding
  const chosen = chosenFinding.useState((state) => state.finding === finding)
  const walking = useEditorState((state) => state.mode === 'walking')
  // A fix that adds something would add it again, until the next search drops the finding.
  const [fixing, setFixing] = useState<Step>()
  const isFixed = useEditorState(
    ({ history }) => fixing !== undefined && history.steps.slice(0, history.done).includes(fixing),
  )
  const Icon = accepted !== undefined ? Check : severity === 'error' ? CircleAlert : TriangleAlert
  return (
    <li className={stale ? 'finding stale' : 'finding'} aria-current={chosen} data-kind={kind}>
      <button
        type="button"
        className="finding-text"
        disabled={walking}
        onClick={() => visitFinding(goToLevelOf(editor, finding.level), finding)}
      >
        <Icon
          className={accepted === undefined ? severity : 'quiet'}
          aria-label={accepted === undefined ? severity : 'accepted'}
          role="img"
          aria-hidden={false}
        />
        <span>
          <strong>{KIND_TITLES[kind]}</strong> <LevelBadge level={finding.level} />{' '}
          {stale && <span className="badge">stale</span>} {message}
          {isPlaced(finding) && <span className="quiet finding-place"> {pointText(finding.position)}</span>}
          {accepted !== undefined && <span className="quiet"> Accepted: {accepted}</span>}
          {chosen && steps && steps.length > 0 && (
            <span className="finding-steps quiet">
              {steps
                .map(({ text, level }, at) => {
                  const isFirstThere = game && level !== undefined && level !== steps[at - 1]?.level
                  return `${isFirstThere ? `In ${game.nameOf(level)}: ` : ''}${at + 1}.\u00a0${text}`
                })
                .join('   ')}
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
                const own = goToLevelOf(editor, finding.level)
                if (fixWith(own, fix)) setFixing(lastStep(own.state.history))
              }}
            >
              {fix.label}
            </Button>
          ))}
        {replay && (
          <IconButton
            icon={Play}
            label="Watch the replay"
            description={`${game ? 'From the start of the game. ' : ''}Move or look at any moment to take over.`}
            onClick={() => void watchReplay(editor, replay).catch(editor.reportError)}
          />
        )}
        {accepted !== undefined ? (
          <IconButton
            icon={Undo2}
            label="No longer accept it"
            disabled={walking}
            onClick={() =>
              goToLevelOf(editor, finding.level).edit('No longer accept', (level) => unaccept(level, finding))
            }
          />
        ) : (
          kind !== 'undecided' &&
          (!game || finding.level !== undefined) && (
            <IconButton
              icon={Check}
              label="Accept it"
              description="With a reason. It then no longer fails the level."
              disabled={walking}
              onClick={() => void accept(goToLevelOf(editor, finding.level), finding)}
            />
          )
        )}
      </span>
    </li>
  )
}
