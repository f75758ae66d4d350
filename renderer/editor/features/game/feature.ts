import { FolderOpen, Plus, Route } from 'lucide-react'
import { notifyAll } from '../../../ui/notices.ts'
import type { Editor } from '../../document/editor.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import type { LevelAction } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { showPanel } from '../../workbench/layout.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { GamePanel } from './game-panel.tsx'
import { addExistingLevels, addNewLevel, stepThroughLevels } from './level-commands.ts'
import { LevelSwitch } from './level-switch.tsx'
import { makeGameOf, offerGamesOf } from './starting.ts'

const hasOtherLevels = ({ game }: Editor): boolean => game !== undefined && game.file.levels.length > 1

function onGame(run: (game: OpenGame) => Promise<void>): Pick<LevelAction, 'enabled' | 'run'> {
  return {
    enabled: ({ game }) => game !== undefined,
    run: ({ game }) => inTurn(() => game && !game.closed.aborted && run(game)),
  }
}

export const feature: Feature = {
  panels: [
    {
      id: 'game',
      title: 'Game',
      icon: Route,
      area: 'bottom',
      order: 0,
      startsClosed: true,
      Content: GamePanel,
    },
  ],
  statusItems: [LevelSwitch],
  actions: [
    {
      id: 'game.make',
      label: 'Make a game of this level…',
      icon: Route,
      menu: 'File',
      order: 400,
      enabled: ({ game }) => game === undefined,
      run: (editor) => inTurn(() => editor.closed.aborted || makeGameOf(editor)),
    },
    {
      id: 'game.new-level',
      label: 'Add a new level to the game…',
      icon: Plus,
      menu: 'File',
      order: 401,
      ...onGame(addNewLevel),
    },
    {
      id: 'game.add-levels',
      label: 'Add levels to the game…',
      icon: FolderOpen,
      menu: 'File',
      order: 402,
      ...onGame(addExistingLevels),
    },
    {
      id: 'game.previous-level',
      label: 'Previous level',
      keys: ['Alt+PageUp'],
      menu: 'View',
      order: 700,
      whileTyping: 'settled',
      enabled: hasOtherLevels,
      run: (editor) => stepThroughLevels(editor, -1),
    },
    {
      id: 'game.next-level',
      label: 'Next level',
      keys: ['Alt+PageDown'],
      menu: 'View',
      order: 701,
      whileTyping: 'settled',
      enabled: hasOtherLevels,
      run: (editor) => stepThroughLevels(editor, 1),
    },
  ],
  gameOpened: (game) => notifyAll([...game.state.faults.values()], 'warning'),
  opened(editor) {
    const isFirstOfGame = editor.game && editor.game !== openEditor()?.game
    if (isFirstOfGame) showPanel(editor, 'game', 200)
    offerGamesOf(editor).catch(editor.reportError)
  },
}
