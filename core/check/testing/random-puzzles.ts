import { seeded, type Random } from '../../collision/testing/wander.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { Level } from '../../level/schema/level.ts'
import type { Condition, Wire, WireAction } from '../../level/schema/logic.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { Role } from '../../level/schema/roles.ts'
import { box } from '../../play/testing/levels.ts'
import type { Chart, Landmark } from './random-play.ts'
import { block, displaced, gapAcross, goalAt, levelOf, spawnAt, thingAt, type Span } from './sites.ts'

export interface Passage {
  rooms: [number, number]
  door?: { id: string; role: Role & { type: 'door' } }
}

/** A puzzle as rooms and what joins them, with no geometry. Rooms are on a grid, row by row. */
export interface Plan {
  columns: number
  /** Of each room's floor. A passage between two heights is a drop, and has no door. */
  heights: number[]
  passages: Passage[]
  things: { id: string; room: number; role: Role }[]
  wires: Wire[]
  /** These are written as a script. */
  scripted: Wire[]
  recipes: NonNullable<Level['recipes']>
  goal: number
  /** Objects that have their own places. */
  fittings: { room: number; object: LevelObject }[]
  /** Rooms with a hole in the floor. */
  holes?: number[]
  jumpHeight?: number
}

const SIDE = 7
const DOORWAY = 1.4

export function emptyPlan(columns: number, rooms: number): Plan {
  const heights = Array.from({ length: rooms }, () => 0)
  return {
    columns,
    heights,
    passages: [],
    things: [],
    wires: [],
    scripted: [],
    recipes: [],
    fittings: [],
    goal: rooms - 1,
  }
}

/** From the middle of a room's floor. */
export function pointIn({ columns, heights }: Plan, room: number, x = 0, y = 0, z = 0): Triple {
  return [(room % columns) * SIDE + x, heights[room] + y, Math.floor(room / columns) * SIDE + z]
}

/** A box on this room's floor, with its middle `back` from the doorway to the other. `size` is across, up and along. */
export function besideDoorway(
  plan: Plan,
  room: number,
  other: number,
  back: number,
  size: Triple = [0, 0, 0],
) {
  const [from, to] = [pointIn(plan, room), pointIn(plan, other)]
  const [x, , z] = [0, 1, 2].map((axis) => Math.sign(to[axis] - from[axis]) * (SIDE / 2 - back))
  return { at: pointIn(plan, room, x, size[1] / 2, z), size: x === 0 ? size : (size.toReversed() as Triple) }
}

export function randomPlan(seed: number): Plan {
  const random = seeded(seed)
  const chance = (share: number) => random() < share
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  const columns = pick([2, 3])
  const count = pick([3, 4, 5, 6])
  const plan = emptyPlan(columns, count)
  const items = ['red', 'green', 'blue']
  const place = (role: Role, room: number) => {
    const id = `${role.type}-${plan.things.length}`
    plan.things.push({ id, room, role })
    return id
  }
  const give = (item: string, room: number) => {
    if (chance(0.85)) return void place({ type: 'item', item }, room)
    const [one, other] = [`${item}-head`, `${item}-shaft`]
    place({ type: 'item', item: one }, room)
    place({ type: 'item', item: other }, Math.floor(random(0, room + 1)))
    plan.recipes.push({ combine: one, with: other, makes: item })
  }
  const wire = (one: Wire) => (chance(0.25) ? plan.scripted : plan.wires).push(one)
  const levers = () => plan.things.filter(({ role }) => role.type === 'switch')
  const condition = (): Condition =>
    levers().length > 0 && chance(0.5)
      ? { type: chance(0.8) ? 'is-on' : 'is-off', object: pick(levers()).id }
      : chance(0.25)
        ? { type: 'variable', variable: 'power', value: true }
        : { type: chance(0.8) ? 'has' : 'lacks', item: pick(items) }

  function lock(id: string, before: number): Role & { type: 'door' } {
    const room = Math.floor(random(0, chance(0.9) ? before : count))
    const item = pick(items)
    const [open, close]: WireAction[] = [
      { type: 'open', object: id },
      { type: 'close', object: id },
    ]
    const sort = random()
    if (sort < 0.45) {
      if (chance(0.9)) give(item, room)
      return {
        type: 'door',
        needs: item,
        consumes: chance(0.6),
        duration: 0.2,
        motion: pick(['slide-up', 'slide-down', 'hinge-left'] as const),
      }
    }
    if (sort < 0.75) {
      const allOf = chance(0.3) ? [condition()] : []
      const from = place({ type: 'switch', once: chance(0.25) }, room)
      wire({
        from,
        when: 'on',
        allOf,
        do: [open, ...(chance(0.3) ? [{ type: 'set', variable: 'power', value: true } as const] : [])],
      })
      if (chance(0.6)) wire({ from, when: 'off', do: [close] })
    } else if (sort < 0.9) {
      give(item, Math.floor(random(0, before)))
      const from = place(
        chance(0.5)
          ? { type: 'socket', takes: item, givesBack: chance(0.7) }
          : { type: 'plate', takes: item, byPlayer: false },
        room,
      )
      wire({ from, when: 'on', do: [open] })
      wire({ from, when: 'off', do: [close] })
    } else {
      const clue = place({ type: 'note' }, Math.floor(random(0, before)))
      wire({ from: place({ type: 'code-lock', code: '42', clue }, room), when: 'on', do: [open] })
    }
    // It shuts too fast to be run under, since the search of rooms knows no races.
    return { type: 'door', byHand: false, duration: 0.2 }
  }

  for (let room = 1; room < count; room++) {
    const earlier = [room % columns > 0 ? room - 1 : -1, room - columns].filter((other) => other >= 0)
    const parent = pick(earlier)
    plan.heights[room] = plan.heights[parent] - (chance(0.2) ? 1 : 0)
    for (const other of earlier.filter((one) => one === parent || chance(0.4))) {
      const id = `door-${plan.passages.length}`
      const hasDoor = plan.heights[other] === plan.heights[room] && chance(0.8)
      plan.passages.push({ rooms: [other, room], door: hasDoor ? { id, role: lock(id, room) } : undefined })
    }
  }
  const doors = plan.passages.flatMap(({ door }) => door?.id ?? [])
  const anywhere = () => Math.floor(random(0, count))
  if (doors.length > 0 && chance(0.25))
    wire({
      from: place({ type: 'trigger', once: chance(0.7) }, anywhere()),
      when: 'enter',
      do: [{ type: 'close', object: pick(doors) }],
    })
  if (doors.length > 0 && chance(0.25))
    wire({
      from: place({ type: 'switch' }, anywhere()),
      when: 'use',
      do: [{ type: 'toggle', object: pick(doors) }],
    })
  if (chance(0.4)) give(pick(items), anywhere())
  return plan
}

/** Things are in the middle of their rooms, out of reach from any other. */
export function build(plan: Plan, random?: Random, jumpHeight = plan.jumpHeight ?? 0) {
  const { columns, heights } = plan
  const middle = (room: number) => [(room % columns) * SIDE, Math.floor(room / columns) * SIDE]
  const around = (at: number, width: number): Span => [at - width / 2, at + width / 2]
  const tall: Span = [Math.min(...heights) - 1, Math.max(...heights) + 5]
  const objects: LevelObject[] = []

  heights.forEach((y, room) => {
    const [x, z] = middle(room)
    const [alongX, alongZ] = [around(x, SIDE), around(z, SIDE)]
    const floor: [Span, Span][] = plan.holes?.includes(room)
      ? [
          [[alongX[0], x + 2.4], alongZ],
          [
            [x + 2.4, alongX[1]],
            [z - 2.4, alongZ[1]],
          ],
        ]
      : [[alongX, alongZ]]
    for (const [spanX, spanZ] of floor) objects.push(block(spanX, [tall[0], y], spanZ))
    for (const [dx, dz] of [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ]) {
      const column = (room % columns) + dx
      const next = room + dx + dz * columns
      const hasNext = column >= 0 && column < columns && next >= 0 && next < heights.length
      if (hasNext && next < room) continue
      const passage = plan.passages.find(({ rooms }) => hasNext && rooms[0] === room && rooms[1] === next)
      const [line, along] = dx === 0 ? [z + (dz * SIDE) / 2, x] : [x + (dx * SIDE) / 2, z]
      const spans: Span[] = passage
        ? [
            [along - SIDE / 2, along - DOORWAY / 2],
            [along + DOORWAY / 2, along + SIDE / 2],
          ]
        : [around(along, SIDE)]
      for (const span of spans)
        objects.push(dx === 0 ? block(span, tall, around(line, 0.2)) : block(around(line, 0.2), tall, span))
      if (!passage?.door) continue
      const position: [number, number, number] = dx === 0 ? [along, y + 1.25, line] : [line, y + 1.25, along]
      objects.push(
        box(passage.door.id, position, [DOORWAY, 2.5, 0.1], passage.door.role, {
          rotation: [0, dx === 0 ? 0 : 90, 0],
        }),
      )
    }
  })
  plan.things.forEach(({ id, room, role }, n) => {
    const [x, z] = middle(room)
    const y = heights[room]
    if (role.type === 'trigger') objects.push(box(id, [x - 2.2, y + 1, z - 2.2], [0.8, 2, 0.8], role))
    else
      objects.push(
        thingAt(
          id,
          x + ((n % 3) - 1) * 0.25,
          y + 1 + (Math.floor(n / 3) % 5) * 0.25,
          z + ((n % 3) - 1) * 0.25,
          role,
        ),
      )
  })
  const [x, z] = middle(plan.goal)
  objects.push(spawnAt(2, 0, -2), goalAt(x + 2.6, heights[plan.goal], z + 2.6))
  objects.push(...plan.fittings.map(({ object }) => object))

  const items = ['red', 'green', 'blue'].map((id) => ({ id }))
  const level = levelOf(objects, {
    wires: plan.wires,
    recipes: plan.recipes,
    items,
    variables: [{ id: 'power', value: false }],
    player: { jumpHeight },
  })
  const scripts: Record<string, string> =
    plan.scripted.length > 0 ? { 'rules.ts': plan.scripted.map(scriptOf).join('\n') } : {}
  const { level: placed, move } = random
    ? displaced(level, random)
    : { level, move: (point: Triple) => point }
  return { level: placed, scripts, chart: chartOf(plan, objects, move) }
}

/** For random play: the things, the corners of the rooms, and both sides of each doorway. */
function chartOf(plan: Plan, objects: LevelObject[], move: (point: Triple) => Triple): Chart {
  const landmarks: Landmark[] = []
  const mark = (room: number, at: Triple, object?: string) =>
    landmarks.push({ room, at: move(at), object, next: [] }) - 1
  const middles = plan.heights.map((_, room) => move(pointIn(plan, room)))
  const roomAt = (position: Triple) => {
    const gaps = middles.map((middle) => gapAcross(middle, position))
    return gaps.indexOf(Math.min(...gaps))
  }
  const lifts = plan.fittings.filter(({ object }) => object.role?.type === 'lift')
  plan.heights.forEach((_, room) => mark(room, pointIn(plan, room, 2.9, 0, -2.9)))
  for (const { id, role, position } of objects) {
    if (!role || !position || ['door', 'spawn'].includes(role.type)) continue
    const isWalkedOn =
      ['goal', 'trigger', 'lift'].includes(role.type) || (role.type === 'plate' && !role.takes)
    landmarks[mark(roomAt(move(position)), position, isWalkedOn ? undefined : id)].isThing = true
  }
  for (const { rooms, door } of plan.passages) {
    const [one, other] = rooms.map((room, side) => {
      const { at } = besideDoorway(plan, room, rooms[1 - side], 0.8)
      const lift = lifts.find(({ object }) => gapAcross(object.position!, at) < 0.5)
      return mark(room, at, lift?.object.id ?? (door?.role.byHand === false ? undefined : door?.id))
    })
    landmarks[one].next.push(other)
    landmarks[other].next.push(one)
  }
  for (const one of landmarks)
    one.next.push(...landmarks.flatMap(({ room }, n) => (room === one.room ? n : [])))
  return { landmarks, roomAt }
}

function scriptOf({ from, when, allOf = [], do: actions = [] }: Wire): string {
  const tests = allOf.map((one) => {
    if (one.type === 'variable') return `variables.${one.variable}`
    return 'item' in one
      ? `${one.type === 'has' ? '' : '!'}game.has('${one.item}')`
      : `${one.type === 'is-on' ? '' : '!'}game.isOn('${one.object}')`
  })
  const calls = actions.map((one) =>
    'object' in one ? `game.${one.type}('${one.object}')` : 'variables.power = true',
  )
  const event = when === 'on' ? 'turnOn' : when === 'off' ? 'turnOff' : when
  return `on.${event}('${from}', () => { if (${['true', ...tests].join(' && ')}) { ${calls.join('; ')} } })`
}
