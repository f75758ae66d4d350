import { editedObjects } from '../patch.ts'
import type { Level } from '../schema/level.ts'
import { findObject, instancesOf, lineageOf } from '../structure.ts'
import { withOpeningsKept } from './keep-openings.ts'
import { withNestedSeparate } from './nested-prefabs.ts'
import { tidyTriple, updateObjects, withFields } from './objects.ts'
import type { Tell } from './tell.ts'

/**
 * Completes any edit, whether a tool or a typed number made it: instances take on a change of their source's
 * scale, doorways go with their walls, and prefabs inside prefabs get their own wires.
 */
export function withFollowers(before: Level, after: Level, tell: Tell): Level {
  return withOpeningsKept(before, withInstancesScaled(before, withNestedSeparate(before, after, tell)), tell)
}

function withInstancesScaled(before: Level, after: Level): Level {
  const ratios = new Map<string, number[]>()
  for (const { id, parent, scale = [1, 1, 1] } of editedObjects(before, after)) {
    const old = findObject(before, id)
    // Under another parent, a new scale only keeps it as large as it was.
    if (!old || old.parent !== parent) continue
    const ratio = scale.map((factor, axis) => factor / (old.scale?.[axis] ?? 1))
    if (ratio.some((factor) => factor !== 1)) ratios.set(id, ratio)
  }
  const named = new Set(ratios.keys())
  let level = after
  for (const [source, [x, y, z]] of ratios) {
    const followers = instancesOf(after, source).filter(
      (id) => findObject(before, id) && !lineageOf(after, id).some((above) => named.has(above.id)),
    )
    level = updateObjects(level, followers, (instance) => {
      const [a, b, c] = instance.scale ?? [1, 1, 1]
      const scale = tidyTriple([a * x, b * y, c * z], 6)
      return withFields(instance, { scale: scale.every((factor) => factor === 1) ? undefined : scale })
    })
    for (const id of followers) ratios.set(id, [x, y, z])
  }
  return level
}
