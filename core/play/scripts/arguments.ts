import { fromTriple, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import type { Logic, Thing } from '../baked.ts'
import { quoted, Refusal } from './refusal.ts'

const LONGEST_TEXT = 20_000
const FARTHEST = 1e7

export function asText(value: unknown, what: string, longest = LONGEST_TEXT): string {
  if (typeof value === 'string' && value.length <= longest) return value
  throw new Refusal(`${what} must be text of at most ${longest} characters, not ${quoted(value)}.`)
}

export function asNumber(value: unknown, what: string, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value
  throw new Refusal(`${what} must be a number from ${min} to ${max}, not ${quoted(value)}.`)
}

export function asVector(value: unknown, what: string): Vec3 {
  if (!Array.isArray(value) || value.length !== 3)
    throw new Refusal(`${what} must be [x, y, z], not ${quoted(value)}.`)
  return fromTriple(
    value.map((part) => asNumber(part, `Each part of ${what.toLowerCase()}`, -FARTHEST, FARTHEST)) as Triple,
  )
}

export function asThing(logic: Logic, id: unknown): Thing {
  const thing = logic.things.find((one) => one.id === id)
  if (thing) return thing
  const plain = typeof id === 'string' && logic.objectIds.includes(id)
  throw new Refusal(
    plain
      ? `${quoted(id)} is plain scenery. Give it a role, such as Prop, for scripts to use it.`
      : `There is no object ${quoted(id)}.`,
  )
}

export function asAnimated({ animations, objectIds }: Logic, id: unknown): string {
  const found = animations?.find(({ object }) => object === id)
  if (found) return found.object
  throw new Refusal(
    typeof id === 'string' && objectIds.includes(id)
      ? `${quoted(id)} has no animation. Add one in the inspector, for scripts to play its clips.`
      : `There is no object ${quoted(id)}.`,
  )
}

export function asListed(list: { id: string }[], id: unknown, what: string): string {
  const found = list.find((one) => one.id === id)
  if (!found) throw new Refusal(`There is no ${what} ${quoted(id)}. Add it to the level's ${what}s.`)
  return found.id
}
