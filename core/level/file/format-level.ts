import type { Level } from '../schema/level.ts'
import { childOf, isRecord, levelSchemaTree, variantOf, type SchemaNode } from '../schema/tree.ts'

/** The same level always gives the same text, with a line for each object, wire and so on. */
export function formatLevel(level: Level): string {
  return formatFile(levelSchemaTree(), level)
}

export function formatFile(schema: SchemaNode, fields: Record<string, unknown>): string {
  const lines = fieldsOf(schema, fields).map(([key, value, node]) => {
    const asLines = Array.isArray(value) && value.length > 0
    const rows = asLines
      ? value.map((row, index) => `    ${formatInline(childOf(node, value, index), row)}`)
      : []
    return `  ${JSON.stringify(key)}: ${asLines ? `[\n${rows.join(',\n')}\n  ]` : formatInline(node, value)}`
  })
  return `{\n${lines.join(',\n')}\n}\n`
}

function formatInline(node: SchemaNode, value: unknown): string {
  if (Array.isArray(value))
    return `[${value.map((part, index) => formatInline(childOf(node, value, index), part)).join(', ')}]`
  if (!isRecord(value)) return JSON.stringify(value)
  const fields = fieldsOf(node, value).map(
    ([key, part, child]) => `${JSON.stringify(key)}: ${formatInline(child, part)}`,
  )
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}'
}

/** In the schema's order, then any unknown fields in their own. */
function fieldsOf(node: SchemaNode, value: Record<string, unknown>): [string, unknown, SchemaNode][] {
  const keys = new Set([...Object.keys(variantOf(node, value).properties ?? {}), ...Object.keys(value)])
  return [...keys]
    .filter((key) => value[key] !== undefined)
    .map((key) => [key, value[key], childOf(node, value, key)])
}
