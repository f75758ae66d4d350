import { Backpack, Trophy } from 'lucide-react'
import { useEffect, useRef, type ReactNode } from 'react'
import { useEditor } from '../../document/editor-context.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { goToLevel, showGoal } from './level-commands.ts'
import { hasLabel, layOutMap, NEVER_REACHED, type Route } from './map-layout.ts'
import type { Passage } from './overview.ts'
import { StandingIcon } from './standing-icon.tsx'
import type { LevelEntry } from './use-overview.ts'

const CORNER = 7
/** Of the label between two cards. */
const MOST_LINES = 3

interface Props {
  game: OpenGame
  levels: LevelEntry[]
  passages: Passage[]
}

/** What leads where, and what must be carried there. */
export function GameMap({ game, levels, passages }: Props): ReactNode {
  const shown = useEditor()
  const current = useRef<HTMLButtonElement>(null)
  useEffect(() => void current.current?.scrollIntoView({ block: 'nearest', inline: 'center' }), [])
  const needs = levels.map((level, place) => needsText(level, place, passages))
  const texts = levels.map(({ name, note }, place) => [name, note, needs[place]].filter(Boolean))
  const { width, height, cards, routes } = layOutMap(texts, passages)
  const isWon = passages.some(({ to, isReached }) => to === levels.length && isReached)
  return (
    <section className="game-map" aria-label="Map of the game">
      <div className="game-map-sheet" style={{ width, height }}>
        <svg width={width} height={height} aria-hidden>
          <marker
            id="game-arrow"
            viewBox="0 0 8 8"
            refX={7.5}
            refY={4}
            markerWidth={8}
            markerHeight={8}
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L8 4L0 8z" />
          </marker>
          {routes.map(({ passage, points }, at) => (
            <path
              key={at}
              className={passage.isReached ? 'game-route' : 'game-route unreached'}
              d={pathThrough(points)}
              markerEnd="url(#game-arrow)"
            />
          ))}
        </svg>
        {levels.map((level, place) => (
          <button
            key={level.path}
            ref={level.editor === shown ? current : undefined}
            type="button"
            className="game-card"
            style={cards[place]}
            aria-current={level.editor === shown}
            data-standing={level.standing}
            title={[level.name, needs[place], level.detail].filter(Boolean).join('\n')}
            onClick={() => goToLevel(game, level.path)}
          >
            <strong className="clip">{level.name}</strong>
            <span className="row quiet">
              <StandingIcon level={level} />
              <span className="clip">{level.note}</span>
            </span>
            {needs[place] !== '' && (
              <span className="row quiet game-needs">
                <Backpack />
                <span className="clip">{needs[place]}</span>
              </span>
            )}
            {place === 0 && <span className="game-start">Start</span>}
          </button>
        ))}
        <div className={isWon ? 'game-win' : 'game-win unreached'} style={cards[levels.length]}>
          <Trophy /> {isWon ? 'Win' : 'No win'}
        </div>
        {routes.map((route, at) => (
          <RouteLabel key={at} game={game} levels={levels} route={route} />
        ))}
      </div>
      {(needs.some(Boolean) || passages.some(({ carries }) => carries.length > 0)) && (
        <span className="row quiet game-legend">
          <Backpack /> must be carried
        </span>
      )}
    </section>
  )
}

/** With a way back, a player may come without an item and fetch it later, so that no arrow names it. */
function needsText({ needs }: LevelEntry, place: number, passages: Passage[]): string {
  const unnamed = needs.filter(
    (name) => !passages.some(({ to, carries }) => to === place && carries.includes(name)),
  )
  return unnamed.length > 0 ? `Needs ${unnamed.join(', ')}` : ''
}

/** It is there for every route, so that each can be read out, and clicked to find its goal. */
function RouteLabel({ game, levels, route }: Omit<Props, 'passages'> & { route: Route }): ReactNode {
  const { passage, label, isStraight } = route
  const { from, carries, isReached, goals } = passage
  const sentence = sentenceOf(passage, levels)
  const stacked =
    carries.length > MOST_LINES
      ? [...carries.slice(0, MOST_LINES - 1), `and ${carries.length - MOST_LINES + 1} more`]
      : carries
  const lines = isStraight ? stacked : [carries.join(', ')]
  return (
    <button
      type="button"
      className={hasLabel(passage) ? 'game-carry' : 'game-carry bare'}
      style={{ left: label.x, top: label.y, maxWidth: label.width }}
      title={sentence}
      aria-label={sentence}
      onClick={() => showGoal(game, levels[from].path, goals)}
    >
      {!isReached && <span className="clip quiet">{NEVER_REACHED}</span>}
      {carries.length > 0 && <Backpack />}
      {carries.length > 0 && (
        <span className="grow">
          {lines.map((line, at) => (
            <span key={at} className="clip">
              {line}
            </span>
          ))}
        </span>
      )}
    </button>
  )
}

function sentenceOf({ from, to, goals, carries, isReached }: Passage, levels: LevelEntry[]): string {
  const list = (names: string[], type: Intl.ListFormatType): string =>
    new Intl.ListFormat('en-GB', { type }).format(names)
  const by =
    goals.length > 0
      ? list(
          goals.map((goal) => `“${goal}”`),
          'disjunction',
        )
      : 'a wire or script'
  const leads = to === levels.length ? 'wins the game' : `leads to ${levels[to].name}`
  const bring = carries.length > 0 ? ` The player must carry ${list(carries, 'conjunction')}.` : ''
  return `In ${levels[from].name}, ${by} ${leads}.${isReached ? bring : ' Nobody gets there.'}`
}

/** With its corners rounded. */
function pathThrough(points: Route['points']): string {
  const towards = ([x, y]: number[], [toX, toY]: number[]): string =>
    `${x + CORNER * Math.sign(toX - x)} ${y + CORNER * Math.sign(toY - y)}`
  return points
    .map((point, at) => {
      if (at === 0 || at === points.length - 1) return `${at === 0 ? 'M' : 'L'}${point.join(' ')}`
      return `L${towards(point, points[at - 1])}Q${point.join(' ')} ${towards(point, points[at + 1])}`
    })
    .join('')
}
