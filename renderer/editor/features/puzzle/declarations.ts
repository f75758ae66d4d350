import { withFields } from '../../../../core/level/edits/objects.ts'
import { referencesIn } from '../../../../core/level/references.ts'
import type { Level } from '../../../../core/level/schema/level.ts'

/** What a level declares by id, besides its objects. */
export type Declared = 'item' | 'variable' | 'dialogue'

/** Somewhere that names an item, variable or dialogue. */
export interface Use {
  name: string
  /** The object to select to see it, if there is one. */
  object?: string
}

export type Uses = Record<Declared, Map<string, Use[]>>

export function usesIn(level: Level): Uses {
  const uses: Uses = { item: new Map(), variable: new Map(), dialogue: new Map() }
  for (const { kind, target, path } of referencesIn(level)) {
    if ((kind !== 'item' && kind !== 'variable' && kind !== 'dialogue') || target === '') continue
    const use = holderAt(level, String(path[0]), Number(path[1]))
    const known = uses[kind].get(target) ?? []
    if (!known.some(({ name }) => name === use.name)) uses[kind].set(target, [...known, use])
  }
  return uses
}

function holderAt(level: Level, list: string, index: number): Use {
  if (list === 'recipes') return { name: 'a recipe' }
  if (list === 'dialogues') return { name: `the dialogue ${level.dialogues?.[index].id}` }
  const object = list === 'objects' ? level.objects[index].id : level.wires?.[index].from
  return { name: object ?? 'a wire of the level', object }
}

/** Those declared, and then those that are only named somewhere. */
export function idsOf(level: Level, kind: Declared, uses: Uses): string[] {
  return [...new Set([...(level[`${kind}s`] ?? []).map(({ id }) => id), ...uses[kind].keys()])]
}

export function indexOf(level: Level, kind: Declared, id: string): number {
  return (level[`${kind}s`] ?? []).findIndex((entry) => entry.id === id)
}

/** A new variable starts as whatever its uses suggest: a number if it is added to, and so on. */
export function declare(level: Level, kind: Declared, id: string): Level {
  if (indexOf(level, kind, id) >= 0) return level
  const entry = kind === 'variable' ? { id, value: firstValueOf(level, id) } : { id }
  return { ...level, [`${kind}s`]: [...(level[`${kind}s`] ?? []), entry] }
}

export function undeclare(level: Level, kind: Declared, id: string): Level {
  const rest = level[`${kind}s`]?.filter((entry) => entry.id !== id)
  return withFields(level, { [`${kind}s`]: rest?.length ? rest : undefined })
}

function firstValueOf(level: Level, id: string): boolean | number | string {
  const guarded = [...(level.wires ?? []), ...(level.dialogues ?? []).flatMap(({ choices = [] }) => choices)]
  const use = guarded
    .flatMap(({ allOf = [], anyOf = [], do: actions = [] }) => [...actions, ...allOf, ...anyOf])
    .find((part) => 'variable' in part && part.variable === id)
  const value = use && ('value' in use ? use.value : 0)
  return typeof value === 'number' ? 0 : typeof value === 'string' ? '' : false
}
