import { useLayoutEffect, useMemo, useRef, type ReactNode } from 'react'
import { useEditorState } from '../../document/editor-context.ts'
import { useViewport } from '../../viewport/level-viewport.ts'
import { layOutPins } from './pin-layout.ts'
import { chosenMark, usePlaces, type Place, type PlayersMark } from './places.ts'
import { playtests, showMarks } from './playtests.ts'
import { watching } from './watching.ts'
import { counted, MARK_KINDS, playerName } from './words.ts'

/** Of remarks, and again of the other kinds. The panel lists them all. */
const MOST_PINS = 100

/** Marks where players fell, stalled, gave up and made remarks. The pins let clicks through. */
export function PlaytestPins(): ReactNode {
  const viewport = useViewport()
  const places = usePlaces()
  const { mark } = chosenMark.useState()
  const isOfOne = playtests.useState((state) => state.chosen !== undefined)
  const editing = useEditorState((state) => state.mode === 'editing')
  const throughEyes = watching.useState((state) => state.throughEyes)
  const isShown = showMarks.useValue() && !throughEyes && editing
  const holder = useRef<HTMLDivElement>(null)
  const pinned = useMemo(() => (isShown ? pinnedOf(places, mark) : []), [isShown, places, mark])

  useLayoutEffect(() => {
    const elements = [...(holder.current?.children ?? [])] as HTMLElement[]
    return layOutPins(
      viewport,
      elements,
      pinned.map(({ at }) => at),
    )
  }, [viewport, pinned])

  return (
    <div className="playtest-pins" ref={holder} aria-hidden>
      {pinned.map((place, at) => (
        <Pin
          key={at}
          place={place}
          chosen={at === 0 && mark && place.marks.includes(mark) ? mark : undefined}
          isOfOne={isOfOne}
        />
      ))}
    </div>
  )
}

/** In the order in which they get room for a label: the chosen one, then trouble and remarks by turns. */
function pinnedOf(places: Place[], mark: PlayersMark | undefined): Place[] {
  const chosen = places.find(({ marks }) => mark && marks.includes(mark))
  const [trouble, remarks] = [false, true].map((isRemark) =>
    places.filter((place) => place !== chosen && (place.kind === 'remark') === isRemark),
  )
  const byTurns = Array.from({ length: MOST_PINS }, (_, at) => [
    trouble.at(at) ?? [],
    remarks.at(at) ?? [],
  ]).flat(2)
  return chosen && mark ? [{ ...chosen, at: mark.at }, ...byTurns] : byTurns
}

function Pin({
  place,
  chosen,
  isOfOne,
}: {
  place: Place
  chosen?: PlayersMark
  isOfOne: boolean
}): ReactNode {
  const { kind, marks, players } = place
  const { label, icon: Icon, colour } = MARK_KINDS[kind]
  const { text, player } = chosen ?? marks[0]
  const count = isOfOne ? marks.length > 1 && `×${marks.length}` : players > 1 && counted(players, 'player')
  const more = chosen ? playerName(player.file) : marks.length > 1 && `+${marks.length - 1}`
  const aside = kind === 'remark' ? more : count
  return (
    <span
      className={chosen ? 'playtest-pin chosen' : 'playtest-pin'}
      style={{ color: colour }}
      data-kind={kind}
    >
      <span className="playtest-label">
        <Icon />
        <span dir="auto">{kind === 'remark' ? text : label}</span>
        {aside && <small>{aside}</small>}
      </span>
    </span>
  )
}
