import type { Level } from '../schema/level.ts'
import type { Wire } from '../schema/logic.ts'
import { findObject, withDescendants } from '../structure.ts'
import { unpackAll } from './copy.ts'
import { withFields } from './objects.ts'

/**
 * Removes objects, their descendants, the wires that start at them and the actions done to them.
 * Instances of them are unpacked first, so that nothing else vanishes. Any other reference is
 * left for a rule to report, since only the designer knows what it should become.
 */
export function removeObjects(level: Level, ids: readonly string[]): Level {
  const whole = unpackAll(level, (current) => {
    const doomed = withDescendants(current, ids)
    return current.objects.find(
      ({ id, instanceOf }) => !doomed.has(id) && doomed.has(findObject(current, instanceOf)?.id ?? ''),
    )
  })
  const gone = withDescendants(whole, ids)
  const wires = whole.wires?.flatMap((wire) => withoutObjects(wire, gone))
  const unchanged =
    wires?.length === whole.wires?.length && wires?.every((wire, index) => wire === whole.wires?.[index])
  return withFields(whole, {
    objects: whole.objects.filter(({ id }) => !gone.has(id)),
    wires: unchanged ? whole.wires : wires,
  })
}

function withoutObjects(wire: Wire, gone: Set<string>): Wire[] {
  if (wire.from !== undefined && gone.has(wire.from)) return []
  const actions = wire.do?.filter((action) => !('object' in action && gone.has(action.object)))
  if (actions?.length === wire.do?.length) return [wire]
  return actions?.length ? [{ ...wire, do: actions }] : []
}
