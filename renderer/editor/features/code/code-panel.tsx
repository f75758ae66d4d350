import { FileInput, FilePlus2, Pencil, Trash2 } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { fileNameOf } from '../files/file-kinds.ts'
import { useEditor } from '../../document/editor.ts'
import { useDerived } from '../../../ui/store.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { reportError } from '../../../ui/notices.ts'
import './code.css'
import { shownScript, useCodePane } from './open-script.ts'
import {
  addExistingScript,
  askToRename,
  createFirstScript,
  createScript,
  deleteScript,
  newScript,
} from './script-commands.tsx'
import { scriptPathsOf, textOf } from './script-edits.ts'
import { WhenShown } from '../../../ui/when-shown.tsx'

// Monaco is most of the editor's weight, so it is fetched when a script is first in view.
const ScriptEditor = lazy(async () => ({
  default: (await import('./monaco/script-editor.tsx')).ScriptEditor,
}))

export function CodePanel(): ReactNode {
  const path = useDerived(shownScript)
  if (path === undefined) return <NoScripts />
  return (
    <Tabs.Root className="panel" value={path} onValueChange={(chosen) => useCodePane.setState({ chosen })}>
      <div className="code-bar">
        <ScriptTabs shown={path} />
        <IconButton icon={FilePlus2} label="New script" onClick={() => void newScript().catch(reportError)} />
        <IconButton
          icon={FileInput}
          label="Add a script from the project"
          onClick={() => void addExistingScript().catch(reportError)}
        />
        <IconButton
          icon={Pencil}
          label="Rename this script"
          description="Imports of it are changed to match."
          onClick={() => void askToRename(path).catch(reportError)}
        />
        <IconButton
          icon={Trash2}
          label="Delete this script"
          description="Its file goes when you save, unless another level uses it."
          onClick={() => deleteScript(path)}
        />
      </div>
      <Tabs.Content className="code-body" value={path} tabIndex={-1}>
        <Script path={path} />
      </Tabs.Content>
    </Tabs.Root>
  )
}

function ScriptTabs({ shown }: { shown: string }): ReactNode {
  const paths = useEditor(useShallow(({ document }) => scriptPathsOf(document)))
  const list = useRef<HTMLDivElement>(null)
  useEffect(() => {
    list.current
      ?.querySelector('[aria-selected=true]')
      ?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [shown])
  const names = paths.map(fileNameOf)
  return (
    <Tabs.List ref={list} className="code-tabs" aria-label="Scripts">
      {paths.map((path, index) => (
        <Tabs.Trigger
          key={path}
          className="code-tab clip"
          value={path}
          title={path}
          onDoubleClick={() => void askToRename(path).catch(reportError)}
        >
          {names.indexOf(names[index]) === names.lastIndexOf(names[index]) ? names[index] : path}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  )
}

function Script({ path }: { path: string }): ReactNode {
  const isMissing = useEditor(({ document }) => textOf(document, path) === undefined)
  if (isMissing) {
    return (
      <div className="empty">
        <p>The level lists {path}, but there is no such file.</p>
        <div className="row">
          <Button onClick={() => createScript(path)}>Create it</Button>
          <Button onClick={() => deleteScript(path)}>Take it off the list</Button>
        </div>
      </div>
    )
  }
  return (
    <WhenShown>
      <Suspense fallback={<div className="empty">Loading the code editor…</div>}>
        <ScriptEditor path={path} />
      </Suspense>
    </WhenShown>
  )
}

function NoScripts(): ReactNode {
  return (
    <div className="empty">
      <p>Wires cover most puzzles. For the unusual parts, write a few lines of TypeScript.</p>
      <div className="row">
        <Button icon={FilePlus2} onClick={() => void createFirstScript().catch(reportError)}>
          Write a script
        </Button>
        <Button icon={FileInput} onClick={() => void addExistingScript().catch(reportError)}>
          Add one from the project
        </Button>
      </div>
    </div>
  )
}
