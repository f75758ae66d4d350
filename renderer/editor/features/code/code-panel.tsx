import { FileInput, FilePlus2, Pencil, Trash2 } from 'lucide-react'
import { Tabs } from 'radix-ui'
import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react'
import { useShallow } from 'zustand/react/shallow'
import { Button, IconButton } from '../../../ui/button.tsx'
import { useDerived } from '../../../ui/store.ts'
import { WhenShown } from '../../../ui/when-shown.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { scriptPathsOf, textOf } from '../../document/script-edits.ts'
import { codePane, shownScript } from '../../workbench/open-script.ts'
import './code.css'
import {
  addExistingScript,
  askToRename,
  createFirstScript,
  createScript,
  deleteScript,
  newScript,
} from './script-commands.tsx'

// Monaco is most of the editor's weight, so it is fetched when a script is first in view.
const ScriptEditor = lazy(async () => ({
  default: (await import('./monaco/script-editor.tsx')).ScriptEditor,
}))

export function CodePanel(): ReactNode {
  const editor = useEditor()
  const path = useDerived(() => shownScript(editor))
  if (path === undefined) return <NoScripts />
  return (
    <Tabs.Root
      className="panel"
      value={path}
      onValueChange={(chosen) => codePane.of(editor).setState({ chosen })}
    >
      <div className="code-bar">
        <ScriptTabs shown={path} />
        <IconButton
          icon={FilePlus2}
          label="New script"
          onClick={() => void newScript(editor).catch(editor.reportError)}
        />
        <IconButton
          icon={FileInput}
          label="Add a script from the project"
          onClick={() => void addExistingScript(editor).catch(editor.reportError)}
        />
        <IconButton
          icon={Pencil}
          label="Rename this script"
          description="Imports of it are changed to match."
          onClick={() => void askToRename(editor, path).catch(editor.reportError)}
        />
        <IconButton
          icon={Trash2}
          label="Delete this script"
          description="Its file goes when you save, unless another level uses it."
          onClick={() => deleteScript(editor, path)}
        />
      </div>
      <Tabs.Content className="code-body" value={path} tabIndex={-1}>
        <Script path={path} />
      </Tabs.Content>
    </Tabs.Root>
  )
}

function ScriptTabs({ shown }: { shown: string }): ReactNode {
  const editor = useEditor()
  const paths = useEditorState(useShallow(({ document }) => scriptPathsOf(document)))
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
          onDoubleClick={() => void askToRename(editor, path).catch(editor.reportError)}
        >
          {names.indexOf(names[index]) === names.lastIndexOf(names[index]) ? names[index] : path}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
  )
}

function Script({ path }: { path: string }): ReactNode {
  const editor = useEditor()
  const isMissing = useEditorState(({ document }) => textOf(document, path) === undefined)
  if (isMissing) {
    return (
      <div className="empty">
        <p>The level lists {path}, but there is no such file.</p>
        <div className="row">
          <Button onClick={() => createScript(editor, path)}>Create it</Button>
          <Button onClick={() => deleteScript(editor, path)}>Take it off the list</Button>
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
  const editor = useEditor()
  return (
    <div className="empty">
      <p>Wires cover most puzzles. For the unusual parts, write a few lines of TypeScript.</p>
      <div className="row">
        <Button icon={FilePlus2} onClick={() => void createFirstScript(editor).catch(editor.reportError)}>
          Write a script
        </Button>
        <Button icon={FileInput} onClick={() => void addExistingScript(editor).catch(editor.reportError)}>
          Add one from the project
        </Button>
      </div>
    </div>
  )
}
