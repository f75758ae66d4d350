import { toTriple } from '../../geometry/vec3.ts'
import type { AssetInfo } from '../../level/asset.ts'
import type { LevelDocument } from '../../level/patch.ts'
import { worldTransformOf } from '../../level/placement.ts'
import { mapReferences, referencesIn, type Reference } from '../../level/references.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { listNode } from '../../level/schema/tree.ts'
import { findObject } from '../../level/structure.ts'
import type { Finding } from '../report.ts'

/** What the rules cannot tell from the document. Files are named by their path in the project. */
export interface Facts {
  missing: ReadonlySet<string>
  assets: ReadonlyMap<string, AssetInfo>
  /** In a game, the documents of all its levels. What one gives, another may need. */
  game?: readonly LevelDocument[]
}

/** It runs on every edit. It yields lazily, since only its first few findings are wanted. */
export type Rule = (document: LevelDocument, facts: Facts) => Iterable<Finding>

export function placedAt(level: Level, id: string | undefined): Pick<Finding, 'position' | 'objects'> {
  return {
    position: toTriple(worldTransformOf(level, id).origin),
    objects: id !== undefined && findObject(level, id) ? [id] : [],
  }
}

/** Objects are never changed in place, so what is worked out from one holds until it is edited. */
export function perObject<T>(workOut: (object: LevelObject) => T): (object: LevelObject) => T {
  const known = new WeakMap<LevelObject, { value: T }>()
  return (object) => {
    let entry = known.get(object)
    if (!entry) known.set(object, (entry = { value: workOut(object) }))
    return entry.value
  }
}

/** A reference, with the object that makes it or whose wire does. */
export interface Mention extends Reference {
  object: string | undefined
  /** Such as `"gate"` or `A wire from "lever"`. */
  by: string
}

const mentionsBy = perObject((object) => {
  const found: Mention[] = []
  const note = (reference: Reference): string => {
    found.push({ ...reference, object: object.id, by: `"${object.id}"` })
    return reference.target
  }
  mapReferences(object, note, listNode('objects'))
  return found
})

const mentions = new WeakMap<Level, Mention[]>()

export function mentionsIn(level: Level): Mention[] {
  let all = mentions.get(level)
  if (all) return all
  all = referencesIn({ ...level, objects: [] }).map((reference) => {
    const [list, index] = reference.path
    const from = list === 'wires' ? level.wires?.[Number(index)].from : undefined
    const dialogue = list === 'dialogues' ? level.dialogues?.[Number(index)].id : undefined
    const wire = from === undefined ? 'A wire' : `A wire from "${from}"`
    const by =
      list === 'wires'
        ? wire
        : dialogue
          ? `The dialogue "${dialogue}"`
          : list === 'recipes'
            ? 'A recipe'
            : 'The level'
    return { ...reference, object: from, by }
  })
  for (const object of level.objects) for (const mention of mentionsBy(object)) all.push(mention)
  mentions.set(level, all)
  return all
}
