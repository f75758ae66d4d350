import { traitsOf } from '../../play/roles/roles.ts'
import type { Level } from '../../level/schema/level.ts'
import type { Wire } from '../../level/schema/logic.ts'
import { findObject } from '../../level/structure.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

export const idleWires: Rule = function* ({ level }) {
  for (const [index, wire] of (level.wires ?? []).entries()) {
    const fault = faultOf(level, wire)
    if (!fault) continue
    yield warning({
      kind: 'idle-wire',
      message: `${wire.from === undefined ? 'A wire' : `A wire from "${wire.from}"`} ${fault}.`,
      ...placedAt(level, wire.from),
      fixes: [{ type: 'remove-wire', label: 'Remove the wire', index }],
    })
  }
}

function faultOf(level: Level, { from, when, do: actions = [] }: Wire): string | undefined {
  if (actions.length === 0) return 'does nothing'
  if (when === 'start' || when === 'combine') return undefined
  if (from === undefined) return `waits for "${when}", but starts at no object`
  const source = findObject(level, from)
  if (!source || source.instanceOf !== undefined) return undefined
  const { body, events } = traitsOf(source.role)
  // Any solid or loose thing can be used, a plate is entered, and a lamp is turned on and off.
  const happens =
    when in events ||
    (when === 'use' && (body === 'solid' || body === 'loose')) ||
    (source.role?.type === 'plate' && (when === 'enter' || when === 'leave')) ||
    ((when === 'on' || when === 'off') &&
      (source.light ?? source.sound ?? (source.role?.type === 'code-lock' || undefined)) !== undefined)
  return happens
    ? undefined
    : `waits for "${when}", which never happens to ${source.role ? `a ${source.role.type}` : 'an object with no role'}`
}
