import { centreOf } from '../../geometry/bounds.ts'
import type { RoleType } from '../../level/schema/roles.ts'
import { isPresent } from '../../play/arrangement.ts'
import { warning, type Finding } from '../report.ts'
import { MOST_ROWS, type Inquiry } from './inquiry.ts'

const TO_USE = new Map<RoleType | undefined, string>([
  ['item', 'item'],
  ['switch', 'switch'],
  ['note', 'note'],
  ['code-lock', 'code lock'],
  ['socket', 'socket'],
])

/** Goals, safe patches and things to use that the player never gets to. The search must have been complete. */
export function findUnreached({ logic, search, ways, walkthrough }: Inquiry): Finding[] {
  const entered = new Set(
    [search.start, ...ways.map(({ sequel }) => sequel)].flatMap((sequel) => sequel.entered),
  )
  const missedZones = logic.zones.flatMap(({ thing, patch }, zone) => {
    const { id, role, bounds } = logic.things[thing]
    const { point, fault } =
      patch === undefined ? { point: undefined, fault: undefined } : logic.patches[patch]
    if (entered.has(zone) || fault) return []
    if (point)
      return {
        id,
        position: point.position,
        message: `Nobody can stand in this part of the safe volume "${id}".`,
      }
    // With no goal in reach, the level has been called unwinnable already.
    if (role?.type !== 'goal' || !walkthrough) return []
    return { id, position: centreOf(bounds), message: `Nobody can reach the goal "${id}".` }
  })
  const missedThings = logic.things.flatMap((thing) => {
    const noun = TO_USE.get(thing.role?.type)
    const isDone = thing.role?.type === 'socket' && thing.role.filled && !thing.role.givesBack
    if (!noun || isDone || thing.handle === undefined || search.reached.has(thing)) return []
    const appears = search.situations.some(({ state }) => isPresent(logic, state.puzzle, thing))
    const message = appears
      ? `The player can never get within reach and sight of the ${noun} "${thing.id}".`
      : `The ${noun} "${thing.id}" never appears.`
    return { id: thing.id, position: centreOf(thing.bounds), message }
  })

  const all = [...missedZones, ...missedThings]
  const rows = all
    .slice(0, MOST_ROWS)
    .map(({ id, ...rest }) => warning({ kind: 'unreachable', objects: [id], ...rest }))
  const rest = all.slice(MOST_ROWS)
  if (rest.length === 0) return rows
  const message = `${rest.length} more things are out of reach.`
  return [
    ...rows,
    warning({ kind: 'unreachable', message, position: rest[0].position, objects: rest.map(({ id }) => id) }),
  ]
}
