import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { useEditor } from '../../document/editor-context.ts'
import { useGameState } from '../../document/game/in-game.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { arrivalChoices, arrivalOf, chosenArrival } from './origin.ts'

/** What a walk of this level of a game starts with. The first level always starts with nothing. */
export function ArrivalField({ game }: { game: OpenGame }): ReactNode {
  const editor = useEditor()
  useGameState()
  useStore(game.searches.store, ({ result }) => result)
  chosenArrival.useState()
  if (game.placeOf(editor) === 0) return null
  return (
    <label className="row arrival" title="The check lists what a player can come into this level with.">
      Walk with
      <select
        className="input"
        value={arrivalOf(editor).label}
        onChange={({ target }) => chosenArrival.of(editor).setState({ label: target.value })}
      >
        {arrivalChoices(editor).map(({ label }) => (
          <option key={label}>{label}</option>
        ))}
      </select>
    </label>
  )
}
