import { CircleX, ListX } from 'lucide-react'
import { memo, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { IconButton } from '../../../ui/button.tsx'
import { WhenShown } from '../../../ui/when-shown.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { LogEntry } from '../../document/log.ts'
import { revealScript } from '../../workbench/open-script.ts'
import './console.css'

/** In pixels. Scrolled this near to the end, the list follows new lines. */
const NEAR_THE_END = 12

export function ConsolePanel(): ReactNode {
  const editor = useEditor()
  const [onlyErrors, setOnlyErrors] = useState(false)
  return (
    <div className="console">
      <WhenShown>
        <Lines onlyErrors={onlyErrors} />
      </WhenShown>
      <div className="console-buttons">
        <IconButton icon={ListX} label="Clear the console" onClick={() => editor.log.clear()} />
        <IconButton
          icon={CircleX}
          label="Show only errors"
          pressed={onlyErrors}
          onClick={() => setOnlyErrors(!onlyErrors)}
        />
      </div>
    </div>
  )
}

export function ErrorBadge(): ReactNode {
  const count = useStore(useEditor().log.store, ({ entries }) => entries.filter(isError).length)
  return (
    count > 0 && (
      <span className="badge error">
        {count}
        <span className="unseen">{count === 1 ? ' error' : ' errors'}</span>
      </span>
    )
  )
}

function isError({ level }: LogEntry): boolean {
  return level === 'error'
}

function Lines({ onlyErrors }: { onlyErrors: boolean }): ReactNode {
  const { entries, dropped } = useStore(useEditor().log.store)
  const shown = onlyErrors ? entries.filter(isError) : entries
  const list = useRef<HTMLDivElement>(null)
  const follows = useRef(true)
  useLayoutEffect(() => {
    if (follows.current) list.current?.scrollTo(0, list.current.scrollHeight)
  })
  return (
    <div
      ref={list}
      className="panel-body"
      role="log"
      aria-label="Script output"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < NEAR_THE_END
      }}
    >
      {shown.length === 0 && (
        <div className="empty">
          {onlyErrors ? (
            'No errors.'
          ) : (
            <p>
              Walk the level. What its scripts write with <code>console.log</code> shows here, and so do their
              errors.
            </p>
          )}
        </div>
      )}
      {dropped > 0 && !onlyErrors && (
        <p className="console-line quiet">Earlier lines dropped: {dropped.toLocaleString('en')}</p>
      )}
      {shown.map((entry) => (
        <Line key={entry.key} entry={entry} />
      ))}
    </div>
  )
}

const Line = memo(function Line({ entry }: { entry: LogEntry }): ReactNode {
  const editor = useEditor()
  const { message, file, line, count } = entry
  return (
    <div className={isError(entry) ? 'console-line error' : 'console-line'}>
      {isError(entry) && <CircleX role="img" aria-label="Error" />}
      <code className="grow">{message}</code>
      {count > 1 && <span className="badge">×{count.toLocaleString('en')}</span>}
      {file !== undefined && (
        <button type="button" className="link" title={file} onClick={() => revealScript(editor, file, line)}>
          {fileNameOf(file)}
          {line !== undefined && `:${line}`}
        </button>
      )}
    </div>
  )
})
