import { withFields } from '../../../../core/level/edits/objects.ts'
import { childOf, isRecord, type SchemaNode } from '../../../../core/level/schema/tree.ts'

/** Gives the new value of a field from its old one. Undefined leaves the field out. */
export type Update = (old: unknown) => unknown

/** One field of one or many things: what it is, what it holds, and how to change it. */
export interface Binding {
  node: SchemaNode
  /** As stored, one for each thing. */
  values: unknown[]
  /** What the first value is a field of. */
  holder?: unknown
  label: string
  required: boolean
  write: (update: Update, label: string, merge?: boolean) => void
  beginDrag: (label: string) => { update: (update: Update) => void; commit: () => void; cancel: () => void }
}

export const MIXED = Symbol('mixed')

/** What all the things agree on, with the default where they say nothing. */
export function valueOf({ node, values }: Binding): unknown {
  const [first, ...rest] = values.map((value) => value ?? node.default)
  return rest.every((value) => value === first) ? first : MIXED
}

/** "stepHeight" and "slide-up" become "Step height" and "Slide up". */
export function wordsOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replaceAll('-', ' ')
  return words.charAt(0).toUpperCase() + words.slice(1)
}

export function childBinding(parent: Binding, key: string | number, label?: string): Binding {
  const whole = (value: unknown): unknown => value ?? parent.node.default
  const partOf = (value: unknown): unknown =>
    (whole(value) as Record<string | number, unknown> | undefined)?.[key]
  const node = childOf(parent.node, whole(parent.values[0]), key)
  const required = typeof key === 'number' || (parent.node.required?.includes(key) ?? false)
  const lift =
    (update: Update): Update =>
    (old) => {
      const holder = whole(old)
      const part = update(partOf(old))
      if (Array.isArray(holder)) {
        const list: unknown[] = holder
        return part === undefined ? list.toSpliced(Number(key), 1) : list.with(Number(key), part)
      }
      // A default is not written, so that files stay short.
      const stored = !required && JSON.stringify(part) === JSON.stringify(node.default) ? undefined : part
      return withFields(isRecord(holder) ? holder : {}, { [key]: stored })
    }
  return {
    node,
    values: parent.values.map(partOf),
    holder: parent.values[0],
    label: label ?? node.title ?? wordsOf(String(key)),
    required,
    write: (update, ...rest) => parent.write(lift(update), ...rest),
    beginDrag(dragLabel) {
      const drag = parent.beginDrag(dragLabel)
      return { ...drag, update: (update) => drag.update(lift(update)) }
    },
  }
}

export function setValue(binding: Binding, value: unknown, merge = false): void {
  binding.write(() => value, `Set ${binding.label.toLowerCase()}`, merge)
}

/** The schema's example, or else the least that it accepts, keeping whichever required fields `like` has too. */
export function blankOf(node: SchemaNode, like?: unknown): unknown {
  if (node.const !== undefined) return node.const
  if (node.examples) return node.examples[0]
  if (node.oneOf) return blankOf(node.oneOf[0])
  if (node.anyOf) return blankOf(node.anyOf[0])
  if (node.enum) return node.enum[0]
  if (node.prefixItems) return node.prefixItems.map((part) => blankOf(part))
  if (node.type === 'array') return []
  if (node.type === 'boolean') return false
  if (node.type === 'string') return node.minLength ? '1234' : ''
  if (node.type !== 'object')
    return node.exclusiveMinimum === undefined ? Math.max(0, node.minimum ?? 0) : node.exclusiveMinimum + 1
  const kept = (key: string): unknown => (key !== 'type' && isRecord(like) ? like[key] : undefined)
  return Object.fromEntries(
    (node.required ?? []).map((key) => [key, kept(key) ?? blankOf(childOf(node, {}, key))]),
  )
}
