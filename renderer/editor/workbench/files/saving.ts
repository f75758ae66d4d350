import { GAME_SUFFIX } from '../../../../core/level/game/schema.ts'
import { lastStep } from '../../../../core/level/history.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import { LEVEL_SUFFIX } from '../../../../core/level/schema/level.ts'
import type { SaveConsent } from '../../../../main/project/open-level.ts'
import { ask } from '../../../ui/ask.tsx'
import { notify, notifyAll } from '../../../ui/notices.ts'
import { call, type Answer } from '../../backend/client.ts'
import { fileNameOf, filterFor, folderOf } from '../../backend/file-kinds.ts'
import { Editor, settledDocument, type OpenProject } from '../../document/editor.ts'
import { editorsOf } from '../../document/game/in-game.ts'
import { hasUnsavedWork, type OpenGame } from '../../document/game/open-game.ts'
import { showLevel } from '../open-level.ts'
import { pickSavePath } from './pick.tsx'
import { replaceOpen, wholeProjectOf } from './replace-open.ts'

type Outcome = Answer<'level.save'>

function notSaved(noun: 'level' | 'game'): (error: unknown) => never {
  return (error) => {
    throw new Error(`The ${noun} was not saved, and your work is still here.\n${messageOf(error)}`)
  }
}

/** Saves a level or, if it is in a game, all that is unsaved in that. Gives whether it was saved. */
export async function save(editor: Editor): Promise<boolean> {
  const { game } = editor
  const path = wholeProjectOf(editor)?.path
  if (path === undefined) return saveAs(editor)
  const warnings: string[] = []
  const isSaved = game ? await saveGame(game, warnings) : await saveLevel(editor, warnings)
  if (isSaved === 'elsewhere') return saveAs(editor)
  if (warnings.length > 0) notifyAll([...new Set(warnings)], 'warning')
  else if (isSaved) notify(`Saved ${fileNameOf(path)}`)
  return isSaved
}

async function saveLevel(editor: Editor, warnings: string[]): Promise<boolean | 'elsewhere'> {
  return withConsent(editor.project, warnings, async (consent) => {
    const { state } = editor
    const request = { projectId: state.project.id, document: settledDocument(state), ...consent }
    const outcome = await call('level.save', request).catch(notSaved('level'))
    if (outcome.status === 'saved') editor.markSaved(lastStep(state.history))
    return outcome
  })
}

async function saveLevelsOf(game: OpenGame, warnings: string[]): Promise<boolean | 'elsewhere'> {
  for (const editor of game.unsavedLevels) {
    const isSaved = await saveLevel(editor, warnings)
    if (isSaved !== true) return isSaved
  }
  return true
}

/** The game file goes last, so that it never names a level that is not there yet. */
async function saveGame(game: OpenGame, warnings: string[]): Promise<boolean | 'elsewhere'> {
  const areSaved = await saveLevelsOf(game, warnings)
  if (areSaved !== true || game.file === game.state.saved) return areSaved
  return withConsent(game.project, warnings, async (consent) => {
    const { file, project } = game
    const outcome = await call('game.save', { gameId: project.id, game: file, ...consent }).catch(
      notSaved('game'),
    )
    if (outcome.status === 'saved') game.store.setState({ saved: file })
    return outcome
  })
}

/** Asks before a save loses comments or another program's changes, and tries again with the answer. */
async function withConsent(
  { path = '' }: OpenProject,
  warnings: string[],
  write: (consent: SaveConsent) => Promise<Outcome>,
): Promise<boolean | 'elsewhere'> {
  const consent: SaveConsent = {}
  for (;;) {
    const outcome = await write(consent)
    if (outcome.status === 'saved') {
      if (outcome.warning !== undefined) warnings.push(outcome.warning)
      return true
    }
    const answer = await askAbout(outcome, fileNameOf(path))
    if (answer === 'Save anyway') consent.dropComments = true
    else if (answer === 'Overwrite') consent.overwrite = true
    else return answer === 'Save as…' && 'elsewhere'
  }
}

function askAbout(outcome: Exclude<Outcome, { status: 'saved' }>, file: string): Promise<string | undefined> {
  if (outcome.status === 'has-comments') {
    const message = `${file} has comments in it, and saving will drop them. The file as it is now is kept as a backup.`
    return ask('Save without the comments?', message, ['Cancel', 'Save as…', 'Save anyway'])
  }
  const message = `Another program has changed ${outcome.paths.join(', ')}. If you overwrite, its version is kept as a backup.`
  return ask('Overwrite the changes on disk?', message, ['Overwrite', 'Save as…', 'Cancel'])
}

/** In another folder the game gets copies of its levels. In its own, it shares them with the old game file. */
async function saveGameAs(game: OpenGame, shown: Editor): Promise<boolean> {
  const { project } = game
  const folder = project.path && folderOf(project.path)
  const name = project.name + GAME_SUFFIX
  const path = await pickSavePath({ title: 'Save game as', name, folder, filters: [filterFor('game')] })
  if (path === undefined) return false
  if (path === project.path) return save(shown)
  const warnings: string[] = []
  const areSaved = folderOf(path) !== folder || (await saveLevelsOf(game, warnings))
  if (areSaved !== true) return areSaved === 'elsewhere' && saveGameAs(game, shown)
  const levels = editorsOf(game).map(({ state }, at): [string, LevelDocument] => [
    game.file.levels[at],
    settledDocument(state),
  ])
  const request = { gameId: project.id, game: game.file, levels, path }
  await replaceOpen(await call('game.saveAs', request).catch(notSaved('game')), { level: game.pathOf(shown) })
  notify(warnings.at(0) ?? `Saved ${fileNameOf(path)}`, warnings.length > 0 ? 'warning' : 'info')
  return true
}

export async function saveAs(editor: Editor): Promise<boolean> {
  if (editor.game) return saveGameAs(editor.game, editor)
  const before = editor.project
  const path = await pickSavePath({
    title: 'Save level as',
    name: before.name + LEVEL_SUFFIX,
    folder: before.path && folderOf(before.path),
    filters: [filterFor('level')],
  })
  if (path === undefined) return false

  const state = editor.state
  const request = { projectId: before.id, document: settledDocument(state), path }
  const { project, movedDocument, levelName, warning } = await call('level.saveAs', request).catch(
    notSaved('level'),
  )
  if (movedDocument) {
    // The history is left behind, since its steps name the old paths.
    showLevel(new Editor(project, movedDocument))
    notify('That folder has other files of the same names, so this level’s went into a subfolder.', 'warning')
  } else {
    // The name is no step of the history, so that Undo still takes back the last edit.
    const { document } = editor
    const level = levelName === undefined ? document.level : { ...document.level, name: levelName }
    editor.store.setState({ project, document: { ...document, level } })
    editor.markSaved(lastStep(state.history))
  }
  notify(warning ?? `Saved ${fileNameOf(path)}`, warning ? 'warning' : 'info')
  return true
}

function unsavedFilesOf(game: OpenGame): string {
  const levels = game.unsavedLevels.map((editor) => game.nameOf(game.pathOf(editor) ?? editor.project.name))
  return new Intl.ListFormat('en-GB').format(
    game.file === game.state.saved ? levels : [...levels, 'the game file'],
  )
}

/** Asks about unsaved work, if there is any. Gives whether the level may now be closed. */
export async function mayLeave(editor: Editor | undefined): Promise<boolean> {
  if (!editor || !hasUnsavedWork(editor)) return true
  const { game } = editor
  const message = `Your changes${game ? ` to ${unsavedFilesOf(game)}` : ''} will be lost if you don’t save them.`
  const answer = await ask(`Save the changes to ${game?.name ?? editor.project.name}?`, message, [
    "Don't save",
    'Cancel',
    'Save',
  ])
  return answer === 'Save' ? save(editor) : answer === "Don't save"
}
