import { existsSync } from 'node:fs'
import { basename, join } from 'node:path'
import { app, dialog, type BrowserWindow } from 'electron'
import { withExtension } from '../../core/level/file/with-extension.ts'
import type { FileFilter, OpenRequest, SaveRequest } from '../../preload/bridge.ts'

/** Native dialogs know only what follows a name's last dot. */
function nativeFilters(filters: FileFilter[] = []): FileFilter[] {
  return filters.map(({ name, extensions }) => ({
    name,
    extensions: [...new Set(extensions.map((each) => each.replace(/^.*\./, '')))],
  }))
}

export async function pickFiles(
  window: BrowserWindow,
  { title, filters, multiple, folders, folder }: OpenRequest,
): Promise<string[]> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title,
    defaultPath: folder ?? app.getPath('documents'),
    filters: folders ? [] : [...nativeFilters(filters), { name: 'All files', extensions: ['*'] }],
    properties: [
      folders ? 'openDirectory' : 'openFile',
      'createDirectory',
      ...(multiple ? (['multiSelections'] as const) : []),
    ],
  })
  return canceled ? [] : filePaths
}

export async function pickSavePath(window: BrowserWindow, request: SaveRequest): Promise<string | undefined> {
  if (request.folders) return (await pickFiles(window, request)).at(0)
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    title: request.title,
    defaultPath: join(request.folder ?? app.getPath('documents'), request.name),
    filters: nativeFilters(request.filters),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  })
  if (canceled || !filePath) return undefined
  const path = withExtension(filePath, request.filters?.[0]?.extensions)
  if (path === filePath || !existsSync(path)) return path
  // The dialog asked only about the name as it was typed.
  const question = { message: `Replace ${basename(path)}?`, buttons: ['Cancel', 'Replace'], cancelId: 0 }
  return (await dialog.showMessageBox(window, { type: 'warning', ...question })).response === 1
    ? path
    : undefined
}
