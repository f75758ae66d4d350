import { useVirtualizer } from '@tanstack/react-virtual'
import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react'
import { findObject, lineageOf, structureOf } from '../../../../core/level/structure.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { frameObjects } from '../../viewport/framing.ts'
import { dropTarget, OutlinerRow } from './outliner-row.tsx'
import { outliner, setOpen } from './outliner-state.ts'
import './outliner.css'
import { rowsOf } from './rows.ts'

const ROW = 24

export function OutlinerPanel(): ReactNode {
  const editor = useEditor()
  const { opened, search } = outliner.useState()
  // Without a search, only a change of structure changes the rows. A drag does not.
  const basis = useEditorState(({ document, history }) =>
    search === '' ? structureOf(document.level) : history,
  )
  const rows = useMemo(() => basis && rowsOf(editor.level, opened, search), [editor, basis, opened, search])
  const places = useMemo(() => new Map(rows.map(({ id }, index) => [id, index])), [rows])
  const selection = useEditorState((state) => state.selection)
  const walking = useEditorState((state) => state.mode === 'walking')
  const selected = useMemo(() => new Set(selection), [selection])
  const tree = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => tree.current,
    estimateSize: () => ROW,
    overscan: 4,
  })
  const latest = selection.at(-1)
  const cursor = places.get(latest ?? '')

  useEffect(
    () =>
      setOpen(
        editor,
        lineageOf(editor.level, latest)
          .slice(1)
          .map(({ id }) => id),
        true,
      ),
    [editor, latest],
  )
  useEffect(() => void (cursor !== undefined && list.scrollToIndex(cursor)), [list, cursor])

  /** With Shift, all from the first selected row to this one, but for groups that a search only passes through. */
  const reach = useCallback(
    (index: number, extend: boolean): void => {
      const from = (extend ? places.get(editor.selection[0]) : undefined) ?? index
      const ids = rows
        .slice(Math.min(from, index), Math.max(from, index) + 1)
        .filter(({ onlyAbove }, at, range) => !onlyAbove || at === 0 || at === range.length - 1)
        .map(({ id }) => id)
      editor.select(from <= index ? ids : ids.reverse())
    },
    [editor, rows, places],
  )

  const onPick = useCallback(
    (id: string, event: MouseEvent): void => {
      if (event.ctrlKey || event.metaKey) editor.toggleSelected(id)
      else reach(places.get(id) ?? 0, event.shiftKey)
    },
    [editor, reach, places],
  )

  const onRenamed = useCallback((): void => {
    outliner.of(editor).setState({ renaming: undefined })
    setTimeout(() => document.activeElement === document.body && tree.current?.focus())
  }, [editor])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== tree.current || rows.length === 0 || event.altKey) return
    const at = cursor ?? -1
    const moves: Partial<Record<string, number>> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      Home: 0,
      End: rows.length,
      PageDown: at + 10,
      PageUp: at - 10,
    }
    const target = moves[event.key]
    const row = cursor === undefined ? undefined : rows[cursor]
    if (target !== undefined) reach(Math.max(0, Math.min(rows.length - 1, target)), event.shiftKey)
    else if (row && event.key === 'ArrowRight') setOpen(editor, [row.id], true)
    else if (row?.open && event.key === 'ArrowLeft') setOpen(editor, [row.id], false)
    else if (row && event.key === 'ArrowLeft')
      editor.select([findObject(editor.level, row.id)?.parent ?? row.id])
    else if (event.key === 'Enter') frameObjects(editor, selection)
    else return
    event.preventDefault()
  }

  const shown = list.getVirtualItems()
  return (
    <>
      <div className="panel-bar">
        <input
          className="input"
          type="search"
          aria-label="Search objects"
          placeholder="Search by name or role"
          value={search}
          onChange={(event) => outliner.of(editor).setState({ search: event.target.value })}
        />
      </div>
      {rows.length === 0 && (
        <p className="empty outliner-empty">
          {search ? 'Nothing matches.' : 'Drop a mesh on the window, or drag out a room with the toolbar.'}
        </p>
      )}
      <div
        className="panel-body outliner"
        ref={tree}
        hidden={rows.length === 0}
        inert={walking}
        role="tree"
        aria-label="Objects"
        aria-multiselectable
        aria-activedescendant={
          shown.some(({ index }) => index === cursor) ? `outliner-row-${cursor}` : undefined
        }
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={(event) => event.target === tree.current && editor.select([])}
        {...dropTarget(editor, undefined)}
      >
        <div role="none" style={{ position: 'relative', height: list.getTotalSize(), marginBottom: ROW }}>
          {shown.map(({ index, start }) => (
            <OutlinerRow
              key={rows[index].id}
              {...rows[index]}
              elementId={`outliner-row-${index}`}
              top={start}
              selected={selected.has(rows[index].id)}
              onPick={onPick}
              onRenamed={onRenamed}
            />
          ))}
        </div>
      </div>
    </>
  )
}
