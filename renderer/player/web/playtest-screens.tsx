import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react'
import { clockText } from '../../../core/play/ticks.ts'
import { formatPlaytest, LIMITS, PLAYTEST_SUFFIX, type Playtest } from '../../../core/playtest/playtest.ts'
import { hasScreen } from '../hud-state.ts'
import { useHud } from '../hud/hud.tsx'
import { Sheet } from '../hud/sheet.tsx'
import type { Playing } from './playing.ts'

type Page = 'consent' | 'remark' | 'saved' | 'stop'

/** An address that ends in this opens with the question. */
const INVITATION = '#playtest'
/** Long enough for any browser to have begun the download, in milliseconds. */
const DOWNLOAD_TIME = 60_000

interface PlaytestScreens {
  /** For the menu and the win screen. */
  buttons: ReactNode
  /** In place of those, while one is open. */
  screen: ReactNode
  /** Over the game, for as long as it is recorded. */
  sign: ReactNode
}

/** All that the player sees of recording a playtest. */
export function usePlaytestScreens(playing: Playing): PlaytestScreens {
  const { game, playtesting } = playing
  const { recorder } = playtesting
  const hud = useHud(game)
  const isInvited = location.hash === INVITATION && !recorder && hud.paused
  const [open, setOpen] = useState<{ page: Page; resumes?: true; file?: string } | undefined>(
    isInvited ? { page: 'consent' } : undefined,
  )
  if (open && !hud.paused && !hud.status.won) setOpen(undefined)

  useEffect(() => {
    function onKeyDown(event: globalThis.KeyboardEvent): void {
      const isPlain = event.code === 'KeyR' && !event.ctrlKey && !event.metaKey && !event.altKey
      if (!isPlain || !playtesting.recorder?.takesRemarks || game.hud.paused || hasScreen(game.hud)) return
      event.preventDefault()
      playing.setPaused(true)
      setOpen({ page: 'remark', resumes: true })
    }
    // Before the win screen hears its own R, and so is gone.
    window.addEventListener('keydown', onKeyDown, { capture: true })
    return () => window.removeEventListener('keydown', onKeyDown, { capture: true })
  }, [playing, game, playtesting])

  function close(): void {
    if (open?.resumes) playing.setPaused(false)
    setOpen(undefined)
  }
  function save(): void {
    const playtest = playtesting.playtest()
    if (playtest) setOpen({ page: 'saved', file: download(playtest) })
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.code !== 'Escape' || event.nativeEvent.isComposing) return
    event.stopPropagation()
    close()
  }
  const back = (label: string): ReactNode => <button onClick={close}>{label}</button>
  const main = (label: string, act: () => void): ReactNode => (
    <button className="main" onClick={act}>
      {label}
    </button>
  )

  const pages: Record<Page, [title: string, body: ReactNode]> = {
    consent: [
      'Record a playtest?',
      <>
        <p>
          The game will note the date and time, where you go and look, what you do, and any remarks that you
          type. This shows its designer where players get stuck.
        </p>
        <p>
          <b>Nothing is sent anywhere.</b> When you have finished, or had enough, choose Save the recording in
          the menu, and send that file to the designer yourself.
        </p>
        <footer>
          {back('No thanks')}
          {main('Record and play', () => (playtesting.start(), playing.setPaused(false)))}
        </footer>
      </>,
    ],
    remark: [
      'Add a remark',
      <RemarkForm
        key="form"
        onDone={(text) => (playtesting.remark(text), close())}
        cancel={back('Cancel')}
      />,
    ],
    saved: [
      'Send this file to the designer',
      <>
        <p>
          Your browser is saving <b>{open?.file}</b>. It holds {clockText(recorder?.ticks ?? 0)} of play.
        </p>
        <p className="hud-quiet">If you play on, save it again: the newer file has everything.</p>
        <footer>{main('Done', close)}</footer>
      </>,
    ],
    stop: [
      'Stop recording?',
      <>
        <p>This deletes the recording from the browser, so save it first if you mean to send it.</p>
        <footer>
          {back('Back')}
          {main('Stop and delete', () => (playtesting.discard(), close()))}
        </footer>
      </>,
    ],
  }

  const opener = (label: string, page: Page): ReactNode => (
    <button onClick={() => setOpen({ page })}>{label}</button>
  )
  return {
    buttons: recorder ? (
      <>
        {recorder.takesRemarks && opener('Add a remark', 'remark')}
        {recorder.ticks > 0 && <button onClick={save}>Save the recording</button>}
        {!hud.status.won && opener('Stop recording', 'stop')}
      </>
    ) : (
      !hud.status.won && opener('Record a playtest', 'consent')
    ),
    screen: open && (
      <div className="hud" onKeyDownCapture={onKeyDown}>
        <Sheet key={open.page} game={game} label={pages[open.page][0]} kind="playtest">
          <h2>{pages[open.page][0]}</h2>
          {pages[open.page][1]}
        </Sheet>
      </div>
    ),
    sign: recorder && (
      <div className="hud">
        <p className="player-recording" role="status">
          {recorder.isFull ? 'The recording is full' : 'Recording'}
          {!hud.paused && !hasScreen(hud) && (
            <span className="hud-quiet">
              {!hud.onPad && recorder.takesRemarks && (
                <>
                  <kbd>R</kbd> Remark{' '}
                </>
              )}
              <kbd>{hud.onPad ? 'Start' : 'Esc'}</kbd> Save it
            </span>
          )}
        </p>
      </div>
    ),
  }
}

function RemarkForm({ onDone, cancel }: { onDone: (text: string) => void; cancel: ReactNode }): ReactNode {
  const [text, setText] = useState('')
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    onDone(text)
  }
  return (
    <>
      <p className="hud-quiet">The designer will see it where you stand.</p>
      <textarea
        aria-label="Remark"
        rows={3}
        maxLength={LIMITS.remarkLength}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <footer>
        {cancel}
        <button className="main" disabled={text.trim() === ''} onClick={() => onDone(text)}>
          <kbd>Enter</kbd> Add
        </button>
      </footer>
    </>
  )
}

/** Gives the file's name. */
function download(playtest: Playtest): string {
  const words = playtest.name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['game']
  const file = `${[...words.join('-')].slice(0, 40).join('')}-${playtest.id.slice(-4)}${PLAYTEST_SUFFIX}`
  const href = URL.createObjectURL(new Blob([formatPlaytest(playtest)], { type: 'application/json' }))
  Object.assign(document.createElement('a'), { href, download: file }).click()
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME)
  return file
}
