import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { withFields } from '../../../../core/level/edits/objects.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Wire, WireEvent } from '../../../../core/level/schema/logic.ts'
import { IconButton } from '../../../ui/button.tsx'
import { Fold, useFolds } from '../../../ui/fold.tsx'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { eventsFrom, findPlaced } from '../../document/wires/parts.ts'
import { describeEvent, describeWire } from '../../document/wires/sentences.ts'
import { childBinding, type Binding } from './binding.ts'
import { Field, FieldRow, Fields, List, Section } from './fields.tsx'
import { bindLevel } from './level-bindings.ts'

/** The field that narrows each event, if it has one. */
const DETAILS: Partial<Record<WireEvent, [key: string, label: string]>> = {
  use: ['with', 'With item'],
  arrive: ['stop', 'At stop'],
  combine: ['makes', 'Making'],
}

interface Props {
  level: Level
  title: string
  /** The object that a new wire starts at. With none, it is the level's own. */
  from?: string
  shows: (wire: Wire) => boolean
  /** Said while there are none. */
  hint?: ReactNode
  aside?: ReactNode
  children?: ReactNode
}

/** A section of wires, each a sentence that opens into its fields. */
export function WireList({ level, title, from, shows, hint, aside, children }: Props): ReactNode {
  const editor = useEditor()
  const folds = useFolds<number>()
  const wires = level.wires ?? []
  const shown = [...wires.entries()].filter(([, wire]) => shows(wire))
  const when = eventsFrom(findPlaced(level, from)?.object).at(0)

  function add(event: WireEvent): void {
    const wire = withFields<Wire>({ when: event }, { from })
    if (editor.edit('Add wire', (now) => ({ ...now, wires: [...(now.wires ?? []), wire] })))
      folds.open(wires.length)
  }
  function remove(index: number): void {
    folds.open(undefined)
    wireBinding(editor, level, index).write(() => undefined, 'Remove wire')
  }

  const buttons = (
    <>
      {aside}
      {when && <IconButton icon={Plus} label="Add a wire" onClick={() => add(when)} />}
    </>
  )
  return (
    <Section title={title} aside={buttons}>
      {shown.length === 0 && hint && <p className="form-note">{hint}</p>}
      {shown.map(([index, wire]) => (
        <Fold
          key={index}
          noun="wire"
          summary={describeWire(level, wire, from)}
          onRemove={() => remove(index)}
          {...folds.propsOf(index)}
        >
          <WireFields level={level} wire={wire} binding={wireBinding(editor, level, index)} />
        </Fold>
      ))}
      {children}
    </Section>
  )
}

function wireBinding(editor: Editor, level: Level, index: number): Binding {
  return childBinding(childBinding(bindLevel(editor, level), 'wires'), index)
}

function WireFields({ level, wire, binding }: { level: Level; wire: Wire; binding: Binding }): ReactNode {
  const { from, when } = wire
  const source = findPlaced(level, from)?.object
  const isLost = from !== undefined && !source
  const events = new Set([...(isLost ? [] : eventsFrom(source)), when])
  const detail = DETAILS[when]
  const choose = (chosen: WireEvent): void =>
    binding.write(
      (old) => withFields(old as Wire, { when: chosen, with: undefined, stop: undefined, makes: undefined }),
      'Set event',
    )
  return (
    <>
      {isLost && <Field binding={childBinding(binding, 'from')} />}
      <FieldRow label="When">
        <select
          className="input"
          aria-label="When"
          value={when}
          onChange={({ target }) => choose(target.value as WireEvent)}
        >
          {[...events].map((event) => (
            <option key={event} value={event}>
              {describeEvent(level, { from, when: event }, from)}
            </option>
          ))}
        </select>
      </FieldRow>
      {detail && <Field binding={childBinding(binding, ...detail)} />}
      <Fields binding={binding} only={['allOf', 'anyOf', 'delay']} />
      <List binding={childBinding(binding, 'do', 'Actions')} />
    </>
  )
}
