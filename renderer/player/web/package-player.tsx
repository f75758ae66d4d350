import { useEffect, useRef, useState, type ReactNode } from 'react'
import { messageOf } from '../../../core/level/input-error.ts'
import { Archive } from '../../../core/package/archive.ts'
import type { FetchPart } from '../../../core/package/parts.ts'
import { Hud, useHud } from '../hud/hud.tsx'
import { loadLevel } from './load-level.ts'
import { Menu } from './menu.tsx'
import { Playing, type Travel } from './playing.ts'
import { usePlaytestScreens } from './playtest-screens.tsx'
import { SaveSlot } from './save-slot.ts'
import type { Store } from './store.ts'
import { TravelScreen } from './travel-screen.tsx'
import './player.css'

export interface PlayerHost {
  /** What to call the package in messages. */
  file: string
  download: (onProgress: (fraction: number) => void) => Promise<Uint8Array>
  /** For a game's web export, whose levels lie beside its package. */
  fetchPart: FetchPart
  store: Store
  onLoaded?: (name: string) => void
  /** Where there is somewhere to go back to. */
  onLeave?: () => void
}

/** Fills the window, and plays a package in it. A new `host` starts it afresh. */
export function PackagePlayer({ host }: { host: PlayerHost }): ReactNode {
  const stage = useRef<HTMLDivElement>(null)
  const [fraction, setFraction] = useState<number>()
  const [playing, setPlaying] = useState<Playing>()
  const [travel, setTravel] = useState<Travel>()
  const [failure, setFailure] = useState<string>()

  useEffect(() => {
    let started: Playing | undefined
    let isWanted = true
    const fail = (error: unknown): void => setFailure(messageOf(error))
    async function start(): Promise<void> {
      const { store } = host
      const archive = new Archive(await host.download(setFraction), host.file, host.fetchPart)
      const slot = new SaveSlot(store, archive.manifest)
      const begun = await slot.resume((level) => loadLevel(archive, level, setFraction))
      if (!isWanted || !stage.current) return
      host.onLoaded?.(archive.manifest.name)
      const options = { archive, slot, store, parent: stage.current, onTravel: setTravel, onFailure: fail }
      setPlaying((started = new Playing({ ...begun, ...options })))
    }
    start().catch(fail)
    return () => {
      isWanted = false
      started?.close()
    }
  }, [host])

  return (
    <div className="player">
      <div className="player-stage" ref={stage} />
      {playing && failure === undefined ? (
        travel ? (
          <TravelScreen playing={playing} travel={travel} onLeave={host.onLeave} />
        ) : (
          <Overlays playing={playing} onLeave={host.onLeave} />
        )
      ) : (
        <div className="hud">
          <div className="hud-screen title">
            <div className="hud-sheet" role={failure === undefined ? 'status' : 'alert'}>
              <h2>{failure === undefined ? 'Loading' : 'The game cannot run'}</h2>
              {failure === undefined ? <progress aria-label="Loading" value={fraction} /> : <p>{failure}</p>}
              {host.onLeave && <button onClick={host.onLeave}>Back to the editor</button>}
            </div>
          </div>
        </div>
      )}
    </div>
  )
}

function Overlays({ playing, onLeave }: { playing: Playing; onLeave?: () => void }): ReactNode {
  const { paused } = useHud(playing.game)
  const { buttons, screen, sign } = usePlaytestScreens(playing)
  const afterWin = (
    <>
      {buttons}
      {onLeave && <button onClick={onLeave}>Back to the editor</button>}
    </>
  )
  return (
    <>
      {screen || <Hud game={playing.game} afterWin={afterWin} />}
      {paused && !screen && (
        <div className="hud">
          <Menu playing={playing} onLeave={onLeave}>
            {buttons}
          </Menu>
        </div>
      )}
      {sign}
    </>
  )
}
