import type { LevelDocument } from '../level/patch.ts'
import type { LevelObject } from '../level/schema/object.ts'
import { hashOf } from '../play/hash.ts'

/** Fields that only change what the player sees or hears. */
const LOOKS = new Set([
  'material',
  'hidden',
  'locked',
  'title',
  'text',
  'speaker',
  'description',
  'name',
  'objective',
  'lighting',
  'textures',
])

const objectKeys = new WeakMap<LevelObject, string>()

/** Changes only with an edit that could change what the search finds. It knows nothing of what is in the meshes' files. */
export function checkKey({ level, scripts }: LevelDocument): string {
  const { objects, dialogues, ...rest } = level
  // A choice's words are quoted in the steps of a finding.
  const choices = dialogues?.map((dialogue) => dialogue.choices?.map(({ text }) => text))
  const logic = JSON.stringify({ ...rest, dialogues, accepted: undefined, $schema: undefined }, withoutLooks)
  return hashOf(JSON.stringify([objects.map(keyOf).join(''), logic, choices, Object.entries(scripts).sort()]))
}

function keyOf(object: LevelObject): string {
  let key = objectKeys.get(object)
  if (key === undefined) {
    // Wires can turn a light or a sound on and off, so it matters whether there is one.
    const plain = { ...object, light: Boolean(object.light), sound: Boolean(object.sound) }
    objectKeys.set(object, (key = hashOf(JSON.stringify(plain, withoutLooks))))
  }
  return key
}

function withoutLooks(field: string, value: unknown): unknown {
  return LOOKS.has(field) ? undefined : value
}
