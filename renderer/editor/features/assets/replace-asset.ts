import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import { bringIntoProject, fetchAssetInfo } from '../../backend/assets.ts'
import { fileNameOf, filterFor } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { withProgress, type Watching } from '../../workbench/files/with-progress.tsx'
import { withPartsFollowing, withSourceReplaced } from './asset-edits.ts'
import { listProjectMeshes } from './asset-list.ts'
import { tellOfChanges } from './follow-files.ts'

export async function pickAndReplace(editor: Editor, source: string): Promise<void> {
  const name = fileNameOf(source)
  const [path] = await pickFiles({ title: `Replace ${name}`, filters: [filterFor('mesh')] })
  if (path === undefined) return
  await withProgress(`Replacing ${name}`, (watching) => replaceAsset(editor, source, path, watching))
  await listProjectMeshes(editor)
}

/**
 * A file of the same name is a new version, and is copied over the old one. Any other comes in beside it, and the
 * level is pointed at that. Gives the path in the project.
 */
export async function replaceAsset(
  editor: Editor,
  source: string,
  path: string,
  watching: Partial<Watching>,
): Promise<string> {
  const { id } = editor.project
  const replace = fileNameOf(path) === fileNameOf(source) ? source : undefined
  const copy = await bringIntoProject(id, path, { ...watching, replace })
  if (copy === source) {
    await editor.assets.reload(source)
    return copy
  }
  const options = importOptionsOf(withSourceReplaced(editor.level, source, copy), copy)
  const info = await fetchAssetInfo(id, copy, options, watching)
  const earlier = editor.assets.all.get(source)?.info
  const { level, changes } = withPartsFollowing(
    withSourceReplaced(editor.level, source, copy),
    copy,
    info,
    earlier,
  )
  editor.notices.withdraw(`asset ${source}`)
  if (editor.edit(`Replace ${fileNameOf(source)}`, () => level)) tellOfChanges(editor, copy, changes)
  return copy
}
