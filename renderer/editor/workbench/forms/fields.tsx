import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { variantOf, type SchemaNode } from '../../../../core/level/schema/tree.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { blankOf, childBinding, MIXED, valueOf, type Binding } from './binding.ts'
import { Control } from './control.tsx'
import './forms.css'

interface Props {
  binding: Binding
}

/** The fields of an object, made from its schema. For a union, those of the member that all its values are. */
export function Fields({
  binding,
  only,
  except = [],
}: Props & { only?: string[]; except?: string[] }): ReactNode {
  const node = variantOf(binding.node, binding.values[0])
  if (binding.values.some((value) => variantOf(binding.node, value) !== node)) return null
  return (only ?? Object.keys(node.properties ?? {})).map((key) => {
    const child = childBinding({ ...binding, node }, key)
    const isShown = !except.includes(key) && child.node.const === undefined && child.node.format !== 'hidden'
    return isShown && <Field key={key} binding={child} />
  })
}

export function Field({ binding }: Props): ReactNode {
  const { node, label } = binding
  if (node.type === 'array' && !node.prefixItems) return <List binding={binding} />
  return (
    <FieldRow
      label={label}
      unit={node.prefixItems && node.unit}
      description={node.description}
      wide={node.format === 'multiline'}
    >
      <Control binding={binding} />
    </FieldRow>
  )
}

interface FieldRowProps {
  label: string
  unit?: string
  description?: string
  /** Puts the control under the label. */
  wide?: boolean
  children: ReactNode
}

export function FieldRow({ label, unit, description, wide, children }: FieldRowProps): ReactNode {
  return (
    <div className={wide ? 'field wide' : 'field'} title={description}>
      <span className="field-label">
        {label}
        {unit && `, ${unit}`}
      </span>
      <span className="field-control">{children}</span>
    </div>
  )
}

interface KindProps extends Props {
  /** What to call having none, if that is allowed. */
  none?: string
  offer?: (type: string) => boolean
  /** Takes the newly chosen value, in place of writing it. */
  onChoose?: (value: unknown) => void
}

/** Chooses which member of a union a field is. */
export function KindChoice({ binding, none, offer, onChoose }: KindProps): ReactNode {
  const typeOf = (variant: SchemaNode): string => String(variant.properties?.type.const)
  const current = valueOf(childBinding(binding, 'type'))
  const variants = (binding.node.oneOf ?? []).filter(
    (variant) => typeOf(variant) === current || (offer?.(typeOf(variant)) ?? true),
  )
  function choose(type: string): void {
    const variant = variants.find((each) => typeOf(each) === type)
    if (onChoose) onChoose(variant && blankOf(variant))
    else binding.write((old) => variant && blankOf(variant, old), `Set ${binding.label.toLowerCase()}`)
  }
  return (
    <select
      className="input"
      aria-label={binding.label}
      value={current === MIXED ? '?' : typeof current === 'string' ? current : ''}
      onChange={(event) => choose(event.target.value)}
    >
      {current === MIXED && (
        <option value="?" disabled>
          Mixed
        </option>
      )}
      {none !== undefined && <option value="">{none}</option>}
      {variants.map((variant) => (
        <option key={typeOf(variant)} value={typeOf(variant)} title={variant.description}>
          {variant.title}
        </option>
      ))}
    </select>
  )
}

/** A list whose entries can be added, edited and removed. `make` gives a new one, by default the least allowed. */
export function List({ binding, make }: Props & { make?: () => unknown }): ReactNode {
  const { node, label, values } = binding
  const entryNode = node.items || {}
  const lists = values.map((value) => (value ?? node.default ?? []) as unknown[])
  const count = lists[0].length
  if (values.length > 1 && (!entryNode.prefixItems || lists.some((list) => list.length !== count))) {
    return (
      <FieldRow label={label}>
        <span className="quiet">Select one object to edit</span>
      </FieldRow>
    )
  }
  const add = (): void =>
    binding.write(
      (old) => [...((old ?? node.default ?? []) as unknown[]), make?.() ?? blankOf(entryNode)],
      `Add to ${label.toLowerCase()}`,
    )
  return (
    <div className="field-list" role="group" aria-label={label}>
      <div className="row" title={node.description}>
        <span className="field-label grow">{label}</span>
        <IconButton
          icon={Plus}
          label={`Add to ${label.toLowerCase()}`}
          disabled={count >= (node.maxItems ?? Infinity)}
          onClick={add}
        />
      </div>
      {lists[0].map((_, index) => (
        <Entry
          key={index}
          binding={childBinding(binding, index, `${label} ${index + 1}`)}
          removable={count > (node.minItems ?? 0)}
        />
      ))}
    </div>
  )
}

function Entry({ binding, removable }: Props & { removable: boolean }): ReactNode {
  const { node, label } = binding
  const hasFields = node.oneOf !== undefined || node.type === 'object'
  return (
    <div className="field-entry" role="group" aria-label={label}>
      <div className="field-control">
        {node.oneOf ? (
          <KindChoice binding={binding} />
        ) : hasFields ? (
          <span className="grow quiet">{label}</span>
        ) : (
          <Control binding={binding} />
        )}
        <IconButton
          icon={X}
          label={`Remove ${label.toLowerCase()}`}
          disabled={!removable}
          onClick={() => binding.write(() => undefined, `Remove ${label.toLowerCase()}`)}
        />
      </div>
      {hasFields && <Fields binding={binding} />}
    </div>
  )
}

/** A titled part of a form. `aside` sits at the right of the title. */
export function Section({
  title,
  aside,
  children,
}: {
  title: string
  aside?: ReactNode
  children?: ReactNode
}): ReactNode {
  return (
    <div className="form-section" role="group" aria-label={`${title} section`}>
      <div className="field">
        <h2>{title}</h2>
        <span className="field-control end">{aside}</span>
      </div>
      {children}
    </div>
  )
}

/** A set of fields that a thing may have or lack, such as a light. */
export function OptionalSection({
  binding,
  except,
  Content = Fields,
}: Props & { except?: string[]; Content?: typeof Fields }): ReactNode {
  const name = binding.label.toLowerCase()
  const isPresent = binding.values.every((value) => value !== undefined)
  const aside = isPresent ? (
    <IconButton
      icon={X}
      label={`Remove the ${name}`}
      onClick={() => binding.write(() => undefined, `Remove ${name}`)}
    />
  ) : (
    <Button
      icon={Plus}
      aria-label={`Add a ${name}`}
      onClick={() => binding.write((old) => old ?? blankOf(binding.node), `Add ${name}`)}
    >
      Add
    </Button>
  )
  return (
    <Section title={binding.label} aside={aside}>
      {isPresent && <Content binding={binding} except={except} />}
    </Section>
  )
}
