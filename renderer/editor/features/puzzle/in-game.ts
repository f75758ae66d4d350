import { withFields } from '../../../../core/level/edits/objects.ts'
import { rename } from '../../../../core/level/edits/rename.ts'
import type { GameFile } from '../../../../core/level/game/schema.ts'
import { itemIdsOf, referencesIn } from '../../../../core/level/references.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Editor } from '../../document/editor.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import { declare, undeclare } from './declarations.ts'

/** What a game can declare by id for all its levels. */
export type Shared = 'item' | 'variable'
type Recipe = NonNullable<Level['recipes']>[number]

const variableIds = new WeakMap<Level, string[]>()
const itemIds = new WeakMap<Level, string[]>()

/** Those that it declares or names. */
function idsIn(level: Level, kind: Shared): string[] {
  const known = kind === 'item' ? itemIds : variableIds
  const ids =
    known.get(level) ??
    (kind === 'item'
      ? itemIdsOf(level)
      : [
          ...(level.variables ?? []).map(({ id }) => id),
          ...referencesIn(level).flatMap((reference) => (reference.kind === kind ? reference.target : [])),
        ])
  known.set(level, ids)
  return ids
}

/** The paths of the game's other levels that declare or name it. */
export function otherLevelsWith(editor: Editor, kind: Shared, id: string): string[] {
  const { game } = editor
  return (game?.file.levels ?? []).filter((path) => {
    const other = game?.editorAt(path)
    return other && other !== editor && idsIn(other.level, kind).includes(id)
  })
}

/** An id means the same thing in every level of a game, so a new one must be new to them all. */
export function idsInGame({ game }: Editor, kind: Shared): string[] {
  const ofLevels = game?.listed.flatMap((editor) => (editor ? idsIn(editor.level, kind) : [])) ?? []
  return [...(game?.file[`${kind}s`] ?? []).map(({ id }) => id), ...ofLevels]
}

/** The declaration is this level's or else another's. Every level loses its own, since the game's would win. */
export function moveToGame(game: OpenGame, editor: Editor, kind: Shared, id: string): boolean {
  const entryIn = (level: Level | undefined): { id: string; looksLike?: string } | undefined =>
    level?.[`${kind}s`]?.find((one) => one.id === id)
  const entries = [editor, ...game.listed].flatMap((each) => entryIn(each?.level) ?? [])
  const entry = entries.at(0) ?? entryIn(declare(editor.level, kind, id))
  // An object belongs to one level.
  const { looksLike, ...shared } = entry ?? {}
  const isMade = game.edit(
    `Move ${id} to the game`,
    (file) => withFields(file, { [`${kind}s`]: [...(file[`${kind}s`] ?? []), shared] }),
    (level) => (entryIn(level) ? undeclare(level, kind, id) : level),
  )
  if (isMade && looksLike)
    editor.notify(`“${id}” no longer looks like “${looksLike}”, which only one level has.`, 'warning')
  if (isMade && entries.some((other) => JSON.stringify(other) !== JSON.stringify(entry)))
    editor.notify(
      `Another level declared “${id}” differently. Every level now has it as it is here.`,
      'warning',
    )
  return isMade
}

export function moveToLevel(game: OpenGame, editor: Editor, kind: Shared, id: string): boolean {
  const entry = game.file[`${kind}s`]?.find((one) => one.id === id)
  const own = editor.level
  const others = undeclare(own, kind, id)[`${kind}s`] ?? []
  return game.edit(
    `Move ${id} to the level`,
    (file) => withoutEntry(file, kind, id),
    (level) => (level === own ? withFields(level, { [`${kind}s`]: [...others, entry] }) : level),
  )
}

export function withoutEntry(file: GameFile, kind: Shared, id: string): GameFile {
  const rest = file[`${kind}s`]?.filter((entry) => entry.id !== id)
  return withFields(file, { [`${kind}s`]: rest?.length ? rest : undefined })
}

/** In the game and in all its levels. */
export function renameInGame(game: OpenGame, kind: Shared, from: string, to: string): boolean {
  const renamed = (id: string): string => (id === from ? to : id)
  function inFile(file: GameFile): GameFile {
    const list = file[`${kind}s`]?.map((entry) => ({ ...entry, id: renamed(entry.id) }))
    const recipes = file.recipes?.map((one) =>
      kind === 'item'
        ? { ...one, combine: renamed(one.combine), with: renamed(one.with), makes: renamed(one.makes) }
        : one,
    )
    return withFields(file, { [`${kind}s`]: list, recipes })
  }
  return game.edit(`Rename ${from}`, inFile, (level) =>
    idsIn(level, kind).includes(from) ? rename(level, kind, from, to) : level,
  )
}

export function moveRecipeToGame(game: OpenGame, recipe: Recipe): boolean {
  const isSame = (other: Recipe): boolean =>
    other.makes === recipe.makes &&
    [other.combine, other.with].sort().join('\n') === [recipe.combine, recipe.with].sort().join('\n')
  return game.edit(
    'Move a recipe to the game',
    (file) => ({ ...file, recipes: [...(file.recipes ?? []).filter((other) => !isSame(other)), recipe] }),
    (level) => {
      const rest = level.recipes?.filter((other) => !isSame(other)) ?? []
      return level.recipes?.some(isSame)
        ? withFields(level, { recipes: rest.length > 0 ? rest : undefined })
        : level
    },
  )
}
