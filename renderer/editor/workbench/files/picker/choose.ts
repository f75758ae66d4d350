import { withExtension } from '../../../../../core/level/file/with-extension.ts'
import type { OpenRequest, SaveRequest } from '../../../../../preload/bridge.ts'
import { call } from '../../../backend/client.ts'
import { ask } from '../../../../ui/ask.tsx'
import { fileNameOf } from '../../../backend/file-kinds.ts'

export type PickRequest = OpenRequest | SaveRequest

export const isSaving = (request: PickRequest): request is SaveRequest => 'name' in request

export function grant(request: PickRequest, paths: string[]): Promise<string[]> {
  return call('picker.choose', { paths, permission: isSaving(request) ? 'write' : 'read' })
}

/** What a typed name or path comes to: a folder to go into, a choice, or neither if the user thinks again. */
export async function chooseTyped(
  request: PickRequest,
  folder: string,
  typed: string,
): Promise<{ enter?: string; chosen?: string[] }> {
  const { path, found } = await call('picker.find', { folder, typed })
  if (found === 'folder' && !request.folders) return { enter: path }
  if (found === 'file' && request.folders) throw new Error(`${fileNameOf(path)} is a file. Choose a folder.`)
  if (found === 'nothing' && !isSaving(request)) throw new Error(`There is nothing at ${path}.`)
  if (!isSaving(request) || request.folders) return { chosen: await grant(request, [path]) }

  const target = await call('picker.find', {
    folder,
    typed: withExtension(path, request.filters?.[0]?.extensions),
  })
  if (target.found === 'folder')
    throw new Error(`${fileNameOf(target.path)} is a folder. Choose another name.`)
  if (target.found === 'file') {
    const answer = await ask(`Replace ${fileNameOf(target.path)}?`, 'A file of that name is already there.', [
      'Replace',
      'Cancel',
    ])
    if (answer !== 'Replace') return {}
  }
  return { chosen: await grant(request, [target.path]) }
}
