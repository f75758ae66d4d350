import { filterFor } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { importFiles } from './importing.tsx'

export async function pickAndImport(editor: Editor, folders: boolean): Promise<void> {
  const filters = folders ? undefined : [filterFor('mesh'), { name: 'All files', extensions: ['*'] }]
  const paths = await pickFiles({ title: 'Import', filters, multiple: true, folders })
  if (paths.length > 0 && !(await importFiles(editor, paths)))
    editor.notify('There are no meshes in that folder.', 'warning')
}
