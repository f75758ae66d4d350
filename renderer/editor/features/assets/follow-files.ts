import type { AssetInfo } from '../../../../core/level/asset.ts'
import { lastStep, type Step } from '../../../../core/level/history.ts'
import { describeChanges, type PartChanges } from '../../../../core/level/parts/describe.ts'
import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { withPartsFollowing } from './asset-edits.ts'

/** Keeps the parts of each split mesh in step with its file, for as long as the level is open. */
export function followFiles(editor: Editor): void {
  const seen = new Map<string, { info: AssetInfo; options: string }>()
  /** The step that last changed how a file is read. What follows from it is part of it. */
  let cause: Step | undefined

  function follow(source: string, info: AssetInfo): void {
    const { history } = editor.state
    const before = seen.get(source)
    const options = JSON.stringify(importOptionsOf(editor.level, source))
    seen.set(source, { info, options })
    const isReread = before !== undefined && before.options !== options
    // An undo has put the parts back by itself, and a new step would cost those that can be redone.
    if (isReread && history.done < history.steps.length) return
    const { level, changes } = withPartsFollowing(editor.level, source, info, before?.info)
    const summary = describeChanges(changes)
    if (level === editor.level || (summary === '' && !isReread && before === undefined)) return
    const amends = isReread && cause !== undefined && cause === lastStep(history)
    if (editor.edit(`Update the parts of ${fileNameOf(source)}`, () => level, { amends }) && !changes.reread)
      tellOfChanges(editor, source, changes)
  }

  function look(): void {
    // An edit would end the drag.
    if (editor.state.gestureStart) return
    for (const [source, { info, loading, error }] of editor.assets.all)
      if (info && !loading && !error && info !== seen.get(source)?.info) follow(source, info)
  }

  editor.assets.store.subscribe(look)
  editor.subscribe(({ document, history, gestureStart }, before) => {
    if (document.level.assets !== before.document.level.assets) cause = lastStep(history)
    if (before.gestureStart && !gestureStart) queueMicrotask(look)
  })
}

export function tellOfChanges(editor: Editor, source: string, changes: PartChanges): void {
  const summary = describeChanges(changes)
  if (summary === '') return
  const { added, moved, resized, missing } = changes
  const ids = missing.length > 0 ? missing : [...added, ...moved, ...resized]
  editor.notify(`${fileNameOf(source)} has changed. ${summary}`, missing.length > 0 ? 'warning' : 'info', {
    topic: `parts ${source}`,
    button: ids.length > 0 ? { label: 'Select', run: () => editor.select(ids) } : undefined,
  })
}
