import { findSchemaFault } from '../../../../core/level/file/level-fault.ts'
import { materialSchema, type Material } from '../../../../core/level/schema/material.ts'
import { childOf, listNode } from '../../../../core/level/schema/tree.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import type { Binding } from '../../workbench/forms/binding.ts'

export const MATERIAL_TOOL = 'material'
export const PALETTE = 'materials'

/** What a click does: paint one face, paint all of an object, or take up the material that is there. */
export type Stroke = 'face' | 'object' | 'pick'

export const brush = levelStore<{ material: Material; stroke: Stroke }>({
  material: { preset: 'stone' },
  stroke: 'face',
})

/** The material in the hand is in no level, so no edit checks it. */
export function bindBrush(editor: Editor, material: Material): Binding {
  function hold(next: unknown): void {
    const fault = findSchemaFault(materialSchema, next)
    if (fault) editor.notify(`That change was not made: ${fault.reason}`, 'warning')
    else brush.of(editor).setState({ material: next as Material })
  }
  return {
    node: childOf(listNode('objects'), {}, 'material'),
    values: [material],
    label: 'Material',
    required: true,
    write: (update) => hold(update(brush.of(editor).getState().material)),
    beginDrag: () => ({
      update: (update) => hold(update(material)),
      commit() {},
      cancel: () => hold(material),
    }),
  }
}
