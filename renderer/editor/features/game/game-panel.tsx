import { FolderOpen, Plus, Route } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../../../ui/button.tsx'
import { TextField } from '../../../ui/text-field.tsx'
import { WhenShown } from '../../../ui/when-shown.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { ArrivalField } from '../../viewport/walk/arrival-field.tsx'
import { ActionButton } from '../../workbench/actions/action-controls.tsx'
import { findAction } from '../../workbench/actions/action-list.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { GameMap } from './game-map.tsx'
import './game.css'
import { addExistingLevels, addNewLevel, renameGame } from './level-commands.ts'
import { LevelList } from './level-list.tsx'
import { makeGameOf } from './starting.ts'
import { useOverview } from './use-overview.ts'

export function GamePanel(): ReactNode {
  const editor = useEditor()
  return (
    <WhenShown>
      {editor.game ? (
        <Overview game={editor.game} />
      ) : (
        <div className="empty">
          A game joins levels. The player carries items from one to the next, and they are checked as one.
          <Button icon={Route} onClick={() => inTurn(() => makeGameOf(editor))}>
            Make a game of this level…
          </Button>
        </div>
      )}
    </WhenShown>
  )
}

function Overview({ game }: { game: OpenGame }): ReactNode {
  const { levels, passages } = useOverview(game)
  const walking = useEditorState((state) => state.mode === 'walking')
  const walkGame = findAction('walk.game')
  return (
    <>
      <div className="panel-bar game-bar" inert={walking}>
        <TextField label="Name of the game" value={game.name} onCommit={(name) => renameGame(game, name)} />
        <Button icon={Plus} onClick={() => inTurn(() => addNewLevel(game))}>
          New level…
        </Button>
        <Button icon={FolderOpen} onClick={() => inTurn(() => addExistingLevels(game))}>
          Add levels…
        </Button>
        <span className="grow" />
        <ArrivalField game={game} />
        {walkGame && <ActionButton action={walkGame} labelled />}
      </div>
      <div className="game-overview" inert={walking}>
        <LevelList game={game} levels={levels} />
        <GameMap game={game} levels={levels} passages={passages} />
      </div>
    </>
  )
}
