import type { LevelDocument } from '../../../../core/level/patch.ts'
import { UNTITLED } from '../../../../core/level/schema/level.ts'
import type { Opened } from '../../../../main/api/workspace.ts'
import type { FileFilter } from '../../../../preload/bridge.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf, filterFor, matches } from '../../backend/file-kinds.ts'
import { Editor } from '../../document/editor.ts'
import { contributed } from '../feature.ts'
import { openEditor, showLevel } from '../open-level.ts'
import { pickFiles } from './pick.tsx'
import { mayLeave } from './saving.ts'
import { withProgress, type Watching } from './with-progress.tsx'

/** Makes a never-saved level of a file that is not a level, such as a mesh. */
export interface Opener {
  filter: () => FileFilter
  /** Puts what the level needs into the new, empty project. */
  fill: (projectId: string, path: string, watching: Watching) => Promise<LevelDocument>
}

/** The open level is closed only once the next has loaded, so a bad file leaves it as it was. */
export async function switchTo(load: () => Promise<Opened>, { unsaved = false } = {}): Promise<void> {
  if (!(await mayLeave(openEditor()))) return
  const { project, document } = await load()
  const previous = openEditor()?.project
  showLevel(new Editor(project, document, { unsaved }))
  if (previous) await call('level.close', { projectId: previous.id })
}

export function newLevel(): Promise<void> {
  return switchTo(() => call('level.new', { name: UNTITLED }))
}

export function openSample(id: string): Promise<void> {
  return switchTo(() => call('samples.open', { id }))
}

export function openerFor(path: string): Opener | undefined {
  return contributed('openers').find(({ filter }) => matches(path, filter()))
}

export async function openPath(path: string): Promise<void> {
  if (path === openEditor()?.project.path) return
  const opener = openerFor(path)
  await switchTo(() => (opener ? openThrough(opener.fill, path) : call('level.open', { path })))
}

/** For `switchTo`: a never-saved level, named after the file and made by `fill`. */
export async function openThrough(fill: Opener['fill'], path: string): Promise<Opened> {
  const { project } = await call('level.new', { name: fileNameOf(path).replace(/\.[^.]*$/, '') })
  try {
    return {
      project,
      document: await withProgress(`Opening ${fileNameOf(path)}`, (watching) =>
        fill(project.id, path, watching),
      ),
    }
  } catch (error) {
    await call('level.close', { projectId: project.id })
    throw error
  }
}

export async function pickAndOpen(): Promise<void> {
  const kinds = [filterFor('level'), ...contributed('openers').map(({ filter }) => filter())]
  const any = { name: 'All that Foothold opens', extensions: kinds.flatMap(({ extensions }) => extensions) }
  const [path] = await pickFiles({ title: 'Open', filters: [any, ...kinds] })
  if (path) await openPath(path)
}

export async function closeLevel(): Promise<void> {
  if (!(await mayLeave(openEditor()))) return
  // Only now, since saving may have moved the level to another project.
  const project = openEditor()?.project
  showLevel(undefined)
  if (project) await call('level.close', { projectId: project.id, isLast: true })
}
