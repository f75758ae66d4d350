import { z } from 'zod'
import type { Bounds } from '../../../../core/geometry/bounds.ts'
import { insert, type Insertion } from '../../../../core/level/edits/copy.ts'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { clipAlone } from '../../../../core/level/edits/paste.ts'
import { parseLevel } from '../../../../core/level/file/parse-level.ts'
import { isFileReference, mapReferences, referencesIn } from '../../../../core/level/references.ts'
import { emptyLevel, LEVEL_FORMAT, type Level } from '../../../../core/level/schema/level.ts'
import { point } from '../../../../core/level/schema/values.ts'

const originSchema = z.object({
  projectId: z.string(),
  path: z.string().optional(),
  bounds: z.object({ min: point, max: point }),
  /** What the objects lost in being made to stand alone. */
  losses: z.array(z.string()).optional(),
})

/** Where objects were copied from, and the space that they filled there. */
export type Origin = Omit<z.output<typeof originSchema>, 'bounds'> & { bounds: Bounds }

export interface Copied {
  level: Level
  origin: Origin | undefined
}

/** The lists of a level that objects and wires point into, and the field that names an entry of each. */
const DECLARATIONS = [
  { list: 'assets', kind: 'mesh', key: 'source' },
  { list: 'items', kind: 'item', key: 'id' },
  { list: 'variables', kind: 'variable', key: 'id' },
  { list: 'dialogues', kind: 'dialogue', key: 'id' },
] as const

/** The clipboard holds a small level, so that it is versioned and checked just as a file is. */
export function copiedText(level: Level, ids: readonly string[], origin: Origin): string {
  const losses: string[] = []
  const { objects, wires } = clipAlone(level, ids, (sentence) => losses.push(sentence))
  const part = withDeclarations({ ...emptyLevel(level.name ?? ''), objects, wires }, level)
  return JSON.stringify({ ...part, copiedFrom: { ...origin, losses } })
}

/** Undefined for text that is about something else. Throws an InputError for a level that is damaged. */
export function readCopied(text: string): Copied | undefined {
  if (!text.includes(LEVEL_FORMAT)) return undefined
  const { level } = parseLevel(text, 'The clipboard')
  return { level, origin: originSchema.safeParse('copiedFrom' in level && level.copiedFrom).data }
}

/** With the textures that were located by hand for its meshes. */
export function filesOf(part: Level): string[] {
  const named = referencesIn(part)
    .filter(isFileReference)
    .map(({ target }) => target)
  return [
    ...new Set([...named, ...(part.assets ?? []).flatMap(({ textures = {} }) => Object.values(textures))]),
  ]
}

export function withFilesMoved(part: Level, moved: Map<string, string>): Level {
  const pathOf = (path: string): string => moved.get(path) ?? path
  const level = mapReferences(part, (reference) =>
    isFileReference(reference) ? pathOf(reference.target) : reference.target,
  )
  const assets = level.assets?.map((asset) => {
    const located =
      asset.textures && Object.entries(asset.textures).map(([name, path]) => [name, pathOf(path)] as const)
    return withFields(asset, { textures: located && Object.fromEntries(located) })
  })
  return withFields(level, { assets })
}

/** Adds the declarations that the objects need, and the objects too unless they are already `pasted`. */
export function pasteInto(
  level: Level,
  part: Level,
  pasted = insert(level, { from: part, objects: part.objects, wires: part.wires ?? [] }),
): Insertion {
  return { ...pasted, level: withDeclarations(pasted.level, part, referencedMeshes(level)) }
}

function referencedMeshes({ objects }: Level): Set<string> {
  return new Set(objects.flatMap(({ shape }) => (shape?.type === 'mesh' ? shape.source : [])))
}

/**
 * Adds the entries of `source` that a level refers to and lacks, and those that they in turn refer to.
 * Meshes that are `settled` keep the import options that they have, even if those are the defaults.
 */
function withDeclarations(level: Level, source: Level, settled = new Set<string>()): Level {
  const references = referencesIn(level)
  let result = level
  for (const { list, kind, key } of DECLARATIONS) {
    const own: Record<string, unknown>[] = level[list] ?? []
    const offered: Record<string, unknown>[] = source[list] ?? []
    const wanted = new Set<unknown>(
      references.flatMap((reference) => (reference.kind === kind ? reference.target : [])),
    )
    for (const name of [...own.map((entry) => entry[key]), ...(kind === 'mesh' ? settled : [])])
      wanted.delete(name)
    const added = offered.filter((entry) => wanted.has(entry[key]))
    if (added.length > 0) result = withFields(result, { [list]: [...own, ...added] })
  }
  return result === level ? level : withDeclarations(result, source, settled)
}
