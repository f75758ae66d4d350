import { notify, reportError } from '../../../ui/notices.ts'
import { createStore } from '../../../ui/store.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf, isKind } from '../../backend/file-kinds.ts'
import { bridge } from '../../backend/native.ts'
import { contributed, type Drop } from '../../workbench/feature.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { newLevel, openerFor, openPath } from '../../workbench/files/opening.ts'
import { withProgress } from '../../workbench/files/with-progress.tsx'
import { openEditor } from '../../workbench/open-level.ts'
import { uploadDrop } from './upload-drop.ts'

export const useDragging = createStore({ isOver: false })

export function listenForDrops(): void {
  let leaving: number | undefined
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false
  const show = (isOver: boolean): void => {
    window.clearTimeout(leaving)
    if (useDragging.getState().isOver !== isOver) useDragging.setState({ isOver })
  }
  const take = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
    window.addEventListener(
      type,
      (event) => {
        if (!hasFiles(event)) return
        // Otherwise the browser would leave the editor to show the file, or the code pane would paste its name.
        event.preventDefault()
        event.stopPropagation()
        listener(event)
      },
      { capture: true },
    )

  take('dragover', () => show(true))
  // It also fires between one element and the next.
  take('dragleave', () => (leaving = window.setTimeout(() => show(false), 100)))
  take('drop', ({ dataTransfer, clientX, clientY, target }) => {
    show(false)
    if (dataTransfer)
      pathsOf(dataTransfer)
        .then((paths) => receive({ paths, clientX, clientY, target }))
        .catch(reportError)
  })
}

function pathsOf({ files, items }: DataTransfer): Promise<string[]> {
  if (bridge) return bridge.pathsOfDropped([...files])
  // These can be had only during the event. A file that a script made has no entry.
  const dropped = [...items].flatMap((item) => item.webkitGetAsEntry() ?? item.getAsFile() ?? [])
  return withProgress('Reading what was dropped', (watching) => uploadDrop(dropped, watching))
}

async function receive(drop: Drop): Promise<void> {
  const { paths } = drop
  if (paths.length === 0) return notify('There were no files in what was dropped.', 'warning')
  const hasLevel = openEditor() !== undefined
  const openable = paths.filter((path) => openerFor(path) && !(hasLevel && isKind(path, 'mesh')))
  const toOpen =
    paths.find((path) => isKind(path, 'game')) ??
    (paths.length === 1 ? await call('game.inFolder', { path: paths[0] }) : undefined) ??
    paths.find((path) => isKind(path, 'level')) ??
    (openable.length === 1 ? openable[0] : undefined)
  if (toOpen !== undefined) return inTurn(() => openPath(toOpen))

  if (!hasLevel) await newLevel()
  const editor = openEditor()
  for (const { take } of contributed('drops').sort((a, b) => a.order - b.order))
    if (editor && (await take(editor, drop))) return
  notify(`Foothold has no use for ${paths.map(fileNameOf).join(', ')}.`, 'warning')
}
