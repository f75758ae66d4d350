import type { ReactNode } from 'react'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { useEditor, useEditorState, useLevel } from '../../document/editor-context.ts'
import { roleLook } from '../../document/roles/roles.ts'
import { findPlaced, levelAtRest } from '../../document/wires/parts.ts'
import { FieldRow, Section } from '../../workbench/forms/fields.tsx'
import { combinationOn, joined, positionsOf, withCombination, type Setting } from './combination.ts'
import { choosing } from './wire-tool.ts'

interface ChoiceProps {
  level: Level
  setting: Setting
  onChoose: (setting: Setting) => void
}

function PositionChoice({ level, setting, onChoose }: ChoiceProps): ReactNode {
  const names = positionsOf(findPlaced(level, setting.object))?.names ?? []
  return (
    <select
      className="input"
      aria-label={`Position of ${setting.object}`}
      value={setting.stop}
      onChange={({ target }) => onChoose({ ...setting, stop: Number(target.value) })}
    >
      {setting.stop >= names.length && <option value={setting.stop}>{setting.stop}</option>}
      {names.map((name, position) => (
        <option key={position} value={position}>
          {name}
        </option>
      ))}
    </select>
  )
}

/** The dials that the wire tool has gathered so far. */
export function GatheredDials(): ReactNode {
  const editor = useEditor()
  const level = useLevel()
  const dials = choosing.useState((state) => state.dials)
  if (!level.objects.some(({ role }) => role && roleLook(role).positions?.(role))) return null
  if (!dials?.length)
    return <span className="quiet">For a combination, click each dial, then what they open.</span>
  const choose = (setting: Setting): void =>
    choosing.of(editor).setState({ dials: joined([...dials, setting]) })
  return dials.map((setting) => (
    <label key={setting.object} className="row">
      {setting.object}
      <PositionChoice level={level} setting={setting} onChoose={choose} />
    </label>
  ))
}

/** On what a combination acts on. One choice changes all of its wires. */
export function CombinationSection({ objects }: { objects: LevelObject[] }): ReactNode {
  const editor = useEditor()
  const level = useEditorState(levelAtRest)
  const [{ id }] = objects
  const settings = objects.length === 1 ? combinationOn(level, id).settings : []
  if (settings.length === 0) return null
  const choose = (setting: Setting): boolean =>
    editor.edit('Set the combination', (now) => withCombination(now, id, [setting], {}))
  return (
    <Section title="Combination">
      {settings.map((setting) => (
        <FieldRow key={setting.object} label={setting.object}>
          <PositionChoice level={level} setting={setting} onChoose={choose} />
        </FieldRow>
      ))}
    </Section>
  )
}
