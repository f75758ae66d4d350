import { FolderOpen } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { placeAll } from '../../../../core/level/placement.ts'
import { itemIdsOf } from '../../../../core/level/references.ts'
import type { ReferenceKind } from '../../../../core/level/schema/values.ts'
import { IconButton } from '../../../ui/button.tsx'
import { TextField } from '../../../ui/text-field.tsx'
import { bringIntoProject } from '../../backend/assets.ts'
import { call } from '../../backend/client.ts'
import { filterFor } from '../../backend/file-kinds.ts'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { withGameDeclarations } from '../../document/game/in-game.ts'
import { pickFiles } from '../files/pick.tsx'
import { MIXED, setValue, valueOf, type Binding } from './binding.ts'

const MOST_SUGGESTED = 500

/** An id or a path. It can be typed freely, and offers what exists. */
export function ReferenceControl({ binding, kind }: { binding: Binding; kind: ReferenceKind }): ReactNode {
  const editor = useEditor()
  const listId = useId()
  const [suggestions, setSuggestions] = useState<string[]>([])
  const value = valueOf(binding)
  const set = (text: string): void => setValue(binding, text === '' && !binding.required ? undefined : text)

  async function browse(fileKind: 'mesh' | 'image' | 'sound'): Promise<void> {
    const [path] = await pickFiles({
      title: `Choose the ${binding.label.toLowerCase()}`,
      filters: [filterFor(fileKind)],
    })
    if (path) set(await bringIntoProject(editor.project.id, path))
  }

  return (
    <span
      className="row grow"
      onFocus={() => void suggest(editor, kind).then(setSuggestions, editor.reportError)}
    >
      <TextField
        label={binding.label}
        value={typeof value === 'string' ? value : ''}
        placeholder={value === MIXED ? 'Mixed' : binding.required ? `Which ${kind}?` : 'None'}
        list={listId}
        suggestions={suggestions}
        onCommit={(text) => set(text.trim())}
      />
      <datalist id={listId}>
        {suggestions.slice(0, MOST_SUGGESTED).map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      {(kind === 'mesh' || kind === 'image' || kind === 'sound') && (
        <IconButton
          icon={FolderOpen}
          label={`Browse for the ${binding.label.toLowerCase()}`}
          onClick={() => void browse(kind).catch(editor.reportError)}
        />
      )}
    </span>
  )
}

async function suggest(editor: Editor, kind: ReferenceKind): Promise<string[]> {
  const level = withGameDeclarations(editor)
  if (kind === 'item') return itemIdsOf(level)
  if (kind === 'variable' || kind === 'dialogue') return (level[`${kind}s`] ?? []).map(({ id }) => id)
  if (kind !== 'object') return (await call('project.files', { projectId: editor.project.id }))[kind]
  // What takes part in the puzzle comes before the walls.
  const isPlain = ({ object }: { object: { role?: unknown; shape?: unknown } }): number =>
    Number(!object.role && object.shape !== undefined)
  return placeAll(level)
    .sort((a, b) => isPlain(a) - isPlain(b))
    .map(({ id }) => id)
}
