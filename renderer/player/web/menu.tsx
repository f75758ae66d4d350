import { useState, type ReactNode } from 'react'
import type { Player } from '../../../core/level/schema/level.ts'
import { useHud } from '../hud/hud.tsx'
import { Sheet } from '../hud/sheet.tsx'
import type { Playing } from './playing.ts'
import { SETTING_NAMES, SETTINGS, type SettingName } from './settings.ts'

/** What it does, its keys, its buttons on a pad, and the figure without which the player cannot. */
const CONTROLS: [string, string, string, (keyof Player)?][] = [
  ['Walk', 'W A S D', 'Left stick'],
  ['Look', 'Mouse', 'Right stick'],
  ['Jump', 'Space', 'A', 'jumpHeight'],
  ['Crouch', 'C', 'LB', 'crouchHeight'],
  ['Sprint', 'Shift', 'LT', 'sprintSpeed'],
  ['Use', 'E', 'X'],
  ['Inventory', 'Tab', 'Y'],
  ['Pause', 'Esc', 'Start'],
]

interface MenuProps {
  playing: Playing
  onLeave?: () => void
  /** More buttons. */
  children?: ReactNode
}

/** The title screen, and the same again whenever the game is paused. */
export function Menu({ playing, onLeave, children }: MenuProps): ReactNode {
  const { game } = playing
  const { onPad } = useHud(game)
  const [page, setPage] = useState<'main' | 'settings' | 'restart'>('main')
  const isUnderWay = (game.latest?.tick ?? Number(playing.resumed)) > 0
  const resume = (): void => playing.setPaused(false)
  const back = <button onClick={() => setPage('main')}>Back</button>

  function restart(): void {
    resume()
    game.restart()
  }
  function onEnter(): void {
    if (document.activeElement instanceof HTMLButtonElement) document.activeElement.click()
    else resume()
  }

  return (
    <Sheet key={page} game={game} label="Menu" kind="title" keys={{ Enter: onEnter }}>
      <h1>{game.name}</h1>
      {isUnderWay && game.logic.name !== game.name && <p className="hud-quiet">{game.logic.name}</p>}
      {page === 'main' && (
        <div className="player-columns">
          <div className="hud-list">
            <button className="main" onClick={resume}>
              {isUnderWay ? 'Continue' : 'Play'}
            </button>
            {isUnderWay && <button onClick={() => setPage('restart')}>Start again</button>}
            <button onClick={() => setPage('settings')}>Settings</button>
            {document.fullscreenEnabled && <button onClick={toggleFullScreen}>Full screen</button>}
            {children}
            {onLeave && <button onClick={onLeave}>Back to the editor</button>}
          </div>
          <dl className="player-controls">
            {CONTROLS.filter(([, , , needs]) => !needs || game.logic.player[needs]).map(
              ([action, keys, pad]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  <dd>
                    <kbd>{onPad ? pad : keys}</kbd>
                  </dd>
                </div>
              ),
            )}
          </dl>
        </div>
      )}
      {page === 'settings' && (
        <>
          <div className="hud-list">
            {SETTING_NAMES.map((name) => (
              <Stepper key={name} playing={playing} name={name} />
            ))}
          </div>
          <footer>{back}</footer>
        </>
      )}
      {page === 'restart' && (
        <>
          <p>Start from the beginning? Your progress will be lost.</p>
          <footer>
            {back}
            <button className="main" onClick={restart}>
              Start again
            </button>
          </footer>
        </>
      )}
    </Sheet>
  )
}

function Stepper({ playing, name }: { playing: Playing; name: SettingName }): ReactNode {
  const { label, values, show } = SETTINGS[name]
  const [value, setValue] = useState(playing.settings[name])
  function step(way: number): void {
    const next =
      values.length === 2 ? values[1 - values.indexOf(value)] : (values[values.indexOf(value) + way] ?? value)
    playing.change({ ...playing.settings, [name]: next })
    setValue(next)
  }
  return (
    <div className="player-setting" role="group" aria-label={label}>
      <span>{label}</span>
      <button aria-label="Less" onClick={() => step(-1)}>
        ‹
      </button>
      <output>{show(value)}</output>
      <button aria-label="More" onClick={() => step(1)}>
        ›
      </button>
    </div>
  )
}

/** A browser may refuse, as it does for a press on a pad. */
function toggleFullScreen(): void {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen()
  change.catch(() => undefined)
}
