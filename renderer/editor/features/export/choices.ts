import type { ExportTask } from '../../../../main/export/export-level.ts'
import type { FileFilter } from '../../../../preload/bridge.ts'
import { pickSavePath } from '../../workbench/files/pick.tsx'
import { defineSetting } from '../../backend/settings.ts'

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

export const exportForm = defineSetting<Form>('exportForm', 'package')
export const exportMeshopt = defineSetting<boolean>('exportMeshopt', false)
export const exportForGodot = defineSetting<boolean>('exportForGodot', false)
export const exportProject = defineSetting<boolean>('exportProject', true)

export function pickDestination(form: Form, name: string): Promise<string | undefined> {
  const { filter } = FORMS[form]
  return filter
    ? pickSavePath({ title: 'Export', name: `${name}.${filter.extensions[0]}`, filters: [filter] })
    : pickSavePath({ title: 'Export a web site', name: `${name}-web`, folders: true })
}
