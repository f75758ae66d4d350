import type { ReactNode } from 'react'
import { clipsOf, type AssetClip } from '../../../../core/level/asset.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { findPlaced } from '../../document/wires/parts.ts'
import { MIXED, setValue, valueOf, type Binding } from './binding.ts'

export function clipsOfObject(editor: Editor, object: LevelObject | undefined): AssetClip[] {
  const shape = object?.shape
  return shape?.type === 'mesh' ? clipsOf(editor.assets.all.get(shape.source)?.info, shape.node) : []
}

/** Offers the clips of the object that an action names, or else of the selected one. */
export function ClipControl({ binding }: { binding: Binding }): ReactNode {
  const editor = useEditor()
  const value = valueOf(binding)
  const { object: id = editor.state.selection.at(0) } = (binding.holder ?? {}) as { object?: string }
  const clips = clipsOfObject(editor, findPlaced(editor.level, id)?.object)
  const isMissing = typeof value === 'string' && !clips.some(({ name }) => name === value)
  return (
    <select
      className="input"
      aria-label={binding.label}
      value={typeof value === 'string' ? value : ''}
      onChange={(event) => setValue(binding, event.target.value || undefined)}
    >
      <option value="">{value === MIXED ? 'Mixed' : (binding.node.whenAbsent ?? 'None')}</option>
      {isMissing && <option value={value}>{value} (missing)</option>}
      {clips.map(({ name, seconds }) => (
        <option key={name} value={name}>
          {name} · {seconds.toFixed(1)} s
        </option>
      ))}
    </select>
  )
}
