import { createStore } from '../../ui/store.ts'
import type { Editor } from '../document/editor.ts'
import type { OpenGame } from '../document/game/open-game.ts'
import { perLevel } from '../document/per-level.ts'
import { announceGame, announceLoaded, announceOpened } from './feature.ts'

/** Only the window's own parts look here. Everything else is given its editor. */
export const useOpenLevel = createStore<{ editor?: Editor; count: number }>({ count: 0 })

const announceOnce = perLevel(announceOpened)

export function openEditor(): Editor | undefined {
  return useOpenLevel.getState().editor
}

/** Shows this level, or none. What the window had is closed, unless it is another level of the same game. */
export function showLevel(editor: Editor | undefined): void {
  const [last, game] = [openEditor(), editor?.game]
  if (last === editor) return
  if (game && game === last?.game) last.setShown(false)
  else {
    const whole = last?.game ?? last
    whole?.close()
    if (game) adopt(game)
    else if (editor) announceLoaded(editor)
  }
  editor?.setShown(true)
  if (editor) announceOnce(editor)
  useOpenLevel.setState(({ count }) => ({ editor, count: count + 1 }))
}

function adopt(game: OpenGame): void {
  announceGame(game)
  game.withEach(announceLoaded)
  // A level that is taken out of the game gives the window to its neighbour.
  game.store.subscribe(({ file, editors }, before) => {
    const shown = openEditor()
    if (file === before.file || shown?.game !== game || game.placeOf(shown) >= 0) return
    const place = before.file.levels.findIndex((path) => editors.get(path) === shown)
    const { listed } = game
    const next = [...listed.slice(place), ...listed.toReversed()].find((editor) => editor !== undefined)
    if (next) showLevel(next)
  })
}
