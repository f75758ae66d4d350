import { withFields } from '../../../../core/level/edits/objects.ts'
import { MAX_NAME_LENGTH } from '../../../../core/level/schema/level.ts'
import { askText } from '../../../ui/ask.tsx'
import { notify } from '../../../ui/notices.ts'
import { call } from '../../backend/client.ts'
import { filterFor, folderOf } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { exitsIn } from '../../document/game/in-game.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { frameObjects } from '../../viewport/framing.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { showPanel } from '../../workbench/layout.ts'
import { showLevel } from '../../workbench/open-level.ts'

export function nameFault(name: string): string | undefined {
  return name.length > MAX_NAME_LENGTH ? `A name can have at most ${MAX_NAME_LENGTH} characters.` : undefined
}

/** One that could not be read is tried again. */
export function goToLevel(game: OpenGame, path: string): void {
  const open = game.editorAt(path)
  if (open) return showLevel(open)
  inTurn(async () => showLevel(await readLevel(game, path)))
}

/** The next or the one before, round the ends. */
export function stepThroughLevels(editor: Editor, way: -1 | 1): void {
  const editors = editor.game?.listed.filter((each) => each !== undefined) ?? [editor]
  showLevel(editors.at((editors.indexOf(editor) + way) % editors.length))
}

export function showGoal(game: OpenGame, path: string, goals: string[]): void {
  const editor = game.editorAt(path)
  if (!editor) return
  const exits = exitsIn(game).filter(
    ({ from, goal }) => from === game.placeOf(editor) && goals.includes(goal),
  )
  showLevel(editor)
  editor.select(exits.map(({ owner }) => owner))
  showPanel(editor, 'inspector')
  if (exits.length > 0) frameObjects(editor, editor.selection)
}

export async function addNewLevel(game: OpenGame): Promise<void> {
  const initial = `Level ${game.file.levels.length + 1}`
  const name = await askText({
    title: 'Add a new level',
    label: 'Its name',
    initial,
    confirm: 'Add',
    faultOf: nameFault,
  })
  const editor = name === undefined ? undefined : await game.addNewLevel(name)
  if (editor) showLevel(editor)
}

export async function addExistingLevels(game: OpenGame): Promise<void> {
  const folder = game.project.path && folderOf(game.project.path)
  const picked = await pickFiles({
    title: 'Add levels to the game',
    folder,
    filters: [filterFor('level')],
    multiple: true,
  })
  for (const path of picked) {
    const level = await call('game.bringLevel', { gameId: game.project.id, path })
    if (game.file.levels.includes(level)) notify(`${game.nameOf(level)} is already in the game.`)
    else {
      await readLevel(game, level)
      game.edit(`Add ${game.nameOf(level)}`, (file) => ({ ...file, levels: [...file.levels, level] }))
    }
  }
}

/** Its file stays where it is. */
export function removeLevel(game: OpenGame, path: string): void {
  const name = game.nameOf(path)
  const place = game.file.levels.indexOf(path)
  const isMade = game.edit(`Remove ${name}`, (file) => ({ ...file, levels: file.levels.toSpliced(place, 1) }))
  if (isMade) notify(`${name} is no longer in the game. Its file is kept, and Undo puts it back.`)
}

/** `to` is its place afterwards. */
export function moveLevel(game: OpenGame, path: string, to: number): void {
  if (to < 0 || to >= game.file.levels.length) return
  game.edit(`Move ${game.nameOf(path)}`, (file) => ({
    ...file,
    levels: file.levels.filter((other) => other !== path).toSpliced(to, 0, path),
  }))
}

export function renameGame(game: OpenGame, typed: string): void {
  const name = typed.trim()
  if (name !== '') game.edit('Rename the game', (file) => withFields(file, { name }))
}

async function readLevel(game: OpenGame, path: string): Promise<Editor> {
  const editor = await game.openLevel(path)
  if (!editor) throw new Error(game.state.faults.get(path))
  return editor
}
