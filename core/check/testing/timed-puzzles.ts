import { seeded, type Random } from '../../collision/testing/wander.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { WireAction } from '../../level/schema/logic.ts'
import type { Role } from '../../level/schema/roles.ts'
import { box } from '../../play/testing/levels.ts'
import { solveExhaustively } from './exhaustive.ts'
import { besideDoorway, emptyPlan, pointIn, randomPlan, type Passage, type Plan } from './random-puzzles.ts'

// Puzzles in which time matters. No search of rooms can judge them, so random play does.

type Door = Role & { type: 'door' }

const open = (object: string): WireAction => ({ type: 'open', object })
const close = (object: string): WireAction => ({ type: 'close', object })

/** Adds timed parts to a plan. Each stands clear of the doorways and of the middle of its room. */
function fitter(plan: Plan, random: Random) {
  const spots = plan.heights.map(() => [
    [2.2, -0.9],
    [-2.2, 2.2],
    [0.9, 2.2],
    [-1.2, -2.3],
    [-2.3, 1.1],
    [1.1, -1.2],
  ])
  const put = (room: number, at: Triple, size: Triple, role: Role) => {
    const id = `${role.type}-x${plan.fittings.length}`
    plan.fittings.push({ room, object: box(id, at, size, role) })
    return id
  }
  const spotIn = (room: number, height: number) => {
    const [[x, z] = [1.2, 1.2]] = spots[room].splice(
      Math.floor(random(0, Math.min(3, spots[room].length))),
      1,
    )
    return pointIn(plan, room, x, height, z)
  }
  return {
    plate: (room: number) => put(room, spotIn(room, 0.03), [0.8, 0.06, 0.8], { type: 'plate' }),
    button: (room: number, once = false) =>
      put(room, spotIn(room, 1.5), [0.2, 0.2, 0.2], { type: 'switch', once }),
    /** Right across the doorway, on this room's side. */
    tripwire(room: number, { rooms }: Passage, height: number) {
      const { at, size } = besideDoorway(plan, room, rooms[0] + rooms[1] - room, 0.6, [2, height, 1])
      return put(room, at, size, { type: 'trigger', once: true })
    },
    /** A pillar in the lower room's floor, which rises to the higher's. */
    lift({ rooms }: Passage, role: Partial<Role & { type: 'lift' }>) {
      const [low, high] = rooms.toSorted((a, b) => plan.heights[a] - plan.heights[b])
      const rise = plan.heights[high] - plan.heights[low]
      const { at, size } = besideDoorway(plan, low, high, 0.82, [1.4, 0.1, 1.4])
      const centre: Triple = [at[0], plan.heights[low] + 0.1 - (rise + 0.2) / 2, at[2]]
      return put(low, centre, [size[0], rise + 0.2, size[2]], {
        type: 'lift',
        stops: [[0, rise - 0.1, 0]],
        ...role,
      })
    },
  }
}

/** A random puzzle with plates, timers, one-shot triggers, slow doors and lifts. It may have any fault, or none. */
export function timedPlan(seed: number): Plan {
  const random = seeded(seed + 77_000)
  const chance = (share: number) => random() < share
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  // Mostly from a plan that is sound but for time, so that time decides.
  let plan = randomPlan(seed * 100)
  for (let n = 1; seed % 5 !== 0 && (plan.things.length > 5 || solveExhaustively(plan) !== 'sound'); n++)
    plan = randomPlan(seed * 100 + n)
  const fit = fitter(plan, random)
  const forced = pick(plan.passages)

  for (const passage of plan.passages) {
    const [near, far] = passage.rooms
    if (passage !== forced && chance(0.6)) continue
    if (plan.heights[near] !== plan.heights[far]) {
      const moves = pick(['when-used', 'when-used', 'always', 'when-told'] as const)
      const object = fit.lift(passage, { moves, speed: random(0.3, 1.5), pause: random(0.5, 3) })
      if (moves === 'when-told')
        plan.wires.push({ from: fit.button(far, chance(0.5)), when: 'use', do: [{ type: 'move', object }] })
      continue
    }
    if (
      passage.door &&
      plan.wires.concat(plan.scripted).some((wire) => JSON.stringify(wire).includes(`"${passage.door?.id}"`))
    ) {
      passage.door.role.duration = random(1.5, 8)
      continue
    }
    const id = passage.door?.id ?? `gate-${near}-${far}`
    const motion = pick(['slide-up', 'slide-up', 'slide-left', 'slide-down'] as const)
    const role: Door = { type: 'door', byHand: false, motion, duration: pick([0.3, 0.8, 2, 4, 9]) }
    const rooms = chance(0.5) ? [near, far] : [chance(0.8) ? near : Math.floor(random(0, far))]
    const sort = pick(['plate', 'plate', 'timer', 'timer', 'slam', 'slam', 'delay'])
    passage.door = { id, role }
    for (const room of sort === 'slam' ? [] : rooms) {
      const from = sort === 'plate' ? fit.plate(room) : fit.button(room, chance(0.15))
      const delay = Number(random(0.4, 6).toFixed(1))
      if (sort === 'plate')
        plan.wires.push({ from, when: 'on', do: [open(id)] }, { from, when: 'off', do: [close(id)] })
      if (sort === 'timer')
        plan.wires.push({ from, when: 'use', do: [open(id)] }, { from, when: 'use', delay, do: [close(id)] })
      if (sort === 'delay')
        plan.wires.push({ from, when: 'use', delay, do: [{ type: 'toggle', object: id }] })
    }
    if (sort !== 'slam') continue
    role.open = true
    const from = fit.tripwire(pick([near, far, far]), passage, pick([0.3, 2.5]))
    plan.wires.push({ from, when: 'enter', delay: pick([0, 0, 1]), do: [close(id)] })
    if (chance(0.5)) plan.wires.push({ from: fit.button(near), when: 'use', do: [open(id)] })
  }
  if (chance(0.12)) plan.holes = [Math.floor(random(1, plan.heights.length))]
  return { ...plan, jumpHeight: chance(0.3) ? 0.9 : 0 }
}

/**
 * A row of rooms with a timed barrier between each two. It is sound by construction: every race is won at an
 * easy walk and can be run again, and nothing behind a barrier is ever needed.
 */
export function soundTimedPlan(seed: number): Plan {
  const random = seeded(seed + 99_000)
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  const count = pick([2, 3, 4])
  const sorts = Array.from(
    { length: count - 1 },
    (_, n) => BARRIERS[n ? Math.floor(random(0, BARRIERS.length)) : seed % BARRIERS.length],
  )
  const plan = emptyPlan(count, count)
  sorts.forEach(
    (sort, near) => (plan.heights[near + 1] = plan.heights[near] + (sort.endsWith('lift') ? 2 : 0)),
  )
  const fit = fitter(plan, random)

  sorts.forEach((sort, near) => {
    const id = `gate-${near}`
    const role: Door = { type: 'door', byHand: false, motion: pick(['slide-up', 'slide-left'] as const) }
    const passage: Passage = {
      rooms: [near, near + 1],
      door: sort.endsWith('lift') ? undefined : { id, role },
    }
    plan.passages.push(passage)
    const timed = (from: string, allOf: string[] = []) => {
      const conditions = allOf.map((object) => ({ type: 'is-on' as const, object }))
      plan.wires.push(
        { from, when: 'use', allOf: conditions, do: [open(id)] },
        { from, when: 'use', allOf: conditions, delay: Math.round(random(4, 9)), do: [close(id)] },
      )
    }
    if (sort === 'plate') {
      role.duration = random(9, 14)
      const from = fit.plate(near)
      plan.wires.push({ from, when: 'on', do: [open(id)] }, { from, when: 'off', do: [close(id)] })
    } else if (sort === 'timer') timed(fit.button(near))
    else if (sort === 'two buttons') {
      const first = fit.button(near)
      plan.wires.push({ from: first, when: 'on', delay: Math.round(random(3, 6)), do: [close(first)] })
      timed(fit.button(near), [first])
    } else if (sort === 'delay') {
      role.duration = random(0.5, 6)
      plan.wires.push({ from: fit.button(near, true), when: 'use', delay: random(1, 10), do: [open(id)] })
    } else if (sort === 'slam') {
      // Whoever backs out as it closes can open it again.
      Object.assign(role, { open: true, duration: random(0.5, 5) })
      plan.wires.push(
        { from: fit.tripwire(near + 1, passage, 2.5), when: 'enter', do: [close(id)] },
        { from: fit.button(near), when: 'use', do: [open(id)] },
      )
    } else if (sort === 'endless lift')
      fit.lift(passage, { moves: 'always', speed: random(0.6, 2), pause: random(1.5, 3) })
    else {
      const object = fit.lift(passage, { moves: 'when-used', speed: random(0.6, 2) })
      plan.wires.push({ from: fit.button(near), when: 'use', do: [{ type: 'move', object, stop: 0 }] })
    }
  })
  return { ...plan, jumpHeight: pick([0, 0.9]) }
}

export const BARRIERS = ['plate', 'timer', 'two buttons', 'delay', 'slam', 'endless lift', 'called lift']
