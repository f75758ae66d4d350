import type { Opened } from '../../../../main/api/workspace.ts'
import type { OpenedGame } from '../../../../main/project/open-game.ts'
import { call } from '../../backend/client.ts'
import { Editor, type OpenProject } from '../../document/editor.ts'
import { OpenGame } from '../../document/game/open-game.ts'
import { openEditor, showLevel } from '../open-level.ts'

export interface Showing {
  /** For a level that is not as its file has it. A game says so itself. */
  unsaved?: boolean
  /** In a game, the path of the level to show first. */
  level?: string
}

/** What is opened, saved and closed as one: the level, or the game that it is in. */
export function wholeProjectOf(editor: Editor | undefined): OpenProject | undefined {
  return (editor?.game ?? editor)?.project
}

/** Gives the window to what the back end has opened, and closes what had it, unsaved work and all. */
export async function replaceOpen(
  opened: Opened | OpenedGame,
  { unsaved, level }: Showing = {},
): Promise<void> {
  const previous = wholeProjectOf(openEditor())
  if ('game' in opened) {
    const game = new OpenGame(opened)
    const listed = game.listed.filter((editor) => editor !== undefined)
    const wanted = [game.editorAt(level), ...game.unsavedLevels, ...listed]
    showLevel(wanted.find((editor) => editor && listed.includes(editor)))
  } else showLevel(new Editor(opened.project, opened.document, { unsaved }))
  if (previous) await call('level.close', { projectId: previous.id })
}
