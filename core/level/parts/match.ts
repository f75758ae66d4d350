import { fromPose, transformVector, type Transform } from '../../geometry/transform.ts'
import { fromTriple, toTriple } from '../../geometry/vec3.ts'
import type { KnownPart, Split } from '../schema/split.ts'
import { isNear } from './split.ts'

/** Import numbers the parts that share a name, so that deleting one renames the rest. */
export const stemOf = ({ name }: KnownPart): string => name.replace(/ \d+$/, '')

const isUntouched = (a: KnownPart, b: KnownPart): boolean =>
  isNear(a.origin, b.origin) && isNear(a.size, b.size)

/** For each earlier part, what it has become. One that is gone has no entry. */
export function matchParts(before: KnownPart[], after: KnownPart[]): Map<KnownPart, KnownPart> {
  const matches = new Map<KnownPart, KnownPart>()
  const free = new Set(after)

  function pairUp(keyOf: (part: KnownPart) => string, fits: typeof isUntouched): void {
    const byKey = new Map<string, Set<KnownPart>>()
    for (const part of free)
      byKey.set(keyOf(part), (byKey.get(keyOf(part)) ?? new Set<KnownPart>()).add(part))
    for (const old of before.filter((part) => !matches.has(part))) {
      const candidates = byKey.get(keyOf(old)) ?? new Set()
      for (const part of candidates) {
        if (!fits(old, part)) continue
        matches.set(old, part)
        free.delete(part)
        candidates.delete(part)
        break
      }
    }
  }

  // The surest signs come first, and a name outranks a place: two keys may have been swapped.
  pairUp(({ name }) => name, isUntouched)
  pairUp(stemOf, isUntouched)
  pairUp(
    ({ name }) => name,
    () => true,
  )
  pairUp(() => '', isUntouched)
  return matches
}

/**
 * The scale and turn that a new unit or up axis has given the whole file, if it has. A file that only declares
 * another unit, with its numbers changed to suit, has not moved.
 */
export function rereadingOf(before: Split, after: Split): Transform | undefined {
  if (before.metresPerUnit === after.metresPerUnit && before.up === after.up) return undefined
  const factor = after.metresPerUnit / before.metresPerUnit
  const pitch = before.up === after.up ? 0 : after.up === 'z' ? -90 : 90
  const change = fromPose({ rotation: [pitch, 0, 0], scale: [factor, factor, factor] })
  const now = new Map(after.parts.map((part) => [part.name, part]))
  const gap = (a: number[], b: number[]): number =>
    a.reduce((sum, value, axis) => sum + Math.abs(Math.abs(value) - Math.abs(b[axis])), 0)

  let votes = 0
  for (const { name, origin, size } of before.parts) {
    const part = now.get(name)
    if (!part) continue
    const changed = [origin, size].flatMap((triple) => toTriple(transformVector(change, fromTriple(triple))))
    const found = [...part.origin, ...part.size]
    votes += Math.sign(gap([...origin, ...size], found) - gap(changed, found))
  }
  return votes > 0 ? change : undefined
}
