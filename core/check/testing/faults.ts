import { seeded, type Random } from '../../collision/testing/wander.ts'
import type { Triple } from '../../geometry/vec3.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { CheckOptions } from '../check-baked.ts'
import type { FindingKind } from '../report.ts'
import {
  block,
  check,
  displaced,
  floorRound,
  gapAcross,
  goalAt,
  levelOf,
  spawnAt,
  wallsRound,
  type Span,
} from './sites.ts'

// Small levels whose verdict is known by construction. Each has one fault, or is its sound twin.

export interface Scene {
  objects: LevelObject[]
  jumpHeight: number
  kind: FindingKind
  near?: Triple
  more?: Partial<Level>
}

const ROOM: Span = [-5, 5]
const FLOOR: Span = [-0.3, 0]
const TALL: Span = [-3, 5]
const hazard = { type: 'hazard' } as const

const ends = () => [spawnAt(-3.5, 0, 4), goalAt(4, 0, 4)]
const eitherWay = (random: Random) => (random() < 0.5 ? 0 : 0.9)
const around = (middle: number, width: number): Span => [middle - width / 2, middle + width / 2]
/** The player is 0.6 m wide. Most are as near to that as the checker promises to tell. */
const widthThat = (fits: boolean, random: Random) =>
  random() < 0.6 ? (fits ? 0.66 : 0.54) : fits ? random(0.66, 1.1) : random(0.2, 0.54)

function steps(x: Span, fromZ: number, fromY: number, toY: number): LevelObject[] {
  const count = Math.ceil((toY - fromY) / 0.2)
  return Array.from({ length: count }, (_, n) =>
    block(
      x,
      [fromY - 0.3, fromY + ((n + 1) * (toY - fromY)) / count],
      [fromZ - (n + 1) * 0.3, fromZ - n * 0.3],
    ),
  )
}

function openingInWall(random: Random, gap: Span, sill: number, lintel: number): LevelObject[] {
  const wall: Span = [-5 - random(0.01, 0.5), -5]
  const [west, east, , south] = wallsRound(ROOM, ROOM)
  return [
    ...ends(),
    ...[west, east, south, block(ROOM, FLOOR, ROOM)],
    block([-5.2, gap[0]], TALL, wall),
    block([gap[1], 5.2], TALL, wall),
    block(gap, [-3, sill], wall),
    block(gap, [lintel, 5], wall),
  ]
}

/** A strip of hazard across the room, with the goal beyond it. */
function chasm(width: number): LevelObject[] {
  const gap = around(0, width)
  return [
    spawnAt(-3.5, 0, 4.3),
    goalAt(4, 0, -4.5),
    ...wallsRound(ROOM, ROOM, [-6, 5]),
    ...floorRound(ROOM, ROOM, ROOM, gap),
    block(ROOM, [-4, -3], ROOM, hazard),
  ]
}

const SCENES: Record<string, (random: Random, faulty: boolean) => Scene> = {
  'a gap in a wall'(random, faulty) {
    const x = random(-4.4, 4.4)
    const objects = openingInWall(random, around(x, widthThat(faulty, random)), 0, 4)
    return { objects, jumpHeight: eitherWay(random), kind: 'leak', near: [x, 0, -5] }
  },
  'a window to jump through'(random, faulty) {
    const x = random(-4.4, 4.4)
    const sill = random(0.45, 0.8)
    const objects = openingInWall(random, around(x, widthThat(faulty, random)), sill, sill + random(1.9, 2.5))
    return { objects, jumpHeight: 0.9, kind: 'leak', near: [x, 0, -5] }
  },
  'a low doorway'(random, faulty) {
    const x = random(-4, 4)
    const objects = openingInWall(random, around(x, 1), 0, faulty ? 1.86 : 1.74)
    return { objects, jumpHeight: eitherWay(random), kind: 'leak', near: [x, 0, -5] }
  },
  'a hole in the floor'(random, faulty) {
    const width = widthThat(faulty, random)
    const x = random(-3.5, 3.5)
    const z = random() < 0.3 ? -5 + width / 2 : random(-4, 1)
    const floor = floorRound(
      ROOM,
      ROOM,
      around(x, random() < 0.7 ? width : random(1.1, 2.5)),
      around(z, width),
      random(0.02, 1),
    )
    return {
      objects: [...ends(), ...wallsRound(ROOM, ROOM), ...floor],
      jumpHeight: eitherWay(random),
      kind: 'leak',
      near: [x, 0, z],
    }
  },
  'a hole without its hazard'(random, faulty) {
    const [x, z] = [random(-3, 3), random(-3, 1)]
    const floor = floorRound(ROOM, ROOM, around(x, random(0.7, 2)), around(z, random(0.7, 2)))
    const cover = block(around(x + (faulty ? 12 : 0), 9), [-1.5, -1], around(z, 9), hazard)
    return {
      objects: [...ends(), ...wallsRound(ROOM, ROOM), ...floor, cover],
      jumpHeight: eitherWay(random),
      kind: 'leak',
      near: [x, 0, z],
    }
  },
  'a pit too deep'(random, faulty) {
    const jumpHeight = eitherWay(random)
    const limit = jumpHeight === 0 ? 0.35 : 0.9
    const depth = faulty ? limit + random(jumpHeight === 0 ? 0.06 : 0.5, 1.5) : limit - random(0.04, 0.2)
    const [x, z] = [random(-3, 3), random(-3, 1)]
    const [pitX, pitZ] = [around(x, random(0.7, 3)), around(z, random(0.7, 3))]
    const objects = [
      ...ends(),
      ...wallsRound(ROOM, ROOM),
      ...floorRound(ROOM, ROOM, pitX, pitZ, 3),
      block(pitX, [-3, -depth], pitZ),
    ]
    return { objects, jumpHeight, kind: 'trap', near: [x, 0, z] }
  },
  'a pit whose stairs are too narrow'(random, faulty) {
    const x = random(-2, 2)
    const [pitX, pitZ] = [around(x, 3), around(0, 2.4)]
    const way = around(x + random(-0.8, 0.8), widthThat(!faulty, random))
    const [cutX, cutZ]: Span[] = [pitX, [-3.6, 1.2]]
    const flanks = [
      block([cutX[0], way[0]], [-3, 3], [-3.6, -1.2]),
      block([way[1], cutX[1]], [-3, 3], [-3.6, -1.2]),
    ]
    const floor = [
      ...floorRound(ROOM, ROOM, cutX, cutZ, 3),
      block(pitX, [-3, -1.6], pitZ),
      ...flanks,
      ...steps(way, -1.2, -1.6, 0),
    ]
    return {
      objects: [...ends(), ...wallsRound(ROOM, ROOM), ...floor],
      jumpHeight: 0,
      kind: 'trap',
      near: [x, 0, 0],
    }
  },
  'a parapet too low'(random, faulty) {
    const jumpHeight = eitherWay(random)
    const height =
      jumpHeight === 0
        ? faulty
          ? random(0.1, 0.33)
          : random(0.4, 1)
        : faulty
          ? random(0.4, 0.86)
          : random(1.35, 2)
    const [west, east, , south] = wallsRound(ROOM, ROOM)
    const parapet = block(ROOM, [-0.3, height], [-5 - random(0.05, 0.4), -5])
    return {
      objects: [...ends(), west, east, south, parapet, block(ROOM, FLOOR, ROOM)],
      jumpHeight,
      kind: 'leak',
    }
  },
  'crates that lead over a wall'(random, faulty) {
    const x = random(-3, 3)
    const [west, east, , south] = wallsRound(ROOM, ROOM)
    const apart = random(0, 1.2)
    const crates = [
      block(around(x, 1), [0, 0.7], [-3.9 + apart, -3 + apart]),
      block(around(x, 1), [0, 1.4], [-4.9 + apart, -3.9 + apart]),
    ]
    const wall = block(ROOM, [-0.3, faulty ? random(1.6, 2.15) : random(2.8, 3.5)], [-5.2, -5])
    return {
      objects: [...ends(), west, east, south, wall, ...crates, block(ROOM, FLOOR, ROOM)],
      jumpHeight: 0.9,
      kind: 'leak',
    }
  },
  'a low wall at the end of a narrow passage'(random, faulty) {
    const way = around(random(-4, 4), random(0.66, 0.9))
    const sides = [block([-5, way[0]], TALL, [-5, -2]), block([way[1], 5], TALL, [-5, -2])]
    const objects = [
      ...openingInWall(random, way, faulty ? random(0.5, 0.85) : random(1.3, 2), 4.9),
      ...sides,
    ]
    return { objects, jumpHeight: 0.9, kind: 'leak' }
  },
  'stairs too narrow to climb'(random, faulty) {
    const way = around(random(-4, 4), widthThat(!faulty, random))
    const upstairs = [
      block(ROOM, [-0.3, 2], [-5, -3]),
      block([-5, way[0]], TALL, [-3, 0]),
      block([way[1], 5], TALL, [-3, 0]),
    ]
    const objects = [
      spawnAt(0, 0, 3),
      goalAt(0, 2, -4.2),
      ...wallsRound(ROOM, ROOM),
      block(ROOM, FLOOR, ROOM),
      ...upstairs,
      ...steps(way, 0, 0, 2),
    ]
    return { objects, jumpHeight: eitherWay(random), kind: 'unwinnable' }
  },
  'a chasm too wide to jump'(random, faulty) {
    return { objects: chasm(faulty ? random(3.7, 5) : random(1, 2.6)), jumpHeight: 0.9, kind: 'unwinnable' }
  },
  'a beam that stops short'(random, faulty) {
    const beam = block(around(random(-4, 4), random(0.1, 0.5)), [-0.2, 0], [faulty ? -0.8 : -2.5, 2.5])
    return { objects: [...chasm(5), beam], jumpHeight: 0, kind: 'unwinnable' }
  },
  'a stepping stone that is missing'(random, faulty) {
    const stone = block(around(random(-3.5, 3.5), random(0.4, 1)), [-3, 0], around(0, 0.6))
    return { objects: [...chasm(4.6), ...(faulty ? [] : [stone])], jumpHeight: 0.9, kind: 'unwinnable' }
  },
}

export const FAULT_COUNT = Object.keys(SCENES).length

/** Seeds go through the scenes in turn: an even one has the fault, and the next is its twin. */
export function faultyLevel(seed: number, scenes = SCENES) {
  const faulty = seed % 2 === 0
  const [name, build] = Object.entries(scenes)[(seed >> 1) % Object.keys(scenes).length]
  const random = seeded(seed >> 1)
  const { objects, jumpHeight, kind, near, more } = build(random, faulty)
  const { level, move } = displaced(levelOf(objects, { player: { jumpHeight }, ...more }), random)
  return {
    title: `${faulty ? '' : 'the twin of '}${name} (seed ${seed})`,
    level,
    kind: faulty ? kind : undefined,
    near: near && move(near),
  }
}

/** What the checker got wrong about this level, if anything. */
export async function misjudged(
  seed: number,
  scenes = SCENES,
  options: CheckOptions = {},
): Promise<string | undefined> {
  const { level, kind, near } = faultyLevel(seed, scenes)
  const { verdict, findings, walkthrough, outcomeOf } = await check(level, {}, options)
  const errors = findings.filter(({ severity }) => severity === 'error')
  const summary = `${verdict}: ${findings.map((finding) => `${finding.kind} (${finding.message})`).join(', ')}`
  if (verdict !== (kind ? 'fail' : 'pass') || errors.length !== (kind ? 1 : 0) || errors[0]?.kind !== kind)
    return summary
  if (kind && near && gapAcross(errors[0].position, near) > 2.5) return `${summary} is in the wrong place`
  if (kind === 'leak' && (await outcomeOf(errors[0].replay)) !== 'fell') return 'the leak does not replay'
  if (kind !== 'unwinnable' && (await outcomeOf(walkthrough)) !== 'won') return 'the walkthrough does not win'
  return undefined
}
