import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useRef, type ReactNode } from 'react'
import { useEditor, useEditorState } from '../../document/editor-context.ts'

const ROW = 24

/** Every step since the level was opened. A click goes back, or forward, to just after one. */
export function HistoryPanel(): ReactNode {
  const editor = useEditor()
  const { steps, done } = useEditorState((state) => state.history)
  const savedStep = useEditorState((state) => state.savedStep)
  const walking = useEditorState((state) => state.mode === 'walking')
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: steps.length + 1,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    overscan: 8,
  })
  useEffect(() => list.scrollToIndex(done), [list, done])

  return (
    <div className="panel-body" ref={scroller}>
      <div style={{ position: 'relative', height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => (
          <button
            key={index}
            type="button"
            className={index > done ? 'list-row quiet' : 'list-row'}
            style={{ position: 'absolute', top: start, fontStyle: index > done ? 'italic' : undefined }}
            aria-current={index === done}
            disabled={walking}
            onClick={() => editor.travelTo(index)}
          >
            <span className="grow clip">{steps[index - 1]?.label ?? 'Opened'}</span>
            {steps[index - 1] === savedStep && <span className="badge">saved</span>}
          </button>
        ))}
      </div>
      {steps.length === 0 && (
        <p className="quiet" style={{ padding: 8 }}>
          Each edit appears here. Click one to go back to it.
        </p>
      )}
    </div>
  )
}
