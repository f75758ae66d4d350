import type { ReactNode } from 'react'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { showLevel } from '../../workbench/open-level.ts'

// In a game, a row of the Problems panel may be of any level. It is named by its path.

/** Gives the window to that level, which is where its finding is seen, mended and accepted. */
export function goToLevelOf(editor: Editor, level: string | undefined): Editor {
  const own = editor.game?.editorAt(level) ?? editor
  showLevel(own)
  return own
}

export function LevelBadge({ level }: { level: string | undefined }): ReactNode {
  const { game } = useEditor()
  return game && level !== undefined && <span className="badge finding-level">{game.nameOf(level)}</span>
}
