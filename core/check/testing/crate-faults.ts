import type { Random } from '../../collision/testing/wander.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { Scene } from './faults.ts'
import { block, floorRound, goalAt, spawnAt, thingAt, wallsRound, type Span } from './sites.ts'

// Small levels with crates, whose verdict is known by construction. Each has one fault, or is its sound twin.

const ROOM: Span = [-4, 4]
const FLOOR: Span = [-0.3, 0]
const TALL: Span = [-3, 6]
const around = (middle: number, width: number): Span => [middle - width / 2, middle + width / 2]
const room = () => [...wallsRound(ROOM, ROOM, TALL), block(ROOM, FLOOR, ROOM)]

export const crateAt = (x: number, y: number, z: number, id = 'crate') =>
  block(around(x, 0.8), [y, y + 0.8], around(z, 0.8), { type: 'crate' }, id)

export const plateAt = (x: number, y: number, z: number, id = 'plate', byPlayer = true) =>
  block(around(x, 1.2), [y, y + 0.06], around(z, 1.2), { type: 'plate', byPlayer }, id)

export const holdsOpen = (from: string, object: string): NonNullable<Level['wires']> => [
  { from, when: 'on', do: [{ type: 'open', object }] },
  { from, when: 'off', do: [{ type: 'close', object }] },
]

/** A wall across the room, 2 m from its north end, with a gate in it. */
function gateway(floor: number, width: number, role: object = {}): LevelObject[] {
  const [gap, wall] = [around(0, width), around(-2, 0.3)]
  return [
    block([-4, gap[0]], TALL, wall),
    block([gap[1], 4], TALL, wall),
    block(gap, [floor + 2.4, 6], wall),
    block(gap, [floor, floor + 2.4], around(-2, 0.1), { type: 'door', byHand: false, ...role }, 'gate'),
  ]
}

/** A room with a north wall of this height, and things that may help a crate to get the player over it. */
function lowWall(height: number, things: LevelObject[]): Scene {
  const [west, east, , south] = wallsRound(ROOM, ROOM, TALL)
  const wall = block(ROOM, [-0.3, height], [-4.2, -4], undefined, 'low-wall')
  const objects = [spawnAt(-3, 0, 3), goalAt(3, 0, 3), west, east, south, wall, block(ROOM, FLOOR, ROOM)]
  return { objects: [...objects, ...things], jumpHeight: 0.9, kind: 'leak' }
}

export const CRATE_SCENES: Record<string, (random: Random, faulty: boolean) => Scene> = {
  'a crate and a low outer wall'(random, faulty) {
    return lowWall(faulty ? random(1.35, 1.65) : random(2.3, 3), [crateAt(random(-2, 2), 0, random(-1, 1))])
  },

  'a low wall with a kerb along it'(random, faulty) {
    const kerb = block(ROOM, [0, random(0.05, 0.15)], [-4, -4 + random(0.3, 0.6)])
    return lowWall(faulty ? random(1.45, 1.6) : random(2.3, 3), [kerb, crateAt(0, 0, 2)])
  },

  'a low wall with a gutter along it'(random, faulty) {
    const bank = block(ROOM, [0, 0.3], [-4 + random(0.9, 1.2), 0])
    return lowWall(faulty ? random(1.85, 1.9) : random(2.6, 3), [bank, crateAt(0, 0, 2)])
  },

  'a low wall at the end of a passage that a crate just fits'(random, faulty) {
    const way = around(random(-2, 2), random(0.92, 1.1))
    const sides = [block([-4, way[0]], TALL, [-4, -1]), block([way[1], 4], TALL, [-4, -1])]
    return lowWall(faulty ? random(1.35, 1.65) : random(2.3, 3), [...sides, crateAt(0, 0, 2)])
  },

  'a table for a crate, a jump from the wall'(random, faulty) {
    const side = random(1, 1.5)
    const table = block(around(random(-2, 2), side), [0, 0.8], [-3, -3 + side])
    return lowWall(faulty ? random(2.15, 2.3) : random(3.1, 3.5), [table, crateAt(0, 0, 2)])
  },

  'a post from which to climb a stack of two'(random, faulty) {
    const post = block(around(random(-2, 2), 0.4), [0, 0.85], around(-2.4, 0.4))
    const crates = [crateAt(0, 0, 2), crateAt(1.5, 0, 1, 'spare')]
    return lowWall(faulty ? random(2.2, 2.4) : random(3.1, 3.5), [post, ...crates])
  },

  'a hatch to hand a crate through'(random, faulty) {
    // The way round is by ladders, which nobody climbs with a crate.
    const [hatch, wall] = [around(random(-2, 0), 1.2), around(0, 0.2)]
    return lowWall(random(1.35, 1.65), [
      block([-4, hatch[0]], TALL, wall),
      block([hatch[1], 2.6], TALL, wall),
      block(hatch, [0, faulty ? 0.4 : 1.7], wall),
      block(hatch, [1.7, 6], wall),
      block([2.6, 4], [0, 3], wall),
      ...[0.3, -0.3].map((z) => block([3, 3.8], [0, 3.2], around(z, 0.4), { type: 'ladder' })),
      // It keeps a jump from the top of the ladders away from the low wall.
      block(ROOM, [2.4, 6], [-3, -1]),
      crateAt(0, 0, 2),
    ])
  },

  'a ledge too high for one crate'(random, faulty) {
    const height = faulty ? random(2.2, 3) : random(1.35, 1.65)
    const ledge = block(ROOM, [0, height], [-4, -2], undefined, 'ledge')
    const objects = [
      spawnAt(-3, 0, 3),
      goalAt(0, height, -3.55),
      ...room(),
      ledge,
      crateAt(random(-1, 3), 0, random(0, 3)),
    ]
    return { objects, jumpHeight: 0.9, kind: 'unwinnable' }
  },

  'a key too high for a crate'(random, faulty) {
    const key = thingAt('key', random(-2, 2), faulty ? random(5.7, 5.9) : random(4.85, 5.1), 1, {
      type: 'item',
      item: 'key',
    })
    const objects = [spawnAt(-3, 0, 3), goalAt(0, 0, -3.4), ...room(), key, crateAt(3, 0, 3)]
    return {
      objects: [...objects, ...gateway(0, 1.6, { byHand: true, needs: 'key' })],
      jumpHeight: 0.9,
      kind: 'unwinnable',
      more: { player: { jumpHeight: 0.9, reach: 2 } },
    }
  },

  'a drop that a crate can be left above'(random, faulty) {
    const objects = [
      ...room(),
      ...gateway(0, 1.6),
      block(ROOM, [0, 2.6], [1.5, 4], undefined, 'balcony'),
      spawnAt(-3, 2.6, 3),
      goalAt(0, 0, -3.4),
      plateAt(-2.8, 0, 0, 'plate', false),
      faulty ? crateAt(random(-1, 3), 2.6, 3) : crateAt(random(1, 3), 0, 0),
    ]
    return { objects, jumpHeight: 0, kind: 'softlock', more: { wires: holdsOpen('plate', 'gate') } }
  },

  'a lift that takes a crate up for good'(random, faulty) {
    const objects = [
      ...room(),
      ...gateway(0, 1.6),
      block(
        around(2.8, 2),
        [0, 0.1],
        around(2.8, 2),
        { type: 'lift', stops: [[0, 3.5, 0]], speed: 4, moves: 'when-told' },
        'lift',
      ),
      thingAt('button', -3.9, 1.2, 1.5, { type: 'switch', once: faulty }),
      spawnAt(-3, 0, 3),
      goalAt(0, 0, -3.4),
      plateAt(-2.8, 0, -0.5, 'plate', false),
      crateAt(random(-1, 0), 0, 1),
    ]

    const wires: Level['wires'] = [
      ...holdsOpen('plate', 'gate'),
      { from: 'button', when: 'on', do: [{ type: 'move', object: 'lift', stop: 1 }] },
      { from: 'button', when: 'off', do: [{ type: 'move', object: 'lift', stop: 0 }] },
    ]
    return { objects, jumpHeight: 0, kind: 'softlock', more: { wires } }
  },

  'a pit that a crate can be left in'(random, faulty) {
    const [x, z] = [around(random(1.8, 2.2), 3), around(1.5, 3)]
    const depth = faulty ? random(2.3, 2.8) : 0.3
    const objects = [
      ...wallsRound(ROOM, ROOM, TALL),
      ...floorRound(ROOM, ROOM, x, z, 3),
      block(x, [-3, -depth], z),
      block(around(2, 0.8), [-depth, 0.2], [0, 0.4], { type: 'ladder' }),
      ...gateway(0, 1.6),
      spawnAt(-3, 0, 3),
      goalAt(0, 0, -3.4),
      plateAt(-2.8, 0, -0.5, 'plate', false),
      crateAt(-1.5, 0, 2),
    ]
    return { objects, jumpHeight: 0, kind: 'softlock', more: { wires: holdsOpen('plate', 'gate') } }
  },

  'a pen too deep to fetch a crate from over its fence'(random, faulty) {
    const [pen, all]: Span[] = [
      [1.1, faulty ? random(4, 6) : 2.4],
      [-4, 7],
    ]
    const objects: LevelObject[] = [
      ...wallsRound(ROOM, all, TALL),
      block(ROOM, FLOOR, all),
      ...gateway(0, 1.6),
      block(ROOM, [0, random(0.5, 0.7)], [1, pen[0]], undefined, 'fence'),
      block(ROOM, TALL, [pen[1], all[1]]),
      block([3.5, 4], [0, 2], pen, { type: 'teleporter', to: 'outside' }, 'way-out'),
      { id: 'outside', position: [2, 0, -0.5] },
      spawnAt(-3, 0, 1.7),
      goalAt(0, 0, -3.4),
      plateAt(-2.8, 0, -0.8, 'plate', false),
      crateAt(random(-1, 1), 0, 1.7),
    ]
    return { objects, jumpHeight: 0, kind: 'softlock', more: { wires: holdsOpen('plate', 'gate') } }
  },

  'a gate that a second crate has to wedge'(random, faulty) {
    // The outer gate is open while the plate is free, and only a crate in its way keeps it so.

    const objects = [
      ...wallsRound(ROOM, [-6, 4], TALL),
      block(ROOM, FLOOR, [-6, 4]),
      ...gateway(0, 2.4, { open: true, motion: 'slide-left', duration: 0.3 }),
      block(ROOM, [0, 6], around(-4.1, 0.1), { type: 'door', byHand: false }, 'inner'),
      spawnAt(-3, 0, 3),
      goalAt(0, 0, -5.4),
      plateAt(random(-2.8, 2.8), 0, 3.2, 'plate', false),
      crateAt(-2.5, 0, 0.5),
      ...(faulty ? [] : [crateAt(2.5, 0, 0.5, 'spare')]),
    ]
    const wires: Level['wires'] = [
      ...holdsOpen('plate', 'inner'),
      { from: 'plate', when: 'on', do: [{ type: 'close', object: 'gate' }] },
      { from: 'plate', when: 'off', do: [{ type: 'open', object: 'gate' }] },
    ]
    return { objects, jumpHeight: 0, kind: 'unwinnable', more: { wires } }
  },
}
