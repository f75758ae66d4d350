import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { idMaker } from '../../../../core/level/edits/objects.ts'
import { rename } from '../../../../core/level/edits/rename.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Fold, useFolds } from '../../../ui/fold.tsx'
import { TextField } from '../../../ui/text-field.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { findPlaced } from '../../document/wires/parts.ts'
import { childBinding, type Binding } from '../../workbench/forms/binding.ts'
import { FieldRow, Section } from '../../workbench/forms/fields.tsx'
import { bindLevel } from '../../workbench/forms/level-bindings.ts'
import { showPanel } from '../../workbench/layout.ts'
import { revealScript } from '../../workbench/open-script.ts'
import { declare, idsOf, indexOf, undeclare, type Declared, type Use, type Uses } from './declarations.ts'

interface Props {
  level: Level
  uses: Uses
  kind: Declared
  title: string
  /** Said while there are none. */
  hint: string
  /** What follows the id in its line. */
  gistOf: (index: number) => string | undefined
  Form: (props: { level: Level; binding: Binding }) => ReactNode
}

const MOST_USES_SHOWN = 12

/** The level's items, variables or dialogues. */
export function DeclaredSection({ level, uses, kind, title, hint, gistOf, Form }: Props): ReactNode {
  const editor = useEditor()
  const ids = idsOf(level, kind, uses)
  const folds = useFolds<string>()

  function add(): void {
    const id = idMaker(ids)(kind)
    if (editor.edit(`Add ${kind}`, (now) => declare(now, kind, id))) folds.open(id)
  }
  function changeId(from: string, to: string): void {
    if (to === '' || to === from) return
    if (ids.includes(to)) return editor.notify(`The id “${to}” is taken by another ${kind}.`, 'warning')
    if (!editor.edit(`Rename ${from}`, (now) => rename(now, kind, from, to))) return
    folds.open(to)
    warnOfScripts(editor, kind, from)
  }

  return (
    <Section
      title={title}
      aside={<IconButton icon={Plus} label={`Add ${kind === 'item' ? 'an' : 'a'} ${kind}`} onClick={add} />}
    >
      {ids.length === 0 && <p className="form-note">{hint}</p>}
      {ids.map((id, place) => {
        const index = indexOf(level, kind, id)
        // An item exists by being named, but the others have to be declared.
        const isMissing = index < 0 && kind !== 'item'
        const summary = (
          <>
            {id}{' '}
            <span className={isMissing ? 'warning' : 'quiet'}>
              {isMissing ? 'is not declared' : index >= 0 && gistOf(index)}
            </span>
          </>
        )
        const remove = (): void => void editor.edit(`Remove ${id}`, (now) => undeclare(now, kind, id))
        return (
          // By place, so that a field keeps the focus as its id changes.
          <Fold
            key={place}
            noun={kind}
            summary={summary}
            onRemove={index < 0 ? undefined : remove}
            {...folds.propsOf(id)}
          >
            <FieldRow label="Id" description="What wires and scripts call it.">
              <TextField label="Id" value={id} onCommit={(to) => changeId(id, to.trim())} />
            </FieldRow>
            {isMissing ? (
              <Button onClick={() => editor.edit(`Declare ${id}`, (now) => declare(now, kind, id))}>
                Declare it
              </Button>
            ) : (
              <Form level={level} binding={bindDeclared(editor, level, kind, id)} />
            )}
            <UsedBy level={level} uses={uses[kind].get(id) ?? []} />
          </Fold>
        )
      })}
    </Section>
  )
}

/** The first edit of an item that was only named declares it. */
function bindDeclared(editor: Editor, level: Level, kind: Declared, id: string): Binding {
  const declared = declare(level, kind, id)
  const whole = bindLevel(editor, declared)
  const write: Binding['write'] = (update, ...rest) =>
    whole.write((now) => update(declare(now as Level, kind, id)), ...rest)
  return childBinding(childBinding({ ...whole, write }, `${kind}s`), indexOf(declared, kind, id))
}

function UsedBy({ level, uses }: { level: Level; uses: Use[] }): ReactNode {
  const editor = useEditor()
  if (uses.length === 0) return <p className="form-note">No object or wire uses it yet.</p>
  function show(id: string): void {
    editor.select([findPlaced(level, id)?.owner ?? id])
    showPanel(editor, 'inspector')
  }
  return (
    <div className="row quiet" style={{ flexWrap: 'wrap', gap: '0 8px' }}>
      Used by
      {uses.slice(0, MOST_USES_SHOWN).map(({ name, object }) =>
        object === undefined ? (
          <span key={name}>{name}</span>
        ) : (
          <button
            key={name}
            type="button"
            className="link"
            style={{ minWidth: 24 }}
            onClick={() => show(object)}
          >
            {name}
          </button>
        ),
      )}
      {uses.length > MOST_USES_SHOWN && <span>and {uses.length - MOST_USES_SHOWN} more</span>}
    </div>
  )
}

/** Only a script's author can tell an id from other text that happens to match it. */
function warnOfScripts(editor: Editor, kind: Declared, id: string): void {
  const spellings = [...`'"\``]
    .map((quote) => quote + id + quote)
    .concat(kind === 'variable' ? `variables.${id}` : [])
  for (const [path, text] of Object.entries(editor.document.scripts)) {
    const line = text.split('\n').findIndex((one) => spellings.some((spelling) => one.includes(spelling))) + 1
    if (line === 0) continue
    const button = { label: 'Show me', run: () => revealScript(editor, path, line) }
    editor.notify(`${fileNameOf(path)} still says “${id}”.`, 'warning', { button })
  }
}
