import {
  BookmarkCheck,
  ChevronLeft,
  ChevronRight,
  Crosshair,
  Eraser,
  FolderOpen,
  Play,
  Save,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Box3, Vector3 } from 'three'
import { TICKS_PER_SECOND } from '../../../../../core/play/ticks.ts'
import type { Frame } from '../../../../player/protocol.ts'
import { COLOURS } from '../../../../scene/colours.ts'
import { Button, IconButton } from '../../../../ui/button.tsx'
import { pointText } from '../../../../ui/point-text.ts'
import { useEditor, useEditorState } from '../../../document/editor-context.ts'
import type { Editor } from '../../../document/editor.ts'
import { viewportOf } from '../../../viewport/level-viewport.ts'
import type { Recording } from '../../../viewport/walk/recording.ts'
import { walk } from '../../../viewport/walk/walk-state.ts'
import { watchReplay } from '../../../viewport/walk/walking.ts'
import { Shortcut } from '../../../workbench/actions/action-controls.tsx'
import { keepSolution, winningWalk } from '../keep-solution.ts'
import { MARK_KINDS } from '../mark-kinds.ts'
import { openReplay, saveReplay } from '../replay-files.ts'
import { factsOf } from './facts.ts'

const MOST_MARKS = 100

const open = (editor: Editor): void => void openReplay(editor).catch(editor.reportError)
const secondsText = (tick: number): string => `${(tick / TICKS_PER_SECOND).toFixed(2)} s`

export function TimelinePanel(): ReactNode {
  const editor = useEditor()
  const walking = walk.useState(({ game }) => game !== undefined)
  const recording = walk.useState((state) => state.recording)
  if (!walking && recording?.result) return <Timeline recording={recording} {...recording.result} />
  return (
    <div className="panel">
      <div className="empty">
        {walking ? (
          <p>This walk is being recorded. When it ends, you can go through it here tick by tick.</p>
        ) : (
          <>
            <p>
              Press <Shortcut of="walk.start" /> to walk. Each walk is recorded, and you can go through it
              here tick by tick.
            </p>
            <Button icon={FolderOpen} onClick={() => open(editor)}>
              Open replay…
            </Button>
          </>
        )}
      </div>
    </div>
  )
}

function Timeline({
  recording,
  replay,
  hash,
}: { recording: Recording } & NonNullable<Recording['result']>): ReactNode {
  const editor = useEditor()
  const { firstTick, lastTick, marks, frames, reloaded } = recording
  const tick = walk.useState((state) => state.cursor) ?? lastTick
  const frame = frames[tick]
  const canKeep = useEditorState(() => winningWalk(editor) !== undefined)
  const scrubTo = (cursor: number): void => walk.of(editor).setState({ cursor })
  function lookAtPlayer(): void {
    scrubTo(tick)
    const feet = new Vector3().fromArray(frame.feet)
    viewportOf(editor).rig.frame(
      new Box3(feet.clone(), feet.clone()).expandByScalar(recording.logic.player.height * 1.2),
    )
  }
  return (
    <div className="panel timeline" data-hash={hash} data-ticks={lastTick}>
      <div className="panel-bar">
        <IconButton
          icon={Play}
          label="Watch"
          description="From this tick, or from the start if this is the last. You can take over at any moment."
          onClick={() =>
            void watchReplay(editor, replay, tick < lastTick ? tick : 0, recording.origin).catch(
              editor.reportError,
            )
          }
        />
        <IconButton
          icon={ChevronLeft}
          label="One tick back"
          disabled={tick === firstTick}
          onClick={() => scrubTo(tick - 1)}
        />
        <IconButton
          icon={ChevronRight}
          label="One tick on"
          disabled={tick === lastTick}
          onClick={() => scrubTo(tick + 1)}
        />
        <div className="timeline-track grow">
          <input
            type="range"
            aria-label="Tick"
            min={firstTick}
            max={lastTick}
            value={tick}
            onChange={({ target }) => scrubTo(target.valueAsNumber)}
          />
          <div className="timeline-marks">
            {marks.slice(0, MOST_MARKS).map(({ kind, tick: at }, number) => {
              const label = `${MARK_KINDS[kind].label} at ${secondsText(at)}`
              const style = {
                left: `${(100 * (at - firstTick)) / Math.max(1, lastTick - firstTick)}%`,
                background: MARK_KINDS[kind].colour,
              }
              // The tick before a return is the last at which the player was still there.
              return (
                <button
                  key={number}
                  title={label}
                  aria-label={label}
                  style={style}
                  onClick={() =>
                    scrubTo(kind === 'won' || kind === 'left' ? at : Math.max(firstTick, at - 1))
                  }
                />
              )
            })}
          </div>
        </div>
        <span className="timeline-time quiet">
          {secondsText(tick)} · tick {tick}
        </span>
        {canKeep && (
          <Button icon={BookmarkCheck} onClick={() => void keepSolution(editor).catch(editor.reportError)}>
            Keep as a solution
          </Button>
        )}
        <IconButton icon={Crosshair} label="Look at the player" onClick={lookAtPlayer} />
        <IconButton
          icon={Save}
          label="Save replay…"
          onClick={() => void saveReplay(editor).catch(editor.reportError)}
        />
        <IconButton icon={FolderOpen} label="Open replay…" onClick={() => open(editor)} />
        <IconButton
          icon={Eraser}
          label="Clear this walk"
          onClick={() => walk.of(editor).setState({ recording: undefined, cursor: undefined })}
        />
      </div>
      <div className="panel-body timeline-body">
        <dl className="walk-facts">
          {factsOf(frame).map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
        <div>
          <Contacts frame={frame} />
          {marks
            .filter((mark) => Math.abs(mark.tick - tick) <= 1)
            .map(({ kind, tick: at, position }) => (
              <p key={`${kind} ${at}`} className="timeline-note">
                {MARK_KINDS[kind].label} at tick {at}, at {pointText(position)}.
              </p>
            ))}
          {reloaded && (
            <p className="timeline-note warning">
              The level changed during this walk, so its replay may go otherwise.
            </p>
          )}
        </div>
      </div>
    </div>
  )
}

function Contacts({ frame }: { frame: Frame }): ReactNode {
  const editor = useEditor()
  const contacts = frame.inspection?.contacts ?? []
  if (contacts.length === 0) return <p className="timeline-note quiet">Nothing is touched in this tick.</p>
  return (
    <div role="group" aria-label="Contacts">
      {contacts.map(({ kind, object, triangle, point, normal }) => (
        <button
          key={`${kind} ${triangle}`}
          className="list-row"
          title="Select this object"
          onClick={() => editor.select([viewportOf(editor).level.find(object)?.placed.owner ?? object])}
        >
          <span className="swatch" style={{ background: COLOURS[kind] }} />
          <span className="timeline-kind">{kind}</span>
          <span className="timeline-object clip">{object}</span>
          <span className="quiet clip">
            at {pointText(point)} · normal {pointText(normal)}
          </span>
        </button>
      ))}
    </div>
  )
}
