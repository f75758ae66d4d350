import { Plus, Route } from 'lucide-react'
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
import { bindGame, bindLevel } from '../../workbench/forms/level-bindings.ts'
import { showPanel } from '../../workbench/layout.ts'
import { showLevel } from '../../workbench/open-level.ts'
import { revealScript } from '../../workbench/open-script.ts'
import { declare, idsOf, indexOf, undeclare, type Declared, type Use, type Uses } from './declarations.ts'
import { idsInGame, moveToGame, moveToLevel, otherLevelsWith, renameInGame, withoutEntry } from './in-game.ts'

interface Props {
  level: Level
  uses: Uses
  kind: Declared
  title: string
  /** Said while there are none. */
  hint: string
  /** What follows the id in its line. */
  gistOf: (entry: unknown) => string | undefined
  Form: (props: { level: Level; binding: Binding }) => ReactNode
}

const MOST_USES_SHOWN = 12

/** The level's items, variables or dialogues, and those that it has from its game. */
export function DeclaredSection({ title, hint, ...props }: Props): ReactNode {
  const { level, uses, kind } = props
  const editor = useEditor()
  const shared = kind === 'dialogue' ? undefined : kind
  const ofGame = (shared && editor.game?.file[`${shared}s`]) ?? []
  const ids = [...new Set([...ofGame.map(({ id }) => id), ...idsOf(level, kind, uses)])]
  const folds = useFolds<string>()
  const takenIds = (): string[] => [...ids, ...(shared ? idsInGame(editor, shared) : [])]

  function add(): void {
    const id = idMaker(takenIds())(kind)
    if (editor.edit(`Add ${kind}`, (now) => declare(now, kind, id))) folds.open(id)
  }
  function changeId(from: string, to: string): void {
    if (to === '' || to === from) return
    if (takenIds().includes(to))
      return editor.notify(`The id “${to}” is taken by another ${kind}.`, 'warning')
    const { game } = editor
    const isMade =
      game && shared
        ? renameInGame(game, shared, from, to)
        : editor.edit(`Rename ${from}`, (now) => rename(now, kind, from, to))
    if (!isMade) return
    folds.open(to)
    for (const other of (shared && game?.listed) ?? [editor])
      if (other) warnOfScripts(editor, other, kind, from)
  }

  return (
    <Section
      title={title}
      aside={<IconButton icon={Plus} label={`Add ${kind === 'item' ? 'an' : 'a'} ${kind}`} onClick={add} />}
    >
      {ids.length === 0 && <p className="form-note">{hint}</p>}
      {ids.map((id, place) => (
        // By place, so that a field keeps the focus as its id changes.
        <Declaration
          key={place}
          {...props}
          id={id}
          fold={folds.propsOf(id)}
          onRename={(to) => changeId(id, to)}
        />
      ))}
    </Section>
  )
}

interface DeclarationProps extends Omit<Props, 'title' | 'hint'> {
  id: string
  fold: { open: boolean; onToggle: () => void }
  onRename: (to: string) => void
}

function Declaration({ level, uses, kind, gistOf, Form, id, fold, onRename }: DeclarationProps): ReactNode {
  const editor = useEditor()
  const { game } = editor
  const shared = kind === 'dialogue' ? undefined : kind
  const inGame = (shared && game?.file[`${shared}s`]?.findIndex((entry) => entry.id === id)) ?? -1
  const isOwn = indexOf(level, kind, id) >= 0
  const others = shared ? otherLevelsWith(editor, shared, id) : []
  const declaring = others.find((path) => indexOf(game?.editorAt(path)?.level ?? level, kind, id) >= 0)
  const elsewhere = inGame < 0 && !isOwn && declaring !== undefined ? game?.nameOf(declaring) : undefined
  // An item exists by being named, but the others have to be declared.
  const isMissing = inGame < 0 && !isOwn && kind !== 'item'
  const binding =
    game && inGame >= 0
      ? childBinding(childBinding(bindGame(game), `${kind}s`), inGame)
      : bindDeclared(editor, level, kind, id)
  const summary = (
    <>
      {id}{' '}
      <span className={isMissing ? 'warning' : 'quiet'}>
        {isMissing
          ? 'is not declared'
          : elsewhere === undefined
            ? gistOf(binding.values[0])
            : `from ${elsewhere}`}
      </span>{' '}
      {inGame >= 0 && <span className="badge">game</span>}
    </>
  )
  function remove(): void {
    if (game && shared && inGame >= 0) game.edit(`Remove ${id}`, (file) => withoutEntry(file, shared, id))
    else editor.edit(`Remove ${id}`, (now) => undeclare(now, kind, id))
  }
  return (
    <Fold noun={kind} summary={summary} onRemove={inGame >= 0 || isOwn ? remove : undefined} {...fold}>
      <FieldRow label="Id" description="What wires and scripts call it.">
        <TextField label="Id" value={id} onCommit={(to) => onRename(to.trim())} />
      </FieldRow>
      {elsewhere !== undefined ? (
        <p className="form-note">
          It is declared in {elsewhere}. Move it to the game to have it in every level.
        </p>
      ) : isMissing ? (
        <Button onClick={() => editor.edit(`Declare ${id}`, (now) => declare(now, kind, id))}>
          Declare it
        </Button>
      ) : (
        <Form level={level} binding={binding} />
      )}
      <UsedBy level={level} uses={uses[kind].get(id) ?? []} others={others} />
      {game && shared && inGame < 0 && (
        <Button
          icon={Route}
          title="Declares it once, for every level."
          onClick={() => moveToGame(game, editor, shared, id)}
        >
          Move to the game
        </Button>
      )}
      {game && shared && inGame >= 0 && others.length === 0 && (
        <Button onClick={() => moveToLevel(game, editor, shared, id)}>Move to this level</Button>
      )}
    </Fold>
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

/** `others` are the paths of the game's other levels that have it. */
function UsedBy({ level, uses, others }: { level: Level; uses: Use[]; others: string[] }): ReactNode {
  const editor = useEditor()
  if (uses.length + others.length === 0) return <p className="form-note">No object or wire uses it yet.</p>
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
      {others.map((path) => (
        <button
          key={path}
          type="button"
          className="link"
          onClick={() => showLevel(editor.game?.editorAt(path))}
        >
          the level {editor.game?.nameOf(path)}
        </button>
      ))}
    </div>
  )
}

/** Only a script's author can tell an id from other text that happens to match it. */
function warnOfScripts(shown: Editor, editor: Editor, kind: Declared, id: string): void {
  const spellings = [...`'"\``]
    .map((quote) => quote + id + quote)
    .concat(kind === 'variable' ? `variables.${id}` : [])
  for (const [path, text] of Object.entries(editor.document.scripts)) {
    const line = text.split('\n').findIndex((one) => spellings.some((spelling) => one.includes(spelling))) + 1
    if (line === 0) continue
    const run = (): void => {
      showLevel(editor)
      revealScript(editor, path, line)
    }
    shown.notify(`${fileNameOf(path)} still says “${id}”.`, 'warning', { button: { label: 'Show me', run } })
  }
}
