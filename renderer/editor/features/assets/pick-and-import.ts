import { filterFor } from '../files/file-kinds.ts'
import { pickFiles } from '../files/pick.tsx'
import { notify } from '../../../ui/notices.ts'
import { importFiles } from './importing.tsx'

export async function pickAndImport(folders: boolean): Promise<void> {
  const filters = folders ? undefined : [filterFor('mesh'), { name: 'All files', extensions: ['*'] }]
  const paths = await pickFiles({ title: 'Import', filters, multiple: true, folders })
  if (paths.length > 0 && !(await importFiles(paths)))
    notify('There are no meshes in that folder.', 'warning')
}
