import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { PLAIN_COLOUR } from '../../../../core/level/materials/presets.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { IconButton } from '../../../ui/button.tsx'
import { NumberField, type Shift } from '../../../ui/number-field.tsx'
import { TextField } from '../../../ui/text-field.tsx'
import { childBinding, MIXED, setValue, valueOf, wordsOf, type Binding, type Update } from './binding.ts'
import { ClipControl } from './clip-control.tsx'
import { ReferenceControl } from './reference-control.tsx'

interface Props {
  binding: Binding
}

const AXES = ['x', 'y', 'z'] as const

/** The control that suits a field that fits on one line. */
export function Control({ binding }: Props): ReactNode {
  const { node } = binding
  if (node.prefixItems) return <TripleControl binding={binding} />
  if (node.enum) return <ChoiceControl binding={binding} />
  if (node.refersTo) return <ReferenceControl binding={binding} kind={node.refersTo} />
  if (node.type === 'boolean') return <FlagControl binding={binding} />
  if (node.type === 'number' || node.type === 'integer')
    return <NumberControl binding={binding} unit={node.unit} />
  if (node.format === 'clip') return <ClipControl binding={binding} />
  if (node.format === 'colour') return <ColourControl binding={binding} />
  return <TextControl binding={binding} />
}

function TripleControl({ binding }: Props): ReactNode {
  return AXES.map((axis, index) => (
    <NumberControl
      key={axis}
      binding={childBinding(binding, index, `${binding.label} ${axis.toUpperCase()}`)}
      step={binding.node.unit === '°' ? 1 : 0.05}
      unit={binding.node.unit}
      stripe={COLOURS[axis]}
    />
  ))
}

function NumberControl({
  binding,
  unit,
  step,
  stripe,
}: Props & { unit?: string; step?: number; stripe?: string }): ReactNode {
  const { node, label, required } = binding
  const value = valueOf(binding)
  const min = node.exclusiveMinimum === undefined ? node.minimum : node.exclusiveMinimum + 0.001
  const whole = node.type === 'integer'
  const range = (node.maximum ?? Infinity) - (min ?? -Infinity)
  const name = `Set ${label.toLowerCase()}`
  const each =
    (shift: Shift): Update =>
    (old) =>
      shift(Number(old ?? node.default ?? 0))
  return (
    <NumberField
      {...{ label, unit, stripe, min, whole }}
      max={node.maximum}
      step={step ?? (whole || unit === '°' || unit === 'cd' ? 1 : range <= 10 ? 0.01 : 0.05)}
      value={typeof value === 'number' ? value : undefined}
      placeholder={value === MIXED ? 'Mixed' : 'Automatic'}
      onChange={(number) => setValue(binding, number)}
      onShift={(shift) => binding.write(each(shift), name)}
      onClear={required ? undefined : () => setValue(binding, undefined)}
      beginDrag={() => {
        const drag = binding.beginDrag(name)
        return { ...drag, update: (shift) => drag.update(each(shift)) }
      }}
    />
  )
}

function ChoiceControl({ binding }: Props): ReactNode {
  const value = valueOf(binding)
  const mayBeEmpty = !binding.required && binding.node.default === undefined
  return (
    <select
      className="input"
      aria-label={binding.label}
      value={typeof value === 'string' ? value : ''}
      onChange={(event) => setValue(binding, event.target.value || undefined)}
    >
      {(value === MIXED || mayBeEmpty) && (
        <option value="">{value === MIXED ? 'Mixed' : (binding.node.whenAbsent ?? 'Automatic')}</option>
      )}
      {binding.node.enum?.map((choice) => (
        <option key={choice} value={choice}>
          {wordsOf(choice)}
        </option>
      ))}
    </select>
  )
}

function FlagControl({ binding }: Props): ReactNode {
  const value = valueOf(binding)
  return (
    <input
      type="checkbox"
      aria-label={binding.label}
      checked={value === true}
      ref={(box) => void (box && (box.indeterminate = value === MIXED))}
      onChange={(event) => setValue(binding, event.target.checked)}
    />
  )
}

function ColourControl({ binding }: Props): ReactNode {
  const value = valueOf(binding)
  const colour = typeof value === 'string' ? value : undefined
  return (
    <>
      <input
        className="input"
        style={{ width: 40, flex: 'none' }}
        type="color"
        aria-label={`${binding.label} picker`}
        value={colour ?? PLAIN_COLOUR}
        onChange={(event) => setValue(binding, event.target.value, true)}
      />
      <TextField
        label={binding.label}
        value={colour ?? ''}
        placeholder={value === MIXED ? 'Mixed' : 'Plain'}
        onCommit={(text) => setValue(binding, text.trim().replace(/^(?=[0-9a-f]{6}$)/i, '#') || undefined)}
      />
      {binding.values.some(Boolean) && (
        <IconButton
          icon={X}
          label={`Reset the ${binding.label.toLowerCase()}`}
          onClick={() => setValue(binding, undefined)}
        />
      )}
    </>
  )
}

function TextControl({ binding }: Props): ReactNode {
  const { node, label, required } = binding
  const value = valueOf(binding)
  const isPlain = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
  return (
    <TextField
      label={label}
      value={isPlain ? String(value) : ''}
      placeholder={value === MIXED ? 'Mixed' : node.anyOf && 'true, false, a number or text'}
      multiline={node.format === 'multiline'}
      onCommit={(text) =>
        setValue(binding, node.anyOf ? readValue(text) : text === '' && !required ? undefined : text)
      }
    />
  )
}

/** Only what reads back the same is a number, so "007" stays text. */
function readValue(text: string): boolean | number | string {
  if (text === 'true' || text === 'false') return text === 'true'
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text
}
