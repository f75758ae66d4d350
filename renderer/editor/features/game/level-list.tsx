import { GripVertical, X } from 'lucide-react'
import { useEffect, useRef, useState, type DragEvent, type KeyboardEvent, type ReactNode } from 'react'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { levelStore } from '../../document/per-level.ts'
import { goToLevel, moveLevel, removeLevel } from './level-commands.ts'
import { StandingIcon } from './standing-icon.tsx'
import type { LevelEntry } from './use-overview.ts'

const DRAGGED = 'application/x-foothold-level-in-game'

/** The panels are made afresh for each level, so the list has to be told that it had the keyboard. */
const listFocus = levelStore({ isWanted: false })

export function LevelList({ game, levels }: { game: OpenGame; levels: LevelEntry[] }): ReactNode {
  const shown = useEditor()
  const list = useRef<HTMLOListElement>(null)
  /** Between which rows a dragged level would go. */
  const [gap, setGap] = useState<number>()
  const rowAt = (place: number): HTMLElement | undefined =>
    list.current?.querySelectorAll<HTMLElement>('.game-level-name')[place]

  useEffect(() => {
    const row = rowAt(game.placeOf(shown))
    row?.scrollIntoView({ block: 'nearest' })
    if (listFocus.of(shown).getState().isWanted) requestAnimationFrame(() => row?.focus())
    listFocus.of(shown).setState({ isWanted: false })
  }, [game, shown])

  function onKeyDown(event: KeyboardEvent, { path, editor }: LevelEntry, place: number): void {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key]
    if (event.ctrlKey || event.metaKey) return
    if (way !== undefined && event.altKey) {
      moveLevel(game, path, place + way)
      // A row that is moved in the page loses the focus.
      const row = rowAt(place)
      requestAnimationFrame(() => row?.focus())
    } else if (way !== undefined) rowAt(place + way)?.focus()
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      const neighbour = rowAt(place + 1) ?? rowAt(place - 1)
      neighbour?.focus()
      removeLevel(game, path)
    } else if (event.key === 'Enter' || event.key === ' ') {
      if (editor && editor !== shown) listFocus.of(editor).setState({ isWanted: true })
      goToLevel(game, path)
    } else return
    event.preventDefault()
  }

  function gapUnder(event: DragEvent, place: number): number {
    const { top, height } = event.currentTarget.getBoundingClientRect()
    return event.clientY < top + height / 2 ? place : place + 1
  }

  return (
    <ol ref={list} className="game-levels" aria-label="Levels of the game">
      {levels.map((level, place) => (
        <li
          key={level.path}
          className="list-row"
          aria-current={level.editor === shown}
          data-standing={level.standing}
          data-drop={
            gap === place ? 'before' : gap === levels.length && place === gap - 1 ? 'after' : undefined
          }
          draggable
          onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, level.path)}
          onDragEnd={() => setGap(undefined)}
          onDragLeave={() => setGap(undefined)}
          onDragOver={(event) => {
            if (!event.dataTransfer.types.includes(DRAGGED)) return
            event.preventDefault()
            setGap(gapUnder(event, place))
          }}
          onDrop={(event) => {
            const [path, to] = [event.dataTransfer.getData(DRAGGED), gapUnder(event, place)]
            const from = game.file.levels.indexOf(path)
            if (from >= 0) moveLevel(game, path, to > from ? to - 1 : to)
          }}
        >
          <GripVertical className="quiet game-level-grip" />
          <button
            type="button"
            className="game-level-name row grow"
            title={`${level.path}\n${level.detail ?? level.note}\nTo move it, drag it or press Alt with ↑ or ↓.`}
            onClick={() => goToLevel(game, level.path)}
            onKeyDown={(event) => onKeyDown(event, level, place)}
          >
            <StandingIcon level={level} />
            <span className="clip">{level.name}</span>
            {level.isUnsaved && <span className="game-unsaved" role="img" aria-label="Unsaved" />}
          </button>
          <IconButton
            icon={X}
            label={`Take ${level.name} out of the game`}
            shortcut="Del"
            disabled={levels.length === 1}
            onClick={() => removeLevel(game, level.path)}
          />
        </li>
      ))}
    </ol>
  )
}
