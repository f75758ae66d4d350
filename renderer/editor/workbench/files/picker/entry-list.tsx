import { useVirtualizer } from '@tanstack/react-virtual'
import { File, Folder } from 'lucide-react'
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { FolderEntry } from '../../../../../main/api/routes/picker.ts'

const ROW_HEIGHT = 24

interface EntryListProps {
  entries: FolderEntry[]
  selected: FolderEntry[]
  multiple: boolean
  onSelect: (entries: FolderEntry[]) => void
  /** A double click, or Enter. */
  onOpen: (entry: FolderEntry) => void
  onLeave: () => void
}

/** A folder's contents, selected as in a file manager. */
export function EntryList({
  entries,
  selected,
  multiple,
  onSelect,
  onOpen,
  onLeave,
}: EntryListProps): ReactNode {
  const id = useId()
  const scroller = useRef<HTMLDivElement>(null)
  const [{ anchor, cursor }, setPlace] = useState({ anchor: 0, cursor: -1 })
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  })

  function moveTo(index: number, { extend = false, toggle = false }): void {
    const entry = entries.at(index)
    if (!entry) return
    const others = selected.filter((other) => other !== entry)
    if (multiple && extend) onSelect(entries.slice(Math.min(anchor, index), Math.max(anchor, index) + 1))
    else if (multiple && toggle) onSelect(others.length < selected.length ? others : [...selected, entry])
    else onSelect([entry])
    setPlace({ anchor: multiple && extend ? anchor : index, cursor: index })
    rows.scrollToIndex(index)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey, ctrlKey, metaKey } = event
    const steps: Partial<Record<string, number>> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 10,
      PageUp: -10,
      End: Infinity,
      Home: -Infinity,
    }
    const step = steps[key]
    if (step) moveTo(Math.max(0, Math.min(entries.length - 1, cursor + step)), { extend: shiftKey })
    else if (key === 'Enter' && entries[cursor]) onOpen(entries[cursor])
    else if (key === 'Backspace') onLeave()
    else if (key === 'a' && (ctrlKey || metaKey) && multiple) onSelect(entries)
    else return
    event.preventDefault()
  }

  return (
    <div
      ref={scroller}
      className="picker-entries"
      role="listbox"
      tabIndex={0}
      aria-label="Files"
      aria-multiselectable={multiple}
      aria-activedescendant={cursor < 0 ? undefined : `${id}-${cursor}`}
      onKeyDown={onKeyDown}
    >
      <div style={{ position: 'relative', height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={entries[index].path}
            id={`${id}-${index}`}
            className="list-row"
            role="option"
            aria-selected={selected.includes(entries[index])}
            style={{ position: 'absolute', top: start }}
            onClick={(event) =>
              moveTo(index, { extend: event.shiftKey, toggle: event.ctrlKey || event.metaKey })
            }
            onDoubleClick={() => onOpen(entries[index])}
          >
            {entries[index].isFolder ? <Folder className="picker-folder" /> : <File className="quiet" />}
            <span className="clip">{entries[index].name}</span>
          </div>
        ))}
      </div>
    </div>
  )
}
