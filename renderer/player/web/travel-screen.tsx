import type { ReactNode } from 'react'
import { Sheet } from '../hud/sheet.tsx'
import type { Playing, Travel } from './playing.ts'

interface TravelProps {
  playing: Playing
  travel: Travel
  onLeave?: () => void
}

/** Covers the game from one level to the next. While all goes well it leaves the keys and the mouse with the game. */
export function TravelScreen({
  playing,
  travel: { name, fraction, failure },
  onLeave,
}: TravelProps): ReactNode {
  function retry(): void {
    playing.setPaused(false)
    playing.travel()
  }
  return (
    <div className="hud player-travel">
      {failure === undefined ? (
        <div className="player-waiting" role="status">
          <h2>{name}</h2>
          <progress aria-label="Loading" value={fraction} />
        </div>
      ) : (
        <Sheet game={playing.game} label="The level could not be loaded" kind="title" keys={{ Enter: retry }}>
          <h2>{name} could not be loaded</h2>
          <p role="alert">{failure}</p>
          <footer>
            {onLeave && <button onClick={onLeave}>Back to the editor</button>}
            <button className="main" onClick={retry}>
              Try again
            </button>
          </footer>
        </Sheet>
      )}
    </div>
  )
}
