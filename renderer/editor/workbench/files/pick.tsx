import type { OpenRequest, SaveRequest } from '../../../../preload/bridge.ts'
import { showDialog } from '../../../ui/ask.tsx'
import { folderOf } from '../../backend/file-kinds.ts'
import { bridge } from '../../backend/native.ts'
import { defineSetting } from '../../backend/settings.ts'
import { openEditor } from '../open-level.ts'
import { FilePicker } from './picker/file-picker.tsx'

/** By the dialog's title, so that importing and exporting each return to their own place. */
const lastFolders = defineSetting<Partial<Record<string, string>>>('lastFolders', {})

function startingFolder({ title, folder }: OpenRequest | SaveRequest): string | undefined {
  const level = openEditor()?.project.path
  return folder ?? lastFolders.get()[title] ?? (level && folderOf(level))
}

function remember(title: string, path: string | undefined): void {
  if (path !== undefined) lastFolders.set({ ...lastFolders.get(), [title]: folderOf(path) })
}

/** Asks for files or folders, which the back end may then read. Cancelling gives none. */
export async function pickFiles(asked: OpenRequest): Promise<string[]> {
  const request = { ...asked, folder: startingFolder(asked) }
  const paths = await (bridge?.pickFiles(request) ??
    showDialog<string[]>((close) => <FilePicker request={request} close={close} />))
  remember(asked.title, paths?.[0])
  return paths ?? []
}

/** Asks where to write, which the back end may then do. The path ends as the first filter says. */
export async function pickSavePath(asked: SaveRequest): Promise<string | undefined> {
  const request = {
    ...asked,
    name: asked.name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-'),
    folder: startingFolder(asked),
  }
  const path = bridge
    ? await bridge.pickSavePath(request)
    : (await showDialog<string[]>((close) => <FilePicker request={request} close={close} />))?.[0]
  remember(asked.title, path)
  return path
}
