import { askText } from '../../../ui/ask.tsx'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { isDirty, type Editor } from '../../document/editor.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { switchTo } from '../../workbench/files/opening.ts'
import { replaceOpen } from '../../workbench/files/replace-open.ts'
import { save } from '../../workbench/files/saving.ts'
import { openEditor } from '../../workbench/open-level.ts'
import { nameFault } from './level-commands.ts'

const MOST_OFFERED = 3

/** The game file is written beside the level, so that is saved first. */
export async function makeGameOf(editor: Editor): Promise<void> {
  const name = await askText({
    title: 'Make a game of this level',
    label: 'The name of the game. The level is saved, and the game’s file goes beside it.',
    confirm: 'Make the game',
    faultOf: nameFault,
  })
  if (name === undefined) return
  if ((isDirty(editor.state) || editor.project.path === undefined) && !(await save(editor))) return
  // Saving may have moved the level to another project.
  const { project } = openEditor() ?? editor
  await replaceOpen(await call('game.ofLevel', { projectId: project.id, name }))
}

/** A level that is opened alone is checked alone, which is seldom wanted if it is part of a game. */
export async function offerGamesOf(editor: Editor): Promise<void> {
  if (editor.game || editor.project.path === undefined) return
  const games = await call('game.withLevel', { projectId: editor.project.id })
  for (const { path, name = fileNameOf(path), level } of games.slice(0, MOST_OFFERED)) {
    const run = (): void => inTurn(() => switchTo(() => call('game.open', { path }), { level }))
    editor.notify(`This level is part of the game ${name}.`, 'info', {
      button: { label: 'Open the game', run },
      topic: path,
    })
  }
}
