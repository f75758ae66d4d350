import { useSyncExternalStore, type ReactNode } from 'react'
import { REFUSALS } from '../../../core/play/crates/landing.ts'
import type { Game } from '../game.ts'
import { hasScreen, itemName, type HudState } from '../hud-state.ts'
import { InventoryScreen } from './inventory.tsx'
import { ItemView } from './item-view.tsx'
import { CodeScreen, DialogueScreen, NoteScreen, WinScreen } from './screens.tsx'
import './hud.css'

export function useHud(game: Game): HudState {
  return useSyncExternalStore(game.subscribe, () => game.hud)
}

interface HudProps {
  game: Game
  /** More buttons for the win screen. */
  afterWin?: ReactNode
  /** The camera is not at the player's eye, so a crosshair would mislead. */
  fromBehind?: boolean
}

/** What the player sees over the level. It fills the nearest positioned element round it. */
export function Hud({ game, afterWin, fromBehind }: HudProps): ReactNode {
  const hud = useHud(game)
  const { status, subtitles, notices, falls, paused } = hud
  return (
    <div
      className={fromBehind ? 'hud from-behind' : 'hud'}
      data-driver={hud.driver}
      data-locked={hud.locked}
      data-falls={falls}
    >
      {falls > 0 && <div key={falls} className="hud-blink" />}
      {status.objective && !status.won && (
        <p key={status.objective} className="hud-objective">
          <span>Objective</span> {status.objective}
        </p>
      )}
      {!hasScreen(hud) && !paused && <Aim game={game} hud={hud} />}
      {hud.held !== undefined && !hasScreen(hud) && <ItemView game={game} item={hud.held} kind="held" />}
      {status.inventory.length > 0 && !hasScreen(hud) && <Pocket game={game} hud={hud} />}
      {!paused && <Screens game={game} hud={hud} afterWin={afterWin} />}
      <div className="hud-lines" aria-live="polite">
        {notices.map(({ text }) => (
          <p key={text} className="hud-notice">
            {text}
          </p>
        ))}
        {subtitles.map(({ text, speaker }) => (
          <p key={text} className="hud-subtitle">
            {speaker && <b>{speaker}: </b>}
            {text}
          </p>
        ))}
      </div>
    </div>
  )
}

interface PartProps {
  game: Game
  hud: HudState
}

function Aim({ game, hud: { status, held, onPad, locked, driver } }: PartProps): ReactNode {
  const { target, carried } = status
  const refusal = carried?.landing.refusal
  const item = held === undefined ? undefined : itemName(game.logic, held)
  return (
    <>
      <div className={target ? 'hud-crosshair on' : 'hud-crosshair'} />
      <div className="hud-prompts">
        {target && (
          <p className="hud-prompt" data-object={target.object}>
            <kbd>{onPad ? 'X' : 'E'}</kbd> {item === undefined ? target.prompt : `Use ${item} on this`}
          </p>
        )}
        {refusal && <p className="hud-hint">{REFUSALS[refusal]}</p>}
        {carried && !refusal && item === undefined && (
          <p className={target ? 'hud-hint' : 'hud-prompt'}>
            <kbd>{target ? (onPad ? 'B' : 'Q') : onPad ? 'X' : 'E'}</kbd> Set down
          </p>
        )}
        {item !== undefined && (
          <p className="hud-hint">
            Holding {item} · <kbd>{onPad ? 'B' : 'Q'}</kbd> Put away
          </p>
        )}
        {!locked && !onPad && driver === 'player' && <p className="hud-hint">Click to look around</p>}
      </div>
    </>
  )
}

const MOST_IN_POCKET = 5

function Pocket({ game, hud: { status, onPad } }: PartProps): ReactNode {
  const items = [...new Set(status.inventory)]
  return (
    <div className="hud-pocket" role="group" aria-label="Carried">
      {items.slice(0, MOST_IN_POCKET).map((item) => (
        <span key={item}>{itemName(game.logic, item)}</span>
      ))}
      <span className="hud-quiet">
        {items.length > MOST_IN_POCKET && `${items.length - MOST_IN_POCKET} more · `}
        <kbd>{onPad ? 'Y' : 'Tab'}</kbd> Inventory
      </span>
    </div>
  )
}

function Screens({ game, hud: { status, screen }, afterWin }: PartProps & HudProps): ReactNode {
  if (status.won) return <WinScreen game={game}>{afterWin}</WinScreen>
  if (screen?.type === 'note') return <NoteScreen game={game} {...screen} />
  // Each line of a dialogue takes the focus afresh, since the button that had it may be gone.
  if (status.dialogue)
    return <DialogueScreen key={status.dialogue.text} game={game} dialogue={status.dialogue} />
  if (screen?.type === 'code') return <CodeScreen game={game} {...screen} />
  return screen && <InventoryScreen game={game} inventory={status.inventory} />
}
