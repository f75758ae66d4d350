import { Box3, Vector3 } from 'three'
import type { Bounds } from '../../../../core/geometry/bounds.ts'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import { removeObjects } from '../../../../core/level/edits/remove.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { findAction } from '../../workbench/actions/action-list.ts'
import { isEnabled } from '../../workbench/actions/action.ts'
import { isTyping } from '../../workbench/actions/keyboard.ts'
import { keysOf, shortcutOf } from '../../workbench/actions/shortcuts.ts'
import { call } from '../../backend/client.ts'
import { edit } from '../../document/editing.ts'
import { currentLevel, selectedIds, useEditor } from '../../document/editor.ts'
import { notify, reportError } from '../../../ui/notices.ts'
import { theViewport } from '../../viewport/the-viewport.ts'
import { aimedRay } from '../../viewport/tool-host.ts'
import { copiedText, filesOf, pasteInto, readCopied, withFilesMoved, type Copied } from './clipboard-text.ts'
import { restingOffset } from './resting.ts'
import { frameOf } from './selection-frame.ts'

/** Stands in for the system's clipboard where the page may not use that. */
let lastCopied = ''

export async function copy(): Promise<void> {
  const { project } = useEditor.getState()
  const box = frameOf(theViewport(), false, [...selectedIds()])?.box
  if (!project || !box) return
  const bounds = { min: box.min.toArray(), max: box.max.toArray() }
  lastCopied = copiedText(currentLevel(), selectedIds(), {
    projectId: project.id,
    path: project.path,
    bounds,
  })
  await navigator.clipboard
    .writeText(lastCopied)
    .catch(() =>
      notify('The system clipboard is not available. Paste from the Edit menu, in this window.', 'warning'),
    )
}

export async function cut(): Promise<void> {
  const copying = copy()
  edit('Cut', (level) => removeObjects(level, selectedIds()))
  await copying
}

export async function paste(inPlace: boolean): Promise<void> {
  await pasteText(await navigator.clipboard.readText().catch(() => lastCopied), inPlace)
}

async function pasteText(text: string, inPlace: boolean): Promise<void> {
  const copied = readCopied(text)
  if (!copied?.level.objects.length) return notify('There are no objects on the clipboard. Copy some first.')
  const { origin } = copied
  const offset = inPlace || !origin ? new Vector3() : offsetToPointer(origin.bounds)
  const { opened } = useEditor.getState()
  const part = await withItsFiles(copied)
  if (useEditor.getState().opened !== opened) return
  const { level, roots } = pasteInto(currentLevel(), part)
  edit('Paste', () => moveObjects(level, roots, offset), { select: roots })
}

/** From another project, the meshes, images and sounds are copied in, and may get new names. */
async function withItsFiles({ level, origin }: Copied): Promise<Level> {
  const { project } = useEditor.getState()
  const paths = filesOf(level)
  if (!project || !origin || origin.projectId === project.id || paths.length === 0) return level
  const from = { projectId: origin.projectId, path: origin.path }
  const moved = new Map(await call('project.copyFrom', { projectId: project.id, from, paths }))
  return withFilesMoved(level, moved)
}

function offsetToPointer({ min, max }: Bounds): Vector3 {
  const viewport = theViewport()
  const ray = aimedRay(viewport)
  return restingOffset(viewport, { ray, ctrl: false }, new Box3(new Vector3(...min), new Vector3(...max)))
}

/** A page may read the clipboard unasked only in a paste event, so the usual keys are left to raise one. */
export function listenForPastes(): void {
  let expected: { inPlace: boolean } | undefined
  window.addEventListener(
    'keydown',
    (event) => {
      const shortcut = shortcutOf(event) ?? ''
      const isOurs = (id: string): boolean => {
        const action = findAction(id)
        return action !== undefined && keysOf(action).includes(shortcut) && isEnabled(action)
      }
      const inPlace = isOurs('edit.paste-in-place')
      const pastes = /^Mod\+(Shift\+)?V$/.test(shortcut) && (inPlace || isOurs('edit.paste'))
      const isFree = !isTyping(event.target) && !document.querySelector('[role=dialog], [role=alertdialog]')
      expected = pastes && isFree ? { inPlace } : undefined
      const copiesText =
        shortcut === 'Mod+C' &&
        isFree &&
        window.getSelection()?.isCollapsed === false &&
        event.target !== theViewport().canvas
      if (expected ?? copiesText) event.stopPropagation()
    },
    true,
  )
  window.addEventListener('paste', (event) => {
    if (!expected) return
    event.preventDefault()
    pasteText(event.clipboardData?.getData('text/plain') ?? '', expected.inPlace).catch(reportError)
    expected = undefined
  })
}
