import { distance } from 'fastest-levenshtein'
import { findSchemaFault } from '../../level/file/level-fault.ts'
import { gameSchemaTree, type GameFile } from '../../level/game/schema.ts'
import type { Level } from '../../level/schema/level.ts'
import { objectSchema, type LevelObject } from '../../level/schema/object.ts'
import {
  childOf,
  isRecord,
  levelSchemaTree,
  listNode,
  variantOf,
  type SchemaNode,
} from '../../level/schema/tree.ts'
import { warning, type Finding, type Fix } from '../report.ts'
import { perObject, placedAt, type Rule } from './rule.ts'

type Path = (string | number)[]

interface Stray {
  /** To the record that has it. */
  path: Path
  field: string
  known: string[]
  object?: LevelObject
}

/** A name that differs in no more than this share of its letters is a slip of the pen. */
const SLIP = 0.4

const straysOf = perObject((object) =>
  [...straysIn(listNode('objects'), object, [])].map((stray): Stray => ({ ...stray, object })),
)

export const unknownFields: Rule = function* ({ level }) {
  const own = [...straysIn(levelSchemaTree(), { ...level, objects: [] }, [])]
  for (const { stray, message, slipFor } of tellOf(own.concat(level.objects.flatMap(straysOf)), 'level'))
    yield warning({
      kind: 'unknown-field',
      message,
      ...placedAt(level, stray.object?.id ?? wireSourceAt(level, stray.path)),
      fixes: slipFor === undefined ? [] : renaming(stray, slipFor),
    })
}

/** Of the game file itself. Those within its items, recipes and variables are found in each level. */
export function unknownGameFields(game: GameFile): Finding[] {
  const strays = straysIn(gameSchemaTree(), { ...game, items: [], recipes: [], variables: [] }, [])
  return [...tellOf([...strays], 'game')].map(({ message }) => warning({ kind: 'unknown-field', message }))
}

/** Once for each name, since a tool may have put its own field on every object. */
function* tellOf(
  strays: Stray[],
  noun: string,
): Generator<{ stray: Stray; message: string; slipFor?: string }> {
  const byName = new Map<string, { first: Stray; count: number }>()
  for (const stray of strays) {
    const name = JSON.stringify([stray.path.filter((key) => typeof key === 'string'), stray.field])
    const seen = byName.get(name)
    byName.set(name, { first: seen?.first ?? stray, count: (seen?.count ?? 0) + 1 })
  }
  for (const { first, count } of byName.values()) {
    const { field, known } = first
    const gapTo = (name: string): number => distance(field.toLowerCase(), name.toLowerCase())
    const nearest = known.reduce((best, name) => (gapTo(name) < gapTo(best) ? name : best))
    const isSlip = gapTo(nearest) <= SLIP * Math.max(field.length, nearest.length)
    const others = count > 1 ? `, here and in ${count - 1} more ${count > 2 ? 'places' : 'place'}` : ''
    const hint = isSlip ? `Did you mean "${nearest}"?` : `The nearest known name is "${nearest}".`
    const message = `${holderOf(first, noun)} has the unknown field "${field}", which is kept but does nothing${others}. ${hint}`
    yield { stray: first, message, slipFor: isSlip ? nearest : undefined }
  }
}

function* straysIn(node: SchemaNode, value: unknown, path: Path): Generator<Stray> {
  if (Array.isArray(value)) {
    for (const [at, part] of value.entries())
      if (typeof part === 'object') yield* straysIn(childOf(node, value, at), part, [...path, at])
    return
  }
  const { properties } = variantOf(node, value)
  if (!properties || !isRecord(value)) return
  for (const [field, part] of Object.entries(value)) {
    if (part === undefined) continue
    if (!Object.hasOwn(properties, field)) yield { path, field, known: Object.keys(properties) }
    else if (typeof part === 'object') yield* straysIn(properties[field], part, [...path, field])
  }
}

function holderOf({ path, object }: Stray, noun: string): string {
  const dotted = path.map((key, at) => (typeof key === 'number' ? `[${key}]` : at ? `.${key}` : key)).join('')
  if (object) return dotted ? `The ${dotted} of "${object.id}"` : `"${object.id}"`
  return dotted ? `The ${noun}'s ${dotted}` : `The ${noun}`
}

function wireSourceAt(level: Level, [list, index]: Path): string | undefined {
  return list === 'wires' ? level.wires?.[Number(index)].from : undefined
}

/** Offered only where it loses nothing, and leaves a valid object. */
function renaming({ object, path, field }: Stray, name: string): Fix[] {
  if (!object) return []
  const copy = JSON.parse(JSON.stringify(object)) as Record<string | number, unknown>
  const holder = path.reduce((part, key) => part[key] as typeof copy, copy)
  if (name in holder || ['id', 'parent', 'instanceOf'].includes(name)) return []
  Object.assign(holder, { [name]: holder[field], [field]: undefined })
  if (findSchemaFault(objectSchema, copy)) return []
  const changed = path.length > 0 ? [path[0]] : [name, field]
  const fields = Object.fromEntries(changed.map((key) => [key, copy[key]]))
  return [{ type: 'update', label: `Rename it "${name}"`, id: object.id, fields }]
}
