import { Download, Unplug } from 'lucide-react'
import { useEffect, useState, type ReactNode } from 'react'
import { formatLevel } from '../../../../core/level/file/format-level.ts'
import { formatGame } from '../../../../core/level/game/game-file.ts'
import { GAME_SUFFIX } from '../../../../core/level/game/schema.ts'
import { LEVEL_SUFFIX } from '../../../../core/level/schema/level.ts'
import { Button } from '../../../ui/button.tsx'
import { onBackendEvent } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { useOpenLevel } from '../../workbench/open-level.ts'
import { useDragging } from './dropping.ts'

const STOPPED =
  'Foothold’s back end has stopped, so nothing can be saved. Start Foothold again: it will offer back your work up to that moment.'
const REPLACED =
  'Foothold is now open in another tab, which is offered your unsaved work. You can close this one.'

export function BackendBanner(): ReactNode {
  const [isAlive, setAlive] = useState(true)
  const [isReplaced, setReplaced] = useState(false)
  const { editor } = useOpenLevel()
  useEffect(() => onBackendEvent('connection', ({ alive }) => setAlive(alive)), [])
  useEffect(() => onBackendEvent('replaced', () => setReplaced(true)), [])
  if (isAlive && !isReplaced) return null
  return (
    <div className="backend-banner row" role="alert">
      <Unplug className="error" />
      <p className="grow">{isReplaced ? REPLACED : STOPPED}</p>
      {editor && (
        <Button icon={Download} onClick={() => downloadCopy(editor)}>
          Download a copy
        </Button>
      )}
    </div>
  )
}

/** The one way to save that needs no back end. */
function downloadCopy(editor: Editor): void {
  const { game } = editor
  const files = [editor, ...(game?.unsavedLevels ?? [])].flatMap(
    ({ project, document }): [string, string][] => [
      [`${project.name}${LEVEL_SUFFIX}`, formatLevel(document.level)],
      ...Object.entries(document.scripts),
    ],
  )
  if (game) files.push([`${game.project.name}${GAME_SUFFIX}`, formatGame(game.file)])
  for (const [path, text] of new Map(files)) {
    const href = URL.createObjectURL(new Blob([text]))
    Object.assign(document.createElement('a'), { href, download: fileNameOf(path) }).click()
  }
}

export function DropHint(): ReactNode {
  if (!useDragging((state) => state.isOver)) return null
  return (
    <div className="drop-hint">
      <p className="card">
        Drop a level or a game to open it, or meshes, playtests, a folder or a zip to bring them in
      </p>
    </div>
  )
}
