import { Box3, Vector3 } from 'three'
import type { Bounds } from '../../../../core/geometry/bounds.ts'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import { pasteBack } from '../../../../core/level/edits/paste.ts'
import { cutOut, type Taken } from '../../../../core/level/edits/remove.ts'
import { listOf } from '../../../../core/level/edits/tell.ts'
import { withOpenings } from '../../../../core/level/openings.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { call } from '../../backend/client.ts'
import type { Editor } from '../../document/editor.ts'
import { spareLocked } from '../../document/organise.ts'
import { perLevel } from '../../document/per-level.ts'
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
/** Writing to the system's clipboard takes a while, and a paste that comes first must not find the older text. */
let writesUnderway = 0

/** The text stands alone, for any level. In its own level, what it was made from keeps its links too. */
const clipboardOf = perLevel((): { text?: string; taken?: Taken } => ({}))

export async function copy(editor: Editor): Promise<void> {
  const { project } = editor.state
  const box = frameOf(viewportOf(editor), false, [...editor.selection])?.box
  if (!box) return
  const bounds = { min: box.min.toArray(), max: box.max.toArray() }
  const ids = withOpenings(editor.level, editor.selection)
  lastCopied = copiedText(editor.level, ids, {
    projectId: project.id,
    path: project.path,
    bounds,
  })
  Object.assign(clipboardOf(editor), { text: lastCopied, taken: { whole: editor.level, ids } })
  writesUnderway++
  await navigator.clipboard
    .writeText(lastCopied)
    .catch(() =>
      editor.notify(
        'The system clipboard is not available. Paste from the Edit menu, in this window.',
        'warning',
      ),
    )
  writesUnderway--
}

export async function cut(editor: Editor): Promise<void> {
  if (!spareLocked(editor)) return
  const copying = copy(editor)
  editor.edit('Cut', (start, tell) => {
    const ids = withOpenings(start, editor.selection)
    const more = ids.filter((id) => !editor.selection.includes(id))
    if (more.length > 0) tell(`${listOf(more)} went with the wall.`)
    const { level, taken } = cutOut(start, ids, tell)
    clipboardOf(editor).taken = taken
    return level
  })
  await copying
}

export async function paste(editor: Editor, inPlace: boolean): Promise<void> {
  const text = writesUnderway > 0 ? lastCopied : await navigator.clipboard.readText().catch(() => lastCopied)
  await pasteText(editor, text, inPlace)
}

async function pasteText(editor: Editor, text: string, inPlace: boolean): Promise<void> {
  const copied = readCopied(text)
  if (!copied?.level.objects.length)
    return editor.notify('There are no objects on the clipboard. Copy some first.')
  const { origin } = copied
  const offset = inPlace || !origin ? new Vector3() : offsetToPointer(editor, origin.bounds)

  const part = await withItsFiles(editor, copied)
  if (editor.closed.aborted) return
  const { text: ours, taken } = clipboardOf(editor)
  editor.insert('Paste', (start, tell) => {
    const isHome = text === ours && taken !== undefined
    if (!isHome) origin?.losses?.forEach((loss) => tell(loss))
    const { level, roots } = pasteInto(
      start,
      part,
      isHome ? pasteBack(start, taken, { keepParents: inPlace }, tell) : undefined,
    )
    return { level: moveObjects(level, roots, offset), roots }
  })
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
export function listenForPastes(editor: Editor, signal: AbortSignal): void {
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
      // macOS raises none for Cmd+Shift+V, so there the action reads the clipboard itself.
      const raisesPaste = shortcut === 'Mod+V' || (shortcut === 'Mod+Shift+V' && !event.metaKey)
      const pastes = raisesPaste && (inPlace || isOurs('edit.paste'))
      const isFree = !isTyping(event.target) && !document.querySelector('[role=dialog], [role=alertdialog]')
      expected = pastes && isFree ? { inPlace } : undefined
      const copiesText =
        shortcut === 'Mod+C' &&
        isFree &&
        window.getSelection()?.isCollapsed === false &&
        event.target !== viewportOf(editor).canvas
      if (expected ?? copiesText) event.stopPropagation()
    },
    { capture: true, signal },
  )
  window.addEventListener(
    'paste',
    (event) => {
      if (!expected) return
      event.preventDefault()
      const text = writesUnderway > 0 ? lastCopied : (event.clipboardData?.getData('text/plain') ?? '')
      pasteText(editor, text, expected.inPlace).catch(editor.reportError)
      expected = undefined
    },
    { signal },
  )
}
