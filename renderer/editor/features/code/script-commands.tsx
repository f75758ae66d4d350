import { idMaker } from '../../../../core/level/edits/objects.ts'
import type { ObjectEvent } from '../../../../core/play/scripts/listening.ts'
import { newHandlerText } from '../../../../core/play/scripts/script-text.ts'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../files/file-kinds.ts'
import { editDocument, undo } from '../../document/editing.ts'
import { useEditor } from '../../document/editor.ts'
import { askText, showDialog } from '../../../ui/ask.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { notify } from '../../../ui/notices.ts'
import { revealScript, shownScript, useCodePane } from './open-script.ts'
import {
  addScripts,
  findPathFault,
  pathFor,
  removeScript,
  renameScript,
  scriptPathsOf,
  textOf,
  withText,
} from './script-edits.ts'

const FIRST_SCRIPT = `// Type "on." for the events, and "game." for what a handler can do.
on.start(() => {
  console.log('The level has begun.')
})

`

function projectId(): string {
  return useEditor.getState().project?.id ?? ''
}

function ownPaths(): string[] {
  return scriptPathsOf(useEditor.getState().document)
}

/** The level's, and the project's other scripts, which a new one must not overwrite. */
async function takenPaths(): Promise<string[]> {
  const { script } = await call('project.files', { projectId: projectId() })
  return [...ownPaths(), ...script]
}

function freeName(taken: string[]): string {
  return idMaker(
    taken.map((path) =>
      fileNameOf(path)
        .toLowerCase()
        .replace(/\.\w+$/, ''),
    ),
  )('main')
}

async function askForPath(
  title: string,
  confirm: string,
  initial: string,
  taken: string[],
): Promise<string | undefined> {
  const faultOf = (name: string): string | undefined =>
    taken.includes(initial) && name === initial ? undefined : findPathFault(pathFor(name), taken)
  const name = await askText({ title, label: 'Name', initial, confirm, faultOf })
  return name === initial && taken.includes(initial) ? undefined : name && pathFor(name)
}

/** The cursor goes to the line given, or else to the end. */
export function createScript(path: string, text = '', line = text.split('\n').length): void {
  if (editDocument(`Add ${fileNameOf(path)}`, (document) => addScripts(document, { [path]: text })))
    revealScript(path, line)
}

export async function createFirstScript(): Promise<void> {
  createScript(pathFor(freeName(await takenPaths())), FIRST_SCRIPT)
}

export async function newScript(): Promise<void> {
  const taken = await takenPaths()
  const path = await askForPath('New script', 'Create', freeName(taken), taken)
  if (path) createScript(path, ownPaths().length === 0 ? FIRST_SCRIPT : '')
}

export async function askToRename(from: string): Promise<void> {
  const to = await askForPath('Rename script', 'Rename', from, await takenPaths())
  if (to && editDocument(`Rename ${fileNameOf(from)}`, (document) => renameScript(document, from, to)))
    useCodePane.setState({ chosen: to })
}

export function deleteScript(path: string): void {
  if (!editDocument(`Delete ${fileNameOf(path)}`, (document) => removeScript(document, path))) return
  const { history } = useEditor.getState()
  notify(`Deleted ${path}`, 'info', {
    label: 'Undo',
    run: () => useEditor.getState().history === history && undo(),
  })
}

export async function addExistingScript(): Promise<void> {
  const listed = useEditor.getState().document.level.scripts ?? []
  const others = [...new Set(await takenPaths())].filter(
    (path) => !listed.includes(path) && !path.endsWith('.d.ts'),
  )
  const path = await showDialog<string>((close) => (
    <Dialog title="Add a script from the project" onClose={() => close()}>
      {others.length === 0 && (
        <p className="quiet">There are no others. Put a .ts file in the level’s folder, and it shows here.</p>
      )}
      {others.map((other) => (
        <button key={other} type="button" className="list-row" onClick={() => close(other)}>
          {other}
        </button>
      ))}
    </Dialog>
  ))
  if (path === undefined) return
  const read = await call('project.readScripts', { projectId: projectId(), paths: [path] })
  editDocument(`Add ${fileNameOf(path)}`, (document) => addScripts(document, read))
  revealScript(path)
}

/** At the end of the script in view, or in a new one. */
export async function addHandler(id: string, event: ObjectEvent): Promise<void> {
  const handler = newHandlerText(id, event)
  const path = shownScript()
  if (path === undefined) return createScript(pathFor(freeName(await takenPaths())), handler, 2)
  const old = textOf(useEditor.getState().document, path) ?? ''
  const before = old.trim() === '' ? '' : `${old.trimEnd()}\n\n`
  const text = (before + handler).replace(/\r?\n/g, old.includes('\r\n') ? '\r\n' : '\n')
  editDocument(`Add a handler for ${id}`, (document) =>
    addScripts(withText(document, path, text), { [path]: text }),
  )
  revealScript(path, before.split('\n').length + 1)
}
