import { updateObjects } from '../../../../core/level/edits/objects.ts'
import { gameSchemaTree, type GameFile } from '../../../../core/level/game/schema.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { levelSchemaTree, listNode, type SchemaNode } from '../../../../core/level/schema/tree.ts'
import type { Editor } from '../../document/editor.ts'
import type { OpenGame } from '../../document/game/open-game.ts'
import type { Binding, Update } from './binding.ts'

export function bindLevel(editor: Editor, level: Level): Binding {
  return bind(editor, levelSchemaTree(), [level], 'level', (update) => (now) => update(now) as Level)
}

/** The game's own file. None of its fields is a number, so a drag shows nothing until it ends. */
export function bindGame(game: OpenGame): Binding {
  const write: Binding['write'] = (update, label) => game.edit(label, (file) => update(file) as GameFile)
  return {
    node: gameSchemaTree(),
    values: [game.file],
    label: '',
    required: true,
    write,
    beginDrag(label) {
      let last: Update = (old) => old
      return {
        update: (update) => (last = update),
        commit: () => write(last, label),
        cancel: () => undefined,
      }
    },
  }
}

export function bindObjects(editor: Editor, objects: LevelObject[]): Binding {
  const ids = objects.map(({ id }) => id)
  return bind(
    editor,
    listNode('objects'),
    objects,
    ids[0],
    (update) => (now) => updateObjects(now, ids, (object) => update(object) as LevelObject),
  )
}

function bind(
  editor: Editor,
  node: SchemaNode,
  values: unknown[],
  subject: string,
  apply: (update: Update) => (level: Level) => Level,
): Binding {
  return {
    node,
    values,
    label: '',
    required: true,
    write: (update, label, merge) =>
      editor.edit(label, apply(update), { mergeKey: merge ? `${label} ${subject}` : undefined }),
    beginDrag(label) {
      const gesture = editor.beginGesture(label)
      return { ...gesture, update: (update) => gesture.update(apply(update)) }
    },
  }
}
