import { seeded } from '../../collision/testing/wander.ts'
import { box } from '../../play/testing/levels.ts'
import { emptyPlan, pointIn, type Plan } from './random-puzzles.ts'

// Lock-and-key dungeons as graphs of rooms, with a search of their own that shares nothing with the game or the checker.

const [COLUMNS, ROOMS] = [10, 60]
const [KEYS, RELICS, LEVERS, DROPS] = [10, 3, 3, 3]
const DROP = 2

/** A key is used up. A relic is kept. A lever holds its door open for as long as it is on. */
type Lock = { type: 'key' | 'relic' | 'lever'; number: number }

export interface Dungeon {
  heights: number[]
  /** Between two heights, it leads only down. */
  ways: { rooms: [number, number]; lock?: Lock }[]
  teleporters: { from: number; to: number }[]
  /** The room of each. */
  keys: number[]
  relics: number[]
  levers: number[]
  goal: number
}

/** Even seeds are sound. Odd ones are spoilt in a way that often makes a dead end: only `solveDungeon` knows. */
export function randomDungeon(seed: number): Dungeon {
  const random = seeded(seed + 13_000)
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  const all = Array.from({ length: ROOMS }, (_, room) => room)
  const besides = (room: number) =>
    all.filter(
      (other) =>
        Math.abs(other - room) === COLUMNS ||
        (Math.abs(other - room) === 1 && Math.floor(other / COLUMNS) === Math.floor(room / COLUMNS)),
    )

  // A maze, in the order in which it grew.
  const parents = new Map([[0, 0]])
  while (parents.size < ROOMS) {
    const growing = [...parents.keys()].filter((room) => besides(room).some((other) => !parents.has(other)))
    const from = random() < 0.6 ? growing.at(-1)! : pick(growing)
    parents.set(pick(besides(from).filter((other) => !parents.has(other))), from)
  }
  const order = [...parents.keys()]
  const spoil =
    seed % 2 === 0 ? '' : pick(['key', 'tenth door', 'tenth door', 'way back', 'teleporter', 'lever'])
  const counts = { key: spoil === 'tenth door' ? KEYS : KEYS - 1, relic: RELICS, lever: LEVERS, drop: DROPS }
  const barriers = new Map<number, Lock | { type: 'drop' }>()
  for (const [type, count] of Object.entries(counts))
    for (let number = 0; number < count; number++)
      barriers.set(pick(order.slice(3).filter((room) => !barriers.has(room))), { type, number } as Lock)

  // A wing is the rooms behind one barrier and before any other.
  const dungeon: Dungeon = {
    heights: [0],
    ways: [],
    teleporters: [],
    keys: [],
    relics: [],
    levers: [],
    goal: 0,
  }
  const [wings, depths] = [[0], [0]]
  const inWing = (wing: number) => all.filter((room) => wings[room] === wing)
  for (const room of order.slice(1)) {
    const [parent, barrier] = [parents.get(room)!, barriers.get(room)]
    wings[room] = barrier ? room : wings[parent]
    depths[room] = depths[parent] + (barrier ? 1.01 : 0.01)
    dungeon.heights[room] = dungeon.heights[parent] - (barrier?.type === 'drop' ? DROP : 0)
    dungeon.ways.push({ rooms: [parent, room], lock: barrier?.type === 'drop' ? undefined : barrier })
  }
  dungeon.goal = depths.indexOf(Math.max(...depths))
  const hasPad = (room: number) => dungeon.teleporters.some(({ from }) => from === room)
  dungeon.keys.push(pick(inWing(0)))
  for (const [room, barrier] of barriers) {
    const earlier = order.slice(0, order.indexOf(room)).filter((one) => depths[one] < depths[room] - 0.5)
    if (barrier.type === 'drop') dungeon.teleporters.push({ from: pick(inWing(room)), to: 0 })
    // A key behind each locked door leaves one in hand, whichever is opened.
    else if (barrier.type === 'key') dungeon.keys.push(pick(inWing(room)))
    else dungeon[barrier.type === 'relic' ? 'relics' : 'levers'][barrier.number] = pick(earlier)
  }
  if (spoil === 'tenth door') dungeon.keys.splice(1 + Math.floor(random(0, KEYS)), 1)
  for (let n = 0; n < 2; n++) {
    const one = pick(all.filter((room) => room !== 0 && !hasPad(room)))
    const other = pick(inWing(wings[one]).filter((room) => room !== one && room !== 0 && !hasPad(room)))
    if (other !== undefined) dungeon.teleporters.push({ from: one, to: other }, { from: other, to: one })
  }
  for (const room of all)
    for (const other of besides(room))
      if (
        other > room &&
        wings[other] === wings[room] &&
        parents.get(other) !== room &&
        parents.get(room) !== other &&
        random() < 0.3
      )
        dungeon.ways.push({ rooms: [room, other] })

  if (spoil === 'key') dungeon.keys[Math.floor(random(0, KEYS))] = pick(all)
  if (spoil === 'way back') dungeon.teleporters.splice(Math.floor(random(0, DROPS)), 1)
  if (spoil === 'teleporter')
    dungeon.teleporters.push({ from: pick(all.filter((room) => room > 0 && !hasPad(room))), to: pick(all) })
  if (spoil === 'lever') dungeon.levers[0] = pick(all)
  return dungeon
}

/** Rooms that are always open to each other count as the first of them. */
function joined({ heights, ways }: Dungeon): number[] {
  const first = heights.map((_, room) => room)
  for (const { rooms, lock } of ways) {
    if (lock || heights[rooms[0]] !== heights[rooms[1]]) continue
    const [kept, gone] = rooms.map((room) => first[room]).sort((a, b) => a - b)
    first.forEach((one, room) => one === gone && (first[room] = kept))
  }
  return first
}

/** Tries everything in every order. A state is a room and a bit for each key, locked door, relic and lever. */
export function solveDungeon(dungeon: Dungeon) {
  const { heights, ways, teleporters, keys, relics, levers, goal } = dungeon
  const [TAKEN, UNLOCKED, HELD, ON] = [0, KEYS, 2 * KEYS, 2 * KEYS + RELICS]
  const has = (bits: number, at: number) => ((bits >> at) & 1) === 1
  const count = (bits: number, from: number) =>
    keys.reduce((sum, _, n) => sum + ((bits >> (from + n)) & 1), 0)
  const first = joined(dungeon)
  const exits = first.map((_, room) =>
    ways.flatMap(({ rooms, lock }) => {
      const side = rooms.findIndex((one) => first[one] === room)
      return side < 0 || first[rooms[0]] === first[rooms[1]] ? [] : { other: rooms[1 - side], lock }
    }),
  )
  const numbers = new Map([[0, 0]])
  const sources: number[][] = [[]]
  const winning = new Set<number>()
  for (const [state, number] of numbers) {
    const [room, bits] = [state % ROOMS, Math.floor(state / ROOMS)]
    const reach = (to: number, next = bits) => {
      const key = next * ROOMS + first[to]
      if (!numbers.has(key)) numbers.set(key, sources.push([]) - 1)
      if (key !== state) sources[numbers.get(key)!].push(number)
    }
    if (room === first[goal]) winning.add(number)
    for (const { other, lock } of exits[room]) {
      const at = lock && { key: UNLOCKED, relic: HELD, lever: ON }[lock.type] + lock.number
      if (at === undefined ? heights[other] <= heights[room] : has(bits, at)) reach(other)
      else if (lock?.type === 'key' && count(bits, TAKEN) > count(bits, UNLOCKED))
        reach(room, bits | (1 << at!))
    }
    for (const { from, to } of teleporters) if (first[from] === room) reach(to)
    keys.forEach((where, n) => first[where] === room && reach(room, bits | (1 << (TAKEN + n))))
    relics.forEach((where, n) => first[where] === room && reach(room, bits | (1 << (HELD + n))))
    levers.forEach((where, n) => first[where] === room && reach(room, bits ^ (1 << (ON + n))))
  }
  for (const number of winning) for (const source of sources[number]) winning.add(source)
  const truth = winning.size === 0 ? 'unwinnable' : winning.size < numbers.size ? 'losable' : 'sound'
  return { truth, states: numbers.size }
}

export function planOf({ heights, ways, teleporters, keys, relics, levers, goal }: Dungeon): Plan {
  const plan: Plan = { ...emptyPlan(COLUMNS, ROOMS), heights, goal }
  for (const { rooms, lock } of ways) {
    const id = `${lock?.type}-door-${lock?.number}`
    const role = {
      key: { needs: 'key', consumes: true },
      relic: { needs: `relic-${lock?.number}` },
      // It shuts too fast to be run under, since the search of rooms knows no races.
      lever: { byHand: false, duration: 0.2 },
    }[lock?.type ?? 'key']
    plan.passages.push({
      rooms: [Math.min(...rooms), Math.max(...rooms)],
      door: lock && { id, role: { type: 'door', ...role } },
    })
  }
  keys.forEach((room, n) => plan.things.push({ id: `key-${n}`, room, role: { type: 'item', item: 'key' } }))
  relics.forEach((room, n) =>
    plan.things.push({ id: `relic-${n}`, room, role: { type: 'item', item: `relic-${n}` } }),
  )
  levers.forEach((room, n) => {
    const [from, object] = [`lever-${n}`, `lever-door-${n}`]
    plan.things.push({ id: from, room, role: { type: 'switch' } })
    plan.wires.push(
      { from, when: 'on', do: [{ type: 'open', object }] },
      { from, when: 'off', do: [{ type: 'close', object }] },
    )
  })
  teleporters.forEach(({ from, to }, n) => {
    const pad = box(`pad-${n}`, pointIn(plan, from, -2.4, 1, -2.4), [0.8, 2, 0.8], {
      type: 'teleporter',
      to: `landing-${n}`,
    })
    plan.fittings.push(
      { room: from, object: pad },
      { room: to, object: { id: `landing-${n}`, position: pointIn(plan, to, -2, 0, 2) } },
    )
  })
  return plan
}
