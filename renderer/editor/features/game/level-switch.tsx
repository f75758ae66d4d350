import { Route } from 'lucide-react'
import type { ReactNode } from 'react'
import { useEditor } from '../../document/editor-context.ts'
import { useGameState } from '../../document/game/in-game.ts'
import { goToLevel } from './level-commands.ts'

/** For the status bar: which level of the game this is, whatever panels are open. */
export function LevelSwitch(): ReactNode {
  const editor = useEditor()
  const [{ game }, state] = [editor, useGameState()]
  if (!game || !state) return null
  return (
    <label className="row game-switch" title="Go to another level of the game">
      <Route />
      <select
        className="input"
        aria-label="Level"
        value={game.pathOf(editor)}
        onChange={({ target }) => goToLevel(game, target.value)}
      >
        {state.file.levels.map((path, place) => (
          <option key={path} value={path}>
            {place + 1}. {game.nameOf(path)}
          </option>
        ))}
      </select>
    </label>
  )
}
