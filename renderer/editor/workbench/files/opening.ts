import { GAME_SUFFIX } from '../../../../core/level/game/schema.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { UNTITLED } from '../../../../core/level/schema/level.ts'
import type { Opened } from '../../../../main/api/workspace.ts'
import type { OpenedGame } from '../../../../main/project/open-game.ts'
import type { FileFilter } from '../../../../preload/bridge.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf, filterFor, isKind, matches } from '../../backend/file-kinds.ts'
import { contributed } from '../feature.ts'
import { openEditor, showLevel } from '../open-level.ts'
import { pickFiles, pickSavePath } from './pick.tsx'
import { replaceOpen, wholeProjectOf, type Showing } from './replace-open.ts'
import { mayLeave } from './saving.ts'
import { withProgress, type Watching } from './with-progress.tsx'

/** Makes a never-saved level of a file that is not a level, such as a mesh. */
export interface Opener {
  filter: () => FileFilter
  /** Puts what the level needs into the new, empty project. It may put a whole game there instead. */
  fill: (projectId: string, path: string, watching: Watching) => Promise<LevelDocument | { gameFile: string }>
}

/** The open level is closed only once the next has loaded, so a bad file leaves it as it was. */
export async function switchTo(load: () => Promise<Opened | OpenedGame>, options?: Showing): Promise<void> {
  if (await mayLeave(openEditor())) await replaceOpen(await load(), options)
}

export function newLevel(): Promise<void> {
  return switchTo(() => call('level.new', { name: UNTITLED }))
}

/** A game is a folder of files, so it is given its place first. */
export async function newGame(): Promise<void> {
  if (!(await mayLeave(openEditor()))) return
  const path = await pickSavePath({
    title: 'New game',
    name: `My game${GAME_SUFFIX}`,
    filters: [filterFor('game')],
  })
  if (path !== undefined) await replaceOpen(await call('game.new', { path }))
}

export function openSample(id: string): Promise<void> {
  return switchTo(() => call('samples.open', { id, withGame: true }))
}

export function openerFor(path: string): Opener | undefined {
  return contributed('openers').find(({ filter }) => matches(path, filter()))
}

/** A level of the open game is only switched to. */
export async function openPath(path: string): Promise<void> {
  const editor = openEditor()
  const inGame = editor?.game?.listed.find((each) => each?.project.path === path)
  if (inGame) return showLevel(inGame)
  if (path === wholeProjectOf(editor)?.path) return
  if (isKind(path, 'game')) return switchTo(() => call('game.open', { path }))
  const opener = openerFor(path)
  await switchTo(() => (opener ? openThrough(opener.fill, path) : call('level.open', { path })))
}

/** For `switchTo`: a never-saved level or game, named after the file and made by `fill`. */
export async function openThrough(fill: Opener['fill'], path: string): Promise<Opened | OpenedGame> {
  const { project } = await call('level.new', { name: fileNameOf(path).replace(/\.[^.]*$/, '') })
  const projectId = project.id
  let isKept = false
  try {
    const made = await withProgress(`Opening ${fileNameOf(path)}`, (watching) =>
      fill(projectId, path, watching),
    )
    if ('gameFile' in made) return await call('game.inProject', { projectId, ...made })
    isKept = true
    return { project, document: made }
  } finally {
    if (!isKept) await call('level.close', { projectId })
  }
}

export async function pickAndOpen(): Promise<void> {
  const kinds = [
    filterFor('level'),
    filterFor('game'),
    ...contributed('openers').map(({ filter }) => filter()),
  ]
  const any = { name: 'All that Foothold opens', extensions: kinds.flatMap(({ extensions }) => extensions) }
  const [path] = await pickFiles({ title: 'Open', filters: [any, ...kinds] })
  if (path) await openPath(path)
}

export async function closeLevel(): Promise<void> {
  if (!(await mayLeave(openEditor()))) return
  // Only now, since saving may have moved the level to another project.
  const project = wholeProjectOf(openEditor())
  showLevel(undefined)
  if (project) await call('level.close', { projectId: project.id, isLast: true })
}
