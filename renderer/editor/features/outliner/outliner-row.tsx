import { ChevronDown, ChevronRight, Eye, EyeOff, Lock, LockOpen, type LucideIcon } from 'lucide-react'
import { memo, useState, type DragEvent, type MouseEvent, type ReactNode } from 'react'
import { reparent } from '../../../../core/level/edits/group.ts'
import { findObject, structureOf } from '../../../../core/level/structure.ts'
import { TextField } from '../../../ui/text-field.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { renameObject, setFlag } from '../../document/organise.ts'
import { frameObjects } from '../../viewport/framing.ts'
import { openContextMenu } from '../../workbench/actions/context-menu.tsx'
import { iconOf } from '../../workbench/object-icons.ts'
import { outliner, setOpen } from './outliner-state.ts'
import type { Row } from './rows.ts'

const DRAG_TYPE = 'application/x-foothold-objects'
const INDENT = 14

/** Makes an element take dragged rows as children of `parent`, or as top-level objects. */
export function dropTarget(
  editor: Editor,
  parent: string | undefined,
  setHovered?: (hovered: boolean) => void,
): Record<'onDragOver' | 'onDragLeave' | 'onDrop', (event: DragEvent) => void> {
  const claim = (event: DragEvent, hovered: boolean): boolean => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return false
    event.preventDefault()
    event.stopPropagation()
    setHovered?.(hovered)
    return true
  }
  return {
    onDragOver: (event) => claim(event, true),
    onDragLeave: (event) => claim(event, false),
    onDrop(event) {
      if (!claim(event, false)) return
      editor.edit(parent === undefined ? 'Move out of the group' : `Move into ${parent}`, (level, tell) =>
        reparent(level, editor.selection, parent, tell),
      )
      if (parent !== undefined) setOpen(editor, [parent], true)
    },
  }
}

interface Props extends Row {
  elementId: string
  top: number
  selected: boolean
  onPick: (id: string, event: MouseEvent) => void
  onRenamed: () => void
}

export const OutlinerRow = memo(function OutlinerRow({
  id,
  depth,
  open,
  elementId,
  top,
  selected,
  onPick,
  onRenamed,
}: Props): ReactNode {
  const editor = useEditor()
  const object = useEditorState(({ document }) => findObject(document.level, id))
  const prefab = useEditorState(({ document }) => structureOf(document.level).instances.has(id))
  const renaming = outliner.useState((state) => state.renaming === id)
  const [hovered, setHovered] = useState(false)
  if (!object) return null
  const Icon = iconOf(object, { group: open !== undefined, prefab })
  const ensureSelected = (): void => void (selected || editor.select([id]))

  return (
    <div
      id={elementId}
      role="treeitem"
      aria-label={id}
      aria-level={depth + 1}
      aria-expanded={open}
      aria-selected={selected}
      className={`list-row outliner-row${hovered ? ' drop-here' : ''}${object.hidden ? ' quiet' : ''}`}
      style={{ top, paddingLeft: 2 + depth * INDENT }}
      draggable={!renaming}
      onDragStart={(event) => {
        ensureSelected()
        event.dataTransfer.setData(DRAG_TYPE, '')
      }}
      {...dropTarget(editor, id, setHovered)}
      onClick={(event) => onPick(id, event)}
      onDoubleClick={() => renaming || frameObjects(editor, [id])}
      onContextMenu={(event) => {
        if (renaming) return
        event.preventDefault()
        ensureSelected()
        openContextMenu(editor, event.nativeEvent)
      }}
    >
      {open === undefined ? (
        <span className="outliner-switch" />
      ) : (
        <Switch
          icon={open ? ChevronDown : ChevronRight}
          label={open ? 'Fold' : 'Unfold'}
          shown
          run={() => setOpen(editor, [id], !open)}
        />
      )}
      <Icon className="quiet" />
      {renaming ? (
        <TextField
          label="New name"
          value={id}
          autoFocus
          onCommit={(to) => renameObject(editor, id, to)}
          onDone={onRenamed}
        />
      ) : (
        <>
          <span className="grow clip" title={id}>
            {id}
          </span>
          <Switch
            icon={object.locked ? Lock : LockOpen}
            label={object.locked ? 'Unlock' : 'Lock'}
            shown={object.locked}
            run={() => setFlag(editor, [id], 'locked', !object.locked)}
          />
          <Switch
            icon={object.hidden ? EyeOff : Eye}
            label={object.hidden ? 'Unhide' : 'Hide'}
            shown={object.hidden}
            run={() => setFlag(editor, [id], 'hidden', !object.hidden)}
          />
        </>
      )}
    </div>
  )
})

/** For the pointer only: the tree's keys do the same. */
function Switch({
  icon: Icon,
  label,
  shown,
  run,
}: {
  icon: LucideIcon
  label: string
  shown?: boolean
  run: () => void
}): ReactNode {
  function onClick(event: MouseEvent): void {
    event.stopPropagation()
    run()
  }
  return (
    <span
      className={shown ? 'outliner-switch' : 'outliner-switch on-hover'}
      title={label}
      onClick={onClick}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <Icon />
    </span>
  )
}
