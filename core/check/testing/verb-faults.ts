import type { Random } from '../../collision/testing/wander.ts'
import type { Wire } from '../../level/schema/logic.ts'
import { box } from '../../play/testing/levels.ts'
import type { Scene } from './faults.ts'
import { block, floorRound, goalAt, spawnAt, wallsRound, type Span } from './sites.ts'

// Small levels with vents, sprints, ladders, dials and lifts that fling, whose verdict is known by construction.

const ROOM: Span = [-4, 4]
const FLOOR: Span = [-0.3, 0]
const TALL: Span = [-3, 8]
const around = (middle: number, width: number): Span => [middle - width / 2, middle + width / 2]
const ends = () => [spawnAt(-3, 0, 3.4), goalAt(3, 0, 3.4)]
const floor = () => block(ROOM, FLOOR, ROOM)

/** The room with its north wall left to the scene. */
function threeWalls() {
  const [west, east, , south] = wallsRound(ROOM, ROOM, TALL)
  return [west, east, south]
}

/** A wall across the room with a hole in it. */
function holed(wall: Span, gap: Span, sill: number, top: number) {
  return [
    block([-4.2, gap[0]], TALL, wall),
    block([gap[1], 4.2], TALL, wall),
    block(gap, [-3, sill], wall),
    block(gap, [top, 8], wall),
  ]
}

export const VERB_SCENES: Record<string, (random: Random, faulty: boolean) => Scene> = {
  'a vent that leads outside'(random, faulty) {
    const [x, jumpHeight] = [random(-3, 3), random() < 0.3 ? 0 : 0.9]
    const sill = jumpHeight > 0 && random() < 0.5 ? random(0.4, 0.8) : 0
    const height = faulty ? random(1.08, 1.6) : random(0.5, 0.94)
    const wall = holed([-4 - random(0.1, 2), -4], around(x, random(0.7, 1.3)), sill, sill + height)
    const more = { player: { jumpHeight, crouchHeight: 1, sprintSpeed: random() < 0.5 ? 0 : 6.5 } }
    return { objects: [...ends(), ...threeWalls(), floor(), ...wall], jumpHeight, kind: 'leak', more }
  },
  'a vent too low for the way on'(random, faulty) {
    const height = faulty ? random(0.5, 0.94) : random(1.08, 1.6)
    const wall = holed(around(0, random(0.2, 3)), around(random(-3, 3), random(0.7, 1.3)), 0, height)
    const objects = [
      spawnAt(-3, 0, 3.4),
      goalAt(3, 0, -3.4),
      ...wallsRound(ROOM, ROOM, TALL),
      floor(),
      ...wall,
    ]
    return { objects, jumpHeight: 0.9, kind: 'unwinnable', more: { player: { crouchHeight: 1 } } }
  },
  'a chasm too wide for a sprint'(random, faulty) {
    // A jump is 0.6 s in the air, so 4.2 m at this speed. A jump at a walk clears under 3.5 m.
    const [hall, gap]: Span[] = [[-6, 6], around(0, faulty ? random(5.6, 7) : random(3.6, 4.2))]
    const objects = [
      ...[spawnAt(-3, 0, 5.4), goalAt(3, 0, -5.4), ...wallsRound(ROOM, hall, [-6, 8])],
      ...[...floorRound(ROOM, hall, ROOM, gap), block(ROOM, [-4, -3], hall, { type: 'hazard' })],
    ]
    return { objects, jumpHeight: 0.9, kind: 'unwinnable', more: { player: { sprintSpeed: 7 } } }
  },
  'a ladder too near the top of an outer wall'(random, faulty) {
    const top = random(2.5, 4)
    const wall = block([-4.2, 4.2], [-3, top + (faulty ? random(-0.2, 0.6) : random(1.5, 2.5))], [-4.2, -4])
    const ladder = block(around(random(-3, 3), 0.8), [0, top], [-4, -3.6], { type: 'ladder' })
    return { objects: [...ends(), ...threeWalls(), floor(), wall, ladder], jumpHeight: 0.9, kind: 'leak' }
  },
  'a pit whose ladder stops short'(random, faulty) {
    const [x, depth, jumpHeight] = [random(-1, 1), random(3, 4), random() < 0.5 ? 0 : 0.9]
    const [pitX, pitZ] = [around(x, 2.4), around(-1, 2.4)]
    const top = faulty ? random(-2.4, -1.6) : random(0, 0.3)
    const objects = [
      ...[...ends(), ...wallsRound(ROOM, ROOM, TALL), ...floorRound(ROOM, ROOM, pitX, pitZ, 5)],
      block(pitX, [-5, -depth], pitZ),
      block(around(x, 0.8), [-depth, top], [-2.2, -1.8], { type: 'ladder' }),
    ]
    return { objects, jumpHeight, kind: 'trap', near: [x, 0, -1] }
  },
  'dials of which one cannot be reached'(random, faulty) {
    const positions = Math.floor(random(3, 8))
    const dials = [0, 1, 2].map((n) =>
      box(`dial-${n}`, [n, 1.4, faulty && n === 2 ? -2.3 : -1.8], [0.4, 0.4, 0.1], {
        type: 'dial',
        positions,
      }),
    )
    const allOf = dials.map(({ id }) => ({
      type: 'is-at' as const,
      object: id,
      stop: Math.floor(random(1, positions)),
    }))
    const wires = dials.map(({ id }): Wire => ({
      from: id,
      when: 'arrive',
      allOf,
      do: [{ type: 'open', object: 'gate' }],
    }))
    const gate = block([-3, -1.6], [0, 2.4], around(-2, 0.1), { type: 'door', byHand: false }, 'gate')
    const objects = [
      ...[spawnAt(-3, 0, 3.4), goalAt(3, 0, -3.4), ...wallsRound(ROOM, ROOM, TALL), floor()],
      ...[...holed(around(-2, 0.2), [-3, -1.6], 0, 2.4), gate, ...dials],
    ]
    return { objects, jumpHeight: 0.9, kind: 'unwinnable', more: { wires } }
  },
  'a lift that flings the player over the wall'(random, faulty) {
    const role = {
      type: 'lift' as const,
      stops: [[0, 1.6, 0] as [number, number, number]],
      speed: random(3, 4),
    }
    const lift = box('lift', [random(-2, 2), -0.9, -3.2], [1.6, 2, 1.6], role)
    const wall = block([-4.2, 4.2], [-3, random(3.05, 3.2)], [-4.2, -4])
    const more = { player: { keepsPlatformSpeed: faulty } }
    return { objects: [...ends(), ...threeWalls(), floor(), wall, lift], jumpHeight: 0.9, kind: 'leak', more }
  },
}
