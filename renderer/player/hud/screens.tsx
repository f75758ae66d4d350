import { useState, type ReactNode } from 'react'
import type { Status } from '../../../core/play/status.ts'
import { clockText } from '../../../core/play/ticks.ts'
import type { Game } from '../game.ts'
import { Sheet } from './sheet.tsx'

const DIGITS = '1234567890'
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ '
const LONGEST_CODE = 200

export function NoteScreen({
  game,
  title,
  text,
  picture,
}: {
  game: Game
  title: string
  text: string
  picture?: string
}): ReactNode {
  const close = (): void => game.intend('put-away')
  return (
    <Sheet game={game} label={title || 'Note'} kind="note" keys={{ KeyE: close, Enter: close }}>
      {title && <h2>{title}</h2>}
      {picture && <Picture key={picture} address={game.pictureUrl(picture)} title={title} />}
      <p className="hud-text">{text}</p>
      <footer>
        <button onClick={close}>
          <kbd>E</kbd> Close
        </button>
      </footer>
    </Sheet>
  )
}

function Picture({ address, title }: { address: string | undefined; title: string }): ReactNode {
  const [failed, setFailed] = useState(false)
  if (failed || address === undefined) return <p className="hud-text">(The picture is missing.)</p>
  return (
    <img className="hud-picture" src={address} alt={title || 'Picture'} onError={() => setFailed(true)} />
  )
}

export function CodeScreen({
  game,
  object,
  digits,
}: {
  game: Game
  object: string
  digits: boolean
}): ReactNode {
  const [code, setCode] = useState('')
  const keys = digits ? DIGITS : game.hud.onPad ? DIGITS + LETTERS : ''
  function submit(): void {
    game.command({ type: 'enter-code', object, code })
    game.intend('put-away')
  }
  return (
    <Sheet game={game} label="Code lock" kind="code">
      {/* No form, since a sandboxed frame may refuse to submit one. */}
      <div className="hud-form">
        <h2>Enter the code</h2>
        <input
          aria-label="Code"
          value={code}
          maxLength={LONGEST_CODE}
          autoComplete="off"
          spellCheck={false}
          inputMode={digits ? 'numeric' : 'text'}
          onChange={({ target }) => setCode(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && submit()}
        />
        <div className="hud-keypad">
          {[...keys].map((key) => (
            <button
              key={key}
              type="button"
              aria-label={key === ' ' ? 'Space' : key}
              onClick={() => setCode((code + key).slice(0, LONGEST_CODE))}
            >
              {key}
            </button>
          ))}
        </div>
        <footer>
          <button type="button" onClick={() => game.intend('put-away')}>
            Cancel
          </button>
          <button type="button" onClick={() => setCode('')}>
            Clear
          </button>
          <button type="button" className="main" onClick={submit}>
            Enter
          </button>
        </footer>
      </div>
    </Sheet>
  )
}

export function DialogueScreen({
  game,
  dialogue,
}: {
  game: Game
  dialogue: NonNullable<Status['dialogue']>
}): ReactNode {
  const choices = dialogue.choices.length > 0 ? dialogue.choices : [{ choice: 0, text: 'Continue' }]
  const picks = choices.map(
    ({ choice }) =>
      (): void =>
        game.command({ type: 'choose', choice }),
  )
  const keys = Object.fromEntries(
    picks.flatMap((pick, at) => [[`Digit${at + 1}`, pick] as const, [`Numpad${at + 1}`, pick] as const]),
  )
  return (
    <Sheet
      game={game}
      label="Dialogue"
      kind="dialogue"
      keys={{ ...keys, ...(picks.length === 1 && { KeyE: picks[0] }) }}
    >
      {dialogue.speaker && <h2>{dialogue.speaker}</h2>}
      <p className="hud-text">{dialogue.text}</p>
      <div className="hud-list">
        {choices.map(({ choice, text }, at) => (
          <button key={choice} onClick={picks[at]}>
            <kbd>{at + 1}</kbd> {text}
          </button>
        ))}
      </div>
    </Sheet>
  )
}

export function WinScreen({ game, children }: { game: Game; children?: ReactNode }): ReactNode {
  const again = (): void => game.restart()
  return (
    <Sheet game={game} label="You won" kind="win" keys={{ KeyR: again }}>
      <h1>You won</h1>
      <p>
        {game.name} · {clockText(game.latest?.tick ?? 0)}
      </p>
      <footer>
        <button className="main" onClick={again}>
          <kbd>R</kbd> Play again
        </button>
        {children}
      </footer>
    </Sheet>
  )
}
