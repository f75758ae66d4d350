import { useSyncExternalStore, type ReactNode } from 'react'
import type { ContactKind } from '../../../../../core/collision/contacts.ts'
import type { Game } from '../../../../player/game.ts'
import { Hud, useHud } from '../../../../player/hud/hud.tsx'
import { COLOURS } from '../../../../scene/colours.ts'
import { Button } from '../../../../ui/button.tsx'
import { Legend } from '../../../../ui/legend.tsx'
import { useEditor } from '../../../document/editor-context.ts'
import {
  hasWalked,
  showContacts,
  showReadout,
  showTrail,
  thirdPerson,
  walk,
} from '../../../viewport/walk/walk-state.ts'
import { stopWalk } from '../../../viewport/walk/walking.ts'
import { Shortcut } from '../../../workbench/actions/action-controls.tsx'
import { keepSolution, winningWalk } from '../keep-solution.ts'
import { factsOf } from './facts.ts'

const KINDS: ContactKind[] = ['floor', 'wall', 'ceiling']
const SPEEDS = [1, 2, 4, 8]

function AfterWin(): ReactNode {
  const editor = useEditor()
  return (
    <>
      {winningWalk(editor) && (
        <button
          title="Every check then runs this walk."
          onClick={() => void keepSolution(editor).catch(editor.reportError)}
        >
          Keep as a solution
        </button>
      )}
      <button onClick={() => stopWalk(editor)}>
        <kbd>Esc</kbd> Back to editing
      </button>
    </>
  )
}

export function WalkOverlay(): ReactNode {
  const editor = useEditor()
  const game = walk.useState((state) => state.game)
  const preparing = walk.useState((state) => state.preparing)
  const fromBehind = thirdPerson.useValue()
  return (
    <>
      {game && !preparing && (
        <>
          <Readout game={game} />
          <Hud game={game} afterWin={<AfterWin />} fromBehind={fromBehind} />
          <ReplayBar game={game} />
        </>
      )}
      {preparing && (
        <div className="card row walk-bar" role="status">
          Getting the level ready… <Button onClick={() => stopWalk(editor)}>Cancel</Button>
        </div>
      )}
    </>
  )
}

function Readout({ game }: { game: Game }): ReactNode {
  const frame = useSyncExternalStore(game.subscribe, () => game.latest)
  const shown = showReadout.useValue()
  if (!frame) return null
  const { tick, feet, yaw, pitch, ground, inspection } = frame
  const touching = (kind: ContactKind): string[] => [
    ...new Set(inspection?.contacts.flatMap((contact) => (contact.kind === kind ? contact.object : []))),
  ]
  return (
    <dl
      className="card walk-facts walk-readout"
      aria-label="Read-out"
      hidden={!shown}
      data-tick={tick}
      data-feet={feet.join()}
      data-yaw={yaw}
      data-pitch={pitch}
      data-ground={ground}
      data-speed={game.logic.player.speed}
    >
      {factsOf(frame).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
      {KINDS.map((kind) => (
        <div key={kind} data-kind={kind}>
          <dt className="row">
            <span className="swatch" style={{ background: COLOURS[kind] }} />
            {kind}
          </dt>
          <dd>{touching(kind).join(', ') || '–'}</dd>
        </div>
      ))}
    </dl>
  )
}

function ReplayBar({ game }: { game: Game }): ReactNode {
  const { driver, status, replaySpeed } = useHud(game)
  const isInGame = useEditor().game !== undefined
  if (driver === 'player' || status.won) return null
  return (
    <div className="card row walk-bar" role="group" aria-label="Replay">
      {driver === 'watching' ? 'Replay' : 'The replay has ended.'}
      {driver === 'watching' &&
        SPEEDS.map((times) => (
          <button
            key={times}
            className="icon-button labelled"
            aria-pressed={times === replaySpeed}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => game.setReplaySpeed(times)}
          >
            {times}×
          </button>
        ))}
      {driver === 'watching' && isInGame && (
        <Button
          title="Plays the rest of the replay in this level at once."
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => game.skipLevel()}
        >
          Skip level
        </Button>
      )}
      <Button onClick={() => game.intend('take-over')}>Take over</Button>
    </div>
  )
}

/** How to begin, until the designer has once, and afterwards what the marks of a walk mean. */
export function WalkLegend(): ReactNode {
  const walked = walk.useState(({ game, recording }) => !game && recording !== undefined)
  const [known, contacts, trail] = [hasWalked.useValue(), showContacts.useValue(), showTrail.useValue()]
  if (!known) {
    return (
      <p className="card">
        Press <Shortcut of="walk.start" /> to walk this level, and <kbd>Esc</kbd> to come back.
      </p>
    )
  }
  const entries: [string, string][] = contacts
    ? KINDS.map((kind) => [`Touched as ${kind}`, COLOURS[kind]])
    : []
  if (trail) entries.push(['Trail', COLOURS.selection])
  return (
    walked &&
    entries.length > 0 && (
      <div className="card">
        <Legend entries={entries} />
      </div>
    )
  )
}
