import { updateObjects } from '../../../../core/level/edits/objects.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { levelSchemaTree, listNode, type SchemaNode } from '../../../../core/level/schema/tree.ts'
import { beginGesture, edit } from '../../document/editing.ts'
import type { Binding, Update } from './binding.ts'

export function bindLevel(level: Level): Binding {
  return bind(levelSchemaTree(), [level], 'level', (update) => (now) => update(now) as Level)
}

export function bindObjects(objects: LevelObject[]): Binding {
  const ids = objects.map(({ id }) => id)
  return bind(
    listNode('objects'),
    objects,
    ids[0],
    (update) => (now) => updateObjects(now, ids, (object) => update(object) as LevelObject),
  )
}

function bind(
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
      edit(label, apply(update), { mergeKey: merge ? `${label} ${subject}` : undefined }),
    beginDrag(label) {
      const gesture = beginGesture(label)
      return { ...gesture, update: (update) => gesture.update(apply(update)) }
    },
  }
}
