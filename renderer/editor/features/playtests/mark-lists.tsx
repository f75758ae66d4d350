import { Fragment, type ReactNode } from 'react'
import { clockText } from '../../../../core/play/ticks.ts'
import { pointText } from '../../../ui/point-text.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { flyTo } from '../../viewport/framing.ts'
import { chosenMark, type Place, type PlayersMark } from './places.ts'
import { Rows, WatchButton } from './rows.tsx'
import { stopWatching } from './watching.ts'
import { counted, MARK_KINDS, playerName } from './words.ts'

function goTo(editor: Editor, mark: PlayersMark): void {
  stopWatching(editor)
  chosenMark.of(editor).setState({ mark })
  flyTo(editor, mark.at)
}

/** Where players fell, stalled and gave up. The chosen place opens into each time that it happened. */
export function TroubleList({ places }: { places: Place[] }): ReactNode {
  const editor = useEditor()
  const { mark } = chosenMark.useState()
  return (
    <Rows label="Trouble spots" entries={places} empty="Nobody fell, stalled or gave up.">
      {({ kind, at, marks, players }, number) => {
        const { label, icon: Icon, colour } = MARK_KINDS[kind]
        const isOpen = mark !== undefined && marks.includes(mark)
        return (
          <Fragment key={number}>
            <li aria-current={isOpen}>
              <button
                type="button"
                className="list-row"
                aria-expanded={isOpen}
                onClick={() =>
                  isOpen ? chosenMark.of(editor).setState({ mark: undefined }) : goTo(editor, marks[0])
                }
              >
                <span className="playtest-kind" style={{ background: colour }}>
                  <Icon />
                </span>
                <b>{label}</b>
                <span className="grow clip">
                  {counted(players, 'player')}
                  {marks.length > players && `, ${marks.length} times`}
                </span>
                <span className="quiet figures">{pointText(at)}</span>
              </button>
              <WatchButton label="Watch it happen" {...marks[0]} />
            </li>
            {isOpen && (
              <li className="playtest-times">
                <MarkList label="Each time" marks={marks} />
              </li>
            )}
          </Fragment>
        )
      }}
    </Rows>
  )
}

export function MarkList({
  label,
  marks,
  empty,
}: {
  label: string
  marks: PlayersMark[]
  empty?: string
}): ReactNode {
  const editor = useEditor()
  const chosen = chosenMark.useState((state) => state.mark)
  return (
    <Rows label={label} entries={marks} empty={empty}>
      {(mark, at) => (
        <li key={at} aria-current={mark === chosen && mark.kind === 'remark'}>
          <button type="button" className="list-row playtest-mark" onClick={() => goTo(editor, mark)}>
            <span className="grow" dir="auto">
              {mark.text}
            </span>
            <span className="quiet clip">{playerName(mark.player.file)}</span>
            <span className="quiet figures">{clockText(mark.tick)}</span>
          </button>
          <WatchButton label="Watch this moment" {...mark} />
        </li>
      )}
    </Rows>
  )
}
