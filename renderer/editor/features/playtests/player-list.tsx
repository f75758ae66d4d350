import { Check, Flag, Trash2 } from 'lucide-react'
import { Fragment, type ReactNode } from 'react'
import { clockText } from '../../../../core/play/ticks.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import type { Ending } from '../../../../core/playtest/playtest.ts'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { removePlaytests } from './adding.ts'
import { playtests } from './playtests.ts'
import { Rows, WatchButton } from './rows.tsx'
import { playerName } from './words.ts'

const ENDINGS: Record<Ending, string> = {
  won: 'won',
  left: 'went on',
  restarted: 'started again',
  interrupted: 'took a break',
  stopped: 'stopped',
}

export function PlayerList({ players }: { players: PlayerSummary[] }): ReactNode {
  const editor = useEditor()
  const chosen = playtests.useState((state) => state.chosen)
  const choose = (file?: string): void => playtests.of(editor).setState({ chosen: file })
  return (
    <div className="playtest-players">
      <button type="button" className="list-row" aria-current={chosen === undefined} onClick={() => choose()}>
        Everyone
      </button>
      <Rows label="Players" entries={players}>
        {(player) => {
          const { file, finishedIn, ticks, visits, date } = player
          const [name, isChosen] = [playerName(file), file === chosen]
          const finished = finishedIn !== undefined
          const Icon = finished ? Check : Flag
          const longest = visits.reduce((best, one, at) => (one.ticks > visits[best].ticks ? at : best), 0)
          return (
            <Fragment key={file}>
              <li aria-current={isChosen}>
                <button
                  type="button"
                  className="list-row"
                  title={`${file}, recorded on ${new Date(date).toLocaleDateString('en', { dateStyle: 'long' })}`}
                  onClick={() => choose(isChosen ? undefined : file)}
                >
                  <Icon
                    className={finished ? 'good' : 'quiet'}
                    role="img"
                    aria-hidden={false}
                    aria-label={finished ? 'Finished' : 'Did not finish'}
                  />
                  <span className="grow clip">{name}</span>
                  <span className="quiet figures">{clockText(finishedIn ?? ticks)}</span>
                </button>
                {isChosen && (
                  <IconButton
                    icon={Trash2}
                    label={`Remove ${name}`}
                    onClick={() => void removePlaytests(editor, [file]).catch(editor.reportError)}
                  />
                )}
                <WatchButton label={`Watch ${name}`} player={player} visit={longest} />
              </li>
              {isChosen &&
                visits.length > 1 &&
                visits.map((visit, at) => (
                  <li key={at} className="playtest-visit">
                    <span className="grow clip">
                      Visit {at + 1}: {ENDINGS[visit.ending]}
                    </span>
                    <span className="quiet figures">{clockText(visit.ticks)}</span>
                    <WatchButton label={`Watch visit ${at + 1}`} player={player} visit={at} />
                  </li>
                ))}
            </Fragment>
          )
        }}
      </Rows>
    </div>
  )
}
