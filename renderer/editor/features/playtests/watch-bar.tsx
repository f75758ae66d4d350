import { Eye, Pause, Play, X } from 'lucide-react'
import { useEffect, useMemo, type ReactNode } from 'react'
import type { Level } from '../../../../core/level/schema/level.ts'
import { clockText, ticksIn } from '../../../../core/play/ticks.ts'
import { marksOf } from '../../../../core/playtest/marks.ts'
import type { PlaytestEvent } from '../../../../core/playtest/playtest.ts'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor, useLevel } from '../../document/editor-context.ts'
import { isTyping } from '../../workbench/actions/keyboard.ts'
import { setThroughEyes, stopWatching, watching, type Watched } from './watching.ts'

const SPEEDS = [1, 2, 4, 8]
/** How long a line is shown for. */
const LINGERS = ticksIn(4)
const DEEDS: Partial<Record<string, string>> = {
  used: 'Used',
  tried: 'Tried',
  'entered-code': 'Entered a code at',
  combined: 'Combined',
  gained: 'Got',
  'set-down': 'Set down',
}

export function WatchBar(): ReactNode {
  const watched = watching.useState((state) => state.watched)
  return watched && <Controls watched={watched} />
}

function Controls({ watched }: { watched: Watched }): ReactNode {
  const editor = useEditor()
  const level = useLevel()
  const { name, visit, trail, reason } = watched
  const { tick, speed, isPaused, throughEyes } = watching.useState()
  const { setState } = watching.of(editor)
  const lines = useMemo(
    () =>
      [
        ...visit.events.flatMap((event) =>
          Object.hasOwn(DEEDS, event.type) ? { tick: event.tick, text: deedOf(level, event) } : [],
        ),
        ...marksOf(visit, trail).flatMap((mark) =>
          mark.kind === 'stalled'
            ? []
            : { tick: mark.tick, text: mark.kind === 'remark' ? `“${mark.text}”` : mark.text },
        ),
      ].sort((a, b) => a.tick - b.tick),
    [level, visit, trail],
  )
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isInDialog = event.target instanceof Element && event.target.closest('[role=dialog], [role=menu]')
      if (event.key !== 'Escape' || event.defaultPrevented || isInDialog || isTyping(event.target)) return
      event.preventDefault()
      stopWatching(editor)
    }
    document.addEventListener('keydown', onKeyDown)
    return () => document.removeEventListener('keydown', onKeyDown)
  }, [editor])
  const recent = lines.filter((line) => line.tick <= tick && tick < line.tick + LINGERS * speed).slice(-3)
  return (
    <div className="playtest-watch" role="group" aria-label={`The trail of ${name}`}>
      {recent.map(({ text }, at) => (
        <p key={at} className="card" dir="auto">
          {text}
        </p>
      ))}
      <div className="viewport-bar">
        <div className="row">
          <IconButton
            icon={isPaused ? Play : Pause}
            label={isPaused ? 'Play' : 'Pause'}
            onClick={() => setState({ isPaused: !isPaused, tick: tick < visit.ticks ? tick : 0 })}
          />
          <input
            type="range"
            className="grow"
            aria-label="Time"
            aria-valuetext={clockText(tick)}
            max={visit.ticks}
            step={1}
            value={tick}
            onChange={({ target }) => setState({ tick: target.valueAsNumber })}
          />
          <span className="figures">
            {clockText(tick)} / {clockText(visit.ticks)}
          </span>
          {SPEEDS.map((times) => (
            <button
              key={times}
              className="icon-button"
              aria-pressed={times === speed}
              onClick={() => setState({ speed: times })}
            >
              {times}×
            </button>
          ))}
          <IconButton
            icon={Eye}
            label="Through their eyes"
            pressed={throughEyes}
            onClick={() => setThroughEyes(editor, !throughEyes)}
          />
          <IconButton icon={X} label="Stop watching" shortcut="Esc" onClick={() => stopWatching(editor)} />
        </div>
        <p className="quiet">
          <b>{name}</b>: the trail alone, so nothing else moves. {reason}
        </p>
      </div>
    </div>
  )
}

function deedOf(level: Level, { type, object, item = '' }: PlaytestEvent): string {
  const itemName = (id: string): string => level.items?.find((one) => one.id === id)?.name ?? id
  const what = object ?? item.split('+').map(itemName).join(' and ')
  return `${DEEDS[type]} ${what}`
}
