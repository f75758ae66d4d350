import { Box3, Vector3 } from 'three'
import type { Bounds } from '../../../../core/geometry/bounds.ts'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import { removeObjects } from '../../../../core/level/edits/remove.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { call } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { restingOffset } from '../../viewport/tools/resting.ts'
import { frameOf } from '../../viewport/tools/selection-frame.ts'
import { aimedRay } from '../../viewport/tools/tool-host.ts'
import { findAction } from '../../workbench/actions/action-list.ts'
import { isEnabled } from '../../workbench/actions/action.ts'
import { isTyping } from '../../workbench/actions/keyboard.ts'
import { keysOf, shortcutOf } from '../../workbench/actions/shortcuts.ts'
import { copiedText, filesOf, pasteInto, readCopied, withFilesMoved, type Copied } from './clipboard-text.ts'

/** Stands in for the system's clipboard where the page may not use that. */
let lastCopied = ''

export async function copy(editor: Editor): Promise<void> {
  const { project } = editor.state
  const box = frameOf(viewportOf(editor), false, [...editor.selection])?.box
  if (!box) return
  const bounds = { min: box.min.toArray(), max: box.max.toArray() }
  lastCopied = copiedText(editor.level, editor.selection, {
    projectId: project.id,
    path: project.path,
    bounds,
  })
  await navigator.clipboard
    .writeText(lastCopied)
    .catch(() =>
      editor.notify(
        'The system clipboard is not available. Paste from the Edit menu, in this window.',
        'warning',
      ),
    )
}

export async function cut(editor: Editor): Promise<void> {
  const copying = copy(editor)
  editor.edit('Cut', (level) => removeObjects(level, editor.selection))
  await copying
}

export async function paste(editor: Editor, inPlace: boolean): Promise<void> {
  await pasteText(editor, await navigator.clipboard.readText().catch(() => lastCopied), inPlace)
}

async function pasteText(editor: Editor, text: string, inPlace: boolean): Promise<void> {
  const copied = readCopied(text)
  if (!copied?.level.objects.length)
    return editor.notify('There are no objects on the clipboard. Copy some first.')
  const { origin } = copied
  const offset = inPlace || !origin ? new Vector3() : offsetToPointer(editor, origin.bounds)

  const part = await withItsFiles(editor, copied)
  if (editor.closed.aborted) return
  const { level, roots } = pasteInto(editor.level, part)
  editor.edit('Paste', () => moveObjects(level, roots, offset), { select: roots })
}

/** From another project, the meshes, images and sounds are copied in, and may get new names. */
async function withItsFiles(editor: Editor, { level, origin }: Copied): Promise<Level> {
  const { project } = editor.state
  const paths = filesOf(level)
  if (!origin || origin.projectId === project.id || paths.length === 0) return level
  const from = { projectId: origin.projectId, path: origin.path }
  const moved = new Map(await call('project.copyFrom', { projectId: project.id, from, paths }))
  return withFilesMoved(level, moved)
}

function offsetToPointer(editor: Editor, { min, max }: Bounds): Vector3 {
  const viewport = viewportOf(editor)
  const ray = aimedRay(viewport)
  return restingOffset(viewport, { ray, ctrl: false }, new Box3(new Vector3(...min), new Vector3(...max)))
}

/** A page may read the clipboard unasked only in a paste event, so the usual keys are left to raise one. */
export function listenForPastes(editor: Editor): void {
  let expected: { inPlace: boolean } | undefined
  window.addEventListener(
    'keydown',
    (event) => {
      const shortcut = shortcutOf(event) ?? ''
      const isOurs = (id: string): boolean => {
        const action = findAction(id)
        return action !== undefined && keysOf(action).includes(shortcut) && isEnabled(action, editor)
      }
      const inPlace = isOurs('edit.paste-in-place')
      const pastes = /^Mod\+(Shift\+)?V$/.test(shortcut) && (inPlace || isOurs('edit.paste'))
      const isFree = !isTyping(event.target) && !document.querySelector('[role=dialog], [role=alertdialog]')
      expected = pastes && isFree ? { inPlace } : undefined
      const copiesText =
        shortcut === 'Mod+C' &&
        isFree &&
        window.getSelection()?.isCollapsed === false &&
        event.target !== viewportOf(editor).canvas
      if (expected ?? copiesText) event.stopPropagation()
    },
    { capture: true, signal: editor.closed },
  )
  window.addEventListener(
    'paste',
    (event) => {
      if (!expected) return
      event.preventDefault()
      pasteText(editor, event.clipboardData?.getData('text/plain') ?? '', expected.inPlace).catch(
        editor.reportError,
      )
      expected = undefined
    },
    { signal: editor.closed },
  )
}
