import { z } from 'zod'
import { levelSchema } from './level.ts'
import type { ReferenceKind } from './values.ts'

/** As much of JSON Schema as the level's uses, with our own `unit` and `refersTo`. */
export interface SchemaNode {
  type?: string | string[]
  title?: string
  description?: string
  unit?: string
  /** What to call a choice that is left out. */
  whenAbsent?: string
  format?: string
  refersTo?: ReferenceKind
  default?: unknown
  examples?: unknown[]
  const?: string | number
  enum?: string[]
  minimum?: number
  exclusiveMinimum?: number
  maximum?: number
  minLength?: number
  minItems?: number
  maxItems?: number
  required?: string[]
  properties?: Record<string, SchemaNode>
  items?: SchemaNode | false
  prefixItems?: SchemaNode[]
  /** Objects told apart by their `type`. */
  oneOf?: SchemaNode[]
  anyOf?: SchemaNode[]
}

let levelTree: SchemaNode | undefined

/** The published JSON Schema, which is also the map for code that treats every field alike. */
export function levelSchemaTree(): SchemaNode {
  return (levelTree ??= z.toJSONSchema(levelSchema, { io: 'input' }) as SchemaNode)
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Of a union, the member that this value is. Any other node is its own variant. */
export function variantOf(node: SchemaNode, value: unknown): SchemaNode {
  if (!node.oneOf || !isRecord(value)) return node
  return node.oneOf.find((variant) => variant.properties?.type.const === value.type) ?? node
}

/** The node of one field or element of a value. An unknown field has an empty one. */
export function childOf(node: SchemaNode, value: unknown, key: string | number): SchemaNode {
  if (typeof key === 'number') return node.prefixItems?.[key] ?? (node.items || {})
  const { properties } = variantOf(node, value)
  return properties && Object.hasOwn(properties, key) ? properties[key] : {}
}

/** The node for the elements of one of the level's lists. */
export function listNode(
  list: 'objects' | 'wires' | 'dialogues' | 'items' | 'recipes' | 'variables',
): SchemaNode {
  return childOf(childOf(levelSchemaTree(), {}, list), [], 0)
}
