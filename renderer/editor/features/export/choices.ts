import type { ExportTask } from '../../../../main/export/export-level.ts'
import type { FileFilter } from '../../../../preload/bridge.ts'
import { pickSavePath } from '../../workbench/files/pick.tsx'
import { defineSetting } from '../../backend/settings.ts'
import type { Editor } from '../../document/editor.ts'

export type Form = ExportTask['form']

export const PACKAGE_FILTER: FileFilter = { name: 'Foothold packages', extensions: ['foothold'] }

export const FORMS: Record<Form, { label: string; description: string; filter?: FileFilter }> = {
  package: {
    label: 'Package',
    description: 'The whole level in one file, for your game or for Foothold to play.',
    filter: PACKAGE_FILTER,
  },
  web: {
    label: 'Web site',
    description: 'A folder that plays the level from any file host, such as itch.io.',
  },
  glb: {
    label: 'GLB alone',
    description: 'Meshes, lights, colliders and the puzzle as data, for another engine.',
    filter: { name: 'Binary glTF', extensions: ['glb'] },
  },
}

/** A game has a GLB for each level, so those go in a folder. */
const GAME_FORMS: typeof FORMS = {
  package: { ...FORMS.package, description: 'Every level in one file, with what they share stored once.' },
  web: { ...FORMS.web, description: 'A folder that plays the game from any file host, such as itch.io.' },
  glb: { label: 'GLBs alone', description: 'A folder with a GLB for each level, for another engine.' },
}

export const formsFor = ({ game }: Editor): typeof FORMS => (game ? GAME_FORMS : FORMS)

export const exportForm = defineSetting<Form>('exportForm', 'package')
export const exportMeshopt = defineSetting<boolean>('exportMeshopt', false)
export const exportForGodot = defineSetting<boolean>('exportForGodot', false)
export const exportProject = defineSetting<boolean>('exportProject', true)

export function pickDestination(editor: Editor, form: Form): Promise<string | undefined> {
  const { name } = (editor.game ?? editor).project
  const { filter } = formsFor(editor)[form]
  return filter
    ? pickSavePath({ title: 'Export', name: `${name}.${filter.extensions[0]}`, filters: [filter] })
    : pickSavePath({
        title: form === 'web' ? 'Export a web site' : 'Export GLBs',
        name: `${name}-${form}`,
        folders: true,
      })
}
