import { seeded } from '../../collision/testing/wander.ts'
import type { Role } from '../../level/schema/roles.ts'
import { emptyPlan, type Plan } from './random-puzzles.ts'

const ROOMS = 20
const COLUMNS = 5
const LOCKS = ['key', 'lever', 'key', 'pair', 'lever', 'key', 'key', 'lever', 'pair', 'key', 'lever', 'key']

/** A sound puzzle of 20 rooms that branch, with 12 doors, 20 items and 8 switches, each of which can shut its door again. */
export function mansion(seed: number): Plan {
  const random = seeded(seed)
  const plan = emptyPlan(COLUMNS, ROOMS)
  const place = (role: Role, before: number) => {
    const id = `${role.type}-${plan.things.length}`
    plan.things.push({ id, role, room: Math.floor(random(0, before)) })
    return id
  }
  let doors = 0
  for (let room = 1; room < ROOMS; room++) {
    const parent = room < COLUMNS || (room % COLUMNS > 0 && random() < 0.5) ? room - 1 : room - COLUMNS
    if (doors >= (room * LOCKS.length) / (ROOMS - 1)) {
      plan.passages.push({ rooms: [parent, room] })
      continue
    }
    const lock = LOCKS[doors++]
    const [id, needs] = [`door-${doors}`, `key-${doors}`]
    if (lock === 'key') place({ type: 'item', item: needs }, room)
    const levers = Array.from({ length: lock === 'key' ? 0 : lock === 'pair' ? 2 : 1 }, () =>
      place({ type: 'switch' }, room),
    )
    for (const from of levers) {
      const allOf = levers
        .filter((other) => other !== from)
        .map((object) => ({ type: 'is-on' as const, object }))
      plan.wires.push(
        { from, when: 'on', allOf, do: [{ type: 'open', object: id }] },
        { from, when: 'off', do: [{ type: 'close', object: id }] },
      )
    }
    plan.passages.push({
      rooms: [parent, room],
      door: {
        id,
        role: lock === 'key' ? { type: 'door', needs, consumes: true } : { type: 'door', byHand: false },
      },
    })
  }
  for (let n = 0; n < 14; n++) place({ type: 'item', item: `relic-${n}` }, ROOMS)
  return plan
}

/** The same rooms, with every door open and nothing to use. */
export function thrownOpen(plan: Plan): Plan {
  const passages = plan.passages.map(({ rooms, door }) => ({
    rooms,
    door: door && { ...door, role: { type: 'door' as const, open: true } },
  }))
  return { ...plan, passages, things: [], wires: [] }
}
