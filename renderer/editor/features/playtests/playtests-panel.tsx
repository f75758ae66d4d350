import { Plus, X } from 'lucide-react'
import { memo, useMemo, useState, type ReactNode } from 'react'
import { clockText } from '../../../../core/play/ticks.ts'
import type { Refusal } from '../../../../main/project/playtest-files.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { WhenShown } from '../../../ui/when-shown.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { ActionButton } from '../../workbench/actions/action-controls.tsx'
import { findAction } from '../../workbench/actions/action-list.ts'
import { pickPlaytests, removePlaytests } from './adding.ts'
import { MarkList, TroubleList } from './mark-lists.tsx'
import { usePlaces } from './places.ts'
import { PlayerList } from './player-list.tsx'
import { loadPlaytests, playtests, type Loaded } from './playtests.ts'
import { medianOf, StepList } from './step-list.tsx'
import { counted } from './words.ts'

const BAR_ACTIONS = ['playtests.heat', 'playtests.trails', 'playtests.marks']
const VIEWS = ['Trouble spots', 'Remarks', 'Steps'] as const

export function PlaytestCount(): ReactNode {
  const count = playtests.useState(({ loaded }) => loaded.players.length)
  return count > 0 && <span className="badge">{count}</span>
}

export function PlaytestsPanel(): ReactNode {
  const editor = useEditor()
  const loaded = playtests.useState((state) => state.loaded)
  const isBusy = playtests.useState(({ loading, adding }) => (adding ?? loading) !== undefined)
  const walking = useEditorState((state) => state.mode === 'walking')
  const { players, elsewhere } = loaded
  return (
    <WhenShown>
      <div className="panel-bar playtests-bar" inert={walking}>
        <Button icon={Plus} onClick={() => void pickPlaytests(editor).catch(editor.reportError)}>
          Add playtests…
        </Button>
        <Status />
        {players.length > 0 &&
          BAR_ACTIONS.flatMap((id) => findAction(id) ?? []).map((action) => (
            <ActionButton key={action.id} action={action} />
          ))}
      </div>
      <Faults />
      <div className="playtests" inert={walking}>
        {players.length > 0 ? (
          <Findings loaded={loaded} />
        ) : (
          <p className="empty grow">
            {isBusy
              ? 'The playtests are being read.'
              : elsewhere > 0
                ? `The project has ${counted(elsewhere, 'playtest')}, but none of this level.`
                : 'Export a web site, and ask your players to choose Record a playtest in its menu. Then drop the files that they send you here.'}
          </p>
        )}
      </div>
    </WhenShown>
  )
}

function Status(): ReactNode {
  const { loaded, loading, adding } = playtests.useState()
  const work = adding ?? loading
  return (
    <>
      {work && <progress aria-label="Playtests progress" value={work.fraction} />}
      {work && <IconButton icon={X} label="Stop" onClick={() => work.abort.abort()} />}
      <span className="grow clip quiet" role={work ? undefined : 'status'}>
        {work?.stage ?? summaryOf(loaded)}
      </span>
    </>
  )
}

function summaryOf({ players, elsewhere }: Loaded): string {
  if (players.length === 0) return ''
  const times = players.flatMap(({ finishedIn }) => finishedIn ?? []).sort((a, b) => a - b)
  const median =
    times.length > 0 ? `, in ${times.length > 1 ? 'a median of ' : ''}${clockText(medianOf(times))}` : ''
  const others = elsewhere > 0 ? ` ${elsewhere} more never came to this level.` : ''
  return `${times.length} of ${counted(players.length, 'player')} finished${median}.${others}`
}

function Faults(): ReactNode {
  const editor = useEditor()
  const fault = playtests.useState((state) => state.fault)
  const turnedAway = playtests.useState((state) => state.turnedAway)
  const unread = playtests.useState((state) => state.loaded.refused)
  const removeUnread = (): Promise<void> =>
    removePlaytests(
      editor,
      unread.map(({ file }) => file),
    )
  return (
    <>
      {fault && (
        <div className="playtest-faults" role="alert">
          <p className="grow warning">{fault}</p>
          <Button onClick={() => void loadPlaytests(editor)}>Read them again</Button>
        </div>
      )}
      <Refusals refused={turnedAway} was="was refused">
        <IconButton
          icon={X}
          label="Dismiss"
          onClick={() => playtests.of(editor).setState({ turnedAway: [] })}
        />
      </Refusals>
      <Refusals refused={unread} was="cannot be read">
        <Button onClick={() => void removeUnread().catch(editor.reportError)}>Remove</Button>
      </Refusals>
    </>
  )
}

function Refusals({
  refused,
  was,
  children,
}: {
  refused: Refusal[]
  was: string
  children: ReactNode
}): ReactNode {
  if (refused.length === 0) return null
  return (
    <div className="playtest-faults" role="alert">
      <ul className="grow" tabIndex={0} aria-label="Refused files">
        {refused.map(({ file, reason }, at) => (
          <li key={at}>
            <b className="warning">{file}</b> {was}: {reason}
          </li>
        ))}
      </ul>
      {children}
    </div>
  )
}

const Findings = memo(function Findings({ loaded }: { loaded: Loaded }): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]>(VIEWS[0])
  const chosen = playtests.useState((state) => state.chosen)
  const places = usePlaces()
  const players = useMemo(
    () => loaded.players.filter(({ file }) => (chosen ?? file) === file),
    [loaded, chosen],
  )
  const trouble = places.filter(({ kind }) => kind !== 'remark')
  const remarks = places.flatMap(({ kind, marks }) => (kind === 'remark' ? marks : []))
  const counts = { 'Trouble spots': trouble.length, Remarks: remarks.length, Steps: 0 }
  return (
    <>
      <PlayerList players={loaded.players} />
      <div className="playtest-findings">
        <div className="playtest-views" role="group" aria-label="What to list">
          {VIEWS.map((each) => (
            <button
              key={each}
              type="button"
              className="icon-button labelled"
              aria-pressed={each === view}
              onClick={() => setView(each)}
            >
              {each} {counts[each] > 0 && <span className="badge">{counts[each]}</span>}
            </button>
          ))}
        </div>
        <div className="panel-body" key={`${view} ${chosen}`}>
          {view === 'Trouble spots' && <TroubleList places={trouble} />}
          {view === 'Remarks' && (
            <MarkList
              label="Remarks"
              marks={remarks}
              empty="No remarks were made. A player adds one by pressing R."
            />
          )}
          {view === 'Steps' && <StepList players={players} />}
        </div>
      </div>
    </>
  )
})
