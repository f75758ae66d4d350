import { useMemo, useSyncExternalStore } from 'react'
import { exitsOf, type Exit } from '../../../../core/level/game/exits.ts'
import { documentsInGame, levelInGame } from '../../../../core/level/game/in-game.ts'
import type { LevelDocument } from '../../../../core/level/patch.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { useEditor } from '../editor-context.ts'
import type { Editor } from '../editor.ts'
import type { GameState, OpenGame } from './open-game.ts'

/** The level with its game's items, recipes and variables. It is for reading: edits go to the level's own. */
export function withGameDeclarations(editor: Editor, level = editor.level): Level {
  const { game } = editor
  if (!game) return level
  const others = game.listed.map((other) => (other === editor ? undefined : other?.level))
  return levelInGame(game.file, level, others)
}

export function itemNameIn(editor: Editor, id: string): string {
  const name = withGameDeclarations(editor).items?.find((item) => item.id === id)?.name ?? ''
  return name === '' ? id : name
}

/** A version of the level's document as it is to be baked, which in a game takes in something of the rest. */
export function playableDocument(editor: Editor, document = editor.document): LevelDocument {
  const { game } = editor
  const documents = game?.listed.map((other) => (other === editor ? document : other?.document))
  return (game && documents && documentsInGame(game.file, documents)[game.placeOf(editor)]) ?? document
}

/** As their files would have them, in the game's order. Throws if one of the levels could not be read. */
export function ownDocuments(game: OpenGame): LevelDocument[] {
  return editorsOf(game).map(({ document }) => document)
}

export function editorsOf(game: OpenGame): Editor[] {
  return game.file.levels.map((path) => readableLevel(game, path))
}

export function readableLevel(game: OpenGame, path: string): Editor {
  const editor = game.editorAt(path)
  if (editor) return editor
  throw new Error(`${game.state.faults.get(path) ?? path}\nMend that level, or take it out of the game.`)
}

export function exitsIn(game: OpenGame): Exit[] {
  return exitsOf(
    game.file,
    game.listed.map((editor) => editor?.level),
  )
}

/** Renders again after each finished edit of the open level's game, or of any level in it. */
export function useGameState(): GameState | undefined {
  const { game } = useEditor()
  const subscribe = useMemo(() => game?.store.subscribe ?? (() => (): void => undefined), [game])
  return useSyncExternalStore(subscribe, () => game?.state)
}
