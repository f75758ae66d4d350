import { idMaker } from '../../../../core/level/edits/objects.ts'
import type { ObjectEvent } from '../../../../core/play/scripts/listening.ts'
import { newHandlerText } from '../../../../core/play/scripts/script-text.ts'
import { askText, showDialog } from '../../../ui/ask.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { call } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import {
  addScripts,
  findPathFault,
  pathFor,
  removeScript,
  renameScript,
  scriptPathsOf,
  textOf,
  withText,
} from '../../document/script-edits.ts'
import { codePane, revealScript, shownScript } from '../../workbench/open-script.ts'

const FIRST_SCRIPT = `// Type "on." for the events, and "game." for what a handler can do.
on.start(() => {
  console.log('The level has begun.')
})

`

function ownPaths(editor: Editor): string[] {
  return scriptPathsOf(editor.document)
}

/** The level's, and the project's other scripts, which a new one must not overwrite. */
async function takenPaths(editor: Editor): Promise<string[]> {
  const { script } = await call('project.files', { projectId: editor.project.id })
  return [...ownPaths(editor), ...script]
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
export function createScript(editor: Editor, path: string, text = '', line = text.split('\n').length): void {
  if (editor.editDocument(`Add ${fileNameOf(path)}`, (document) => addScripts(document, { [path]: text })))
    revealScript(editor, path, line)
}

export async function createFirstScript(editor: Editor): Promise<void> {
  createScript(editor, pathFor(freeName(await takenPaths(editor))), FIRST_SCRIPT)
}

export async function newScript(editor: Editor): Promise<void> {
  const taken = await takenPaths(editor)
  const path = await askForPath('New script', 'Create', freeName(taken), taken)
  if (path) createScript(editor, path, ownPaths(editor).length === 0 ? FIRST_SCRIPT : '')
}

export async function askToRename(editor: Editor, from: string): Promise<void> {
  const to = await askForPath('Rename script', 'Rename', from, await takenPaths(editor))
  if (to && editor.editDocument(`Rename ${fileNameOf(from)}`, (document) => renameScript(document, from, to)))
    codePane.of(editor).setState({ chosen: to })
}

export function deleteScript(editor: Editor, path: string): void {
  if (!editor.editDocument(`Delete ${fileNameOf(path)}`, (document) => removeScript(document, path))) return
  const { history } = editor.state
  const button = { label: 'Undo', run: () => editor.state.history === history && editor.undo() }
  editor.notify(`Deleted ${path}`, 'info', { button })
}

export async function addExistingScript(editor: Editor): Promise<void> {
  const listed = editor.document.level.scripts ?? []
  const others = [...new Set(await takenPaths(editor))].filter(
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
  const read = await call('project.readScripts', { projectId: editor.project.id, paths: [path] })
  editor.editDocument(`Add ${fileNameOf(path)}`, (document) => addScripts(document, read))
  revealScript(editor, path)
}

/** At the end of the script in view, or in a new one. */
export async function addHandler(editor: Editor, id: string, event: ObjectEvent): Promise<void> {
  const handler = newHandlerText(id, event)
  const path = shownScript(editor)
  if (path === undefined) return createScript(editor, pathFor(freeName(await takenPaths(editor))), handler, 2)
  const old = textOf(editor.document, path) ?? ''
  const before = old.trim() === '' ? '' : `${old.trimEnd()}\n\n`
  const text = (before + handler).replace(/\r?\n/g, old.includes('\r\n') ? '\r\n' : '\n')
  editor.editDocument(`Add a handler for ${id}`, (document) =>
    addScripts(withText(document, path, text), { [path]: text }),
  )
  revealScript(editor, path, before.split('\n').length + 1)
}
