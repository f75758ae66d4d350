import { describe, expect, it } from 'vitest'
import { parseLevel } from '../level/file/parse-level.ts'
import type { Level } from '../level/schema/level.ts'
import type { LevelObject } from '../level/schema/object.ts'
import { box } from '../play/testing/levels.ts'
import { acceptFinding, unaccept } from './accept.ts'
import { applyFix } from './apply-fix.ts'
import { CELL, type Finding } from './report.ts'
import { FAULT_COUNT, faultyLevel, misjudged } from './testing/faults.ts'
import { block, check, floorRound, goalAt, levelOf, spawnAt, wallsRound, type Span } from './testing/sites.ts'

const ROOM: Span = [-5, 5]
const floor = block(ROOM, [-0.3, 0], ROOM, undefined, 'floor')
const room = (objects: LevelObject[], more?: Partial<Level>) =>
  levelOf([...wallsRound(ROOM, ROOM), spawnAt(-4, 0, 4), goalAt(4, 0, 4), ...objects], more)
const holed = (x: number) => floorRound(ROOM, ROOM, [x - 0.5, x + 0.5], [-1, 0])
const pit = [...floorRound(ROOM, ROOM, [-1, 1], [-1, 1], 3), block([-1, 1], [-3, -2], [-1, 1])]

function fixed(level: Level, { fixes }: Finding, label: string) {
  const mended = applyFix(
    level,
    fixes.find((fix) => fix.label === label)!,
  )
  return parseLevel(new TextEncoder().encode(JSON.stringify(mended)), 'mended.level.json').level
}

describe('generated levels', () => {
  const seeds = Array.from({ length: 2 * FAULT_COUNT }, (_, seed) => [faultyLevel(seed).title, seed] as const)
  it.each(seeds)('judges %s', async (_, seed) => {
    expect(await misjudged(seed)).toBeUndefined()
  })

  it.each(seeds.filter(([, seed]) => faultyLevel(seed).kind === 'leak'))(
    'mends %s with either quick fix',
    async (_, seed) => {
      const { level } = faultyLevel(seed)
      const [leak] = (await check(level)).findings
      for (const label of ['Plug with a blocker', 'Cover with a hazard']) {
        expect(
          (await check(fixed(level, leak, label))).findings.map(({ message }) => `${label}: ${message}`),
        ).toEqual([])
      }
    },
  )
})

describe('leaks', () => {
  it('are one finding along an open edge', async () => {
    const { findings, extras } = await check(
      levelOf([floor, spawnAt(0, 0, 0)], { player: { jumpHeight: 0.9 } }),
    )
    expect(findings).toMatchObject([{ kind: 'leak', objects: ['floor'] }, { kind: 'no-goal' }])
    expect(extras.coverage.kinds).toContain(CELL.fallsOut)
  })

  it('are two findings for two holes', async () => {
    const floors = [
      ...floorRound([-5, 0], ROOM, [-2.5, -1.5], [-1, 0]),
      ...floorRound([0, 5], ROOM, [1.5, 2.5], [-1, 0]),
    ]
    expect((await check(room(floors, { player: { jumpHeight: 0.9 } }))).kinds).toEqual(['leak', 'leak'])
  })

  it.each([
    { radius: 0.1, height: 0.5, stepHeight: 0.1, speed: 1 },
    { radius: 0.3, speed: 30 },
    { radius: 0.6, height: 3, speed: 2 },
  ])('are found just where a player of another size fits: %j', async (player) => {
    const withGap = async (width: number) => {
      const [west, east, , south] = wallsRound([-2, 2], [-2, 2])
      const north = [block([-2, 0.3], [0, 5], [-2.1, -2]), block([0.3 + width, 2], [0, 5], [-2.1, -2])]
      const level = levelOf(
        [block([-2, 2], [-1, 0], [-2.1, 2]), west, east, south, ...north, spawnAt(0, 0, 0)],
        { player: { ...player, jumpHeight: 0 } },
      )
      return (await check(level)).kinds
    }
    expect(await withGap(2 * player.radius + 0.06)).toEqual(['leak', 'no-goal'])
    expect(await withGap(2 * player.radius - 0.03)).toEqual(['no-goal'])
  })
})

describe('a pit', () => {
  it('is only a warning in a level with no goal', async () => {
    const { verdict, findings, extras } = await check(
      levelOf([...wallsRound(ROOM, ROOM), spawnAt(-4, 0, 4), ...pit]),
    )
    expect(verdict).toBe('pass')
    expect(findings).toMatchObject([{ kind: 'trap', severity: 'warning' }, { kind: 'no-goal' }])
    expect(extras.coverage.kinds).toContain(CELL.noWayBack)
  })

  it('is mended by its quick fix', async () => {
    const level = room(pit)
    const [trap] = (await check(level)).findings
    expect((await check(fixed(level, trap, 'Put a hazard in it'))).findings).toEqual([])
  })
})

describe('the spawn', () => {
  const startingAt = (x: number, y: number, z: number, objects: LevelObject[] = []) =>
    levelOf([...wallsRound(ROOM, ROOM), floor, goalAt(4, 0, 4), spawnAt(x, y, z), ...objects])

  it.each([
    ['inside a pillar', startingAt(0, 0, 0, [block([-0.6, 0.6], [0, 4], [-0.6, 0.6])])],
    ['inside a large block', startingAt(-1, 0, -1, [block([-4, 2], [-0.1, 3], [-4, 2])])],
    ['in a wall', startingAt(5.05, 0, 0)],
    ['over nothing', startingAt(9, 0, 0)],
    ['in a hazard', startingAt(0, 0, 0, [block([-1, 1], [0, 1], [-1, 1], { type: 'hazard' })])],
  ])('is bad %s, and its quick fix finds free ground', async (_, level) => {
    const { findings } = await check(level)
    expect(findings[0].kind).toBe('bad-spawn')
    expect((await check(fixed(level, findings[0], 'Move to free ground'))).findings).toEqual([])
  })

  it.each([
    ['high above the floor', startingAt(0, 12, 0)],
    ['a little under it', startingAt(0, -0.05, 0)],
    ['brushing a wall', startingAt(4.75, 0, 0)],
    ['in the goal', startingAt(4, 0, 4)],
  ])('may be %s', async (_, level) => {
    const { verdict, walkthrough, outcomeOf } = await check(level)
    expect([verdict, await outcomeOf(walkthrough)]).toEqual(['pass', 'won'])
  })

  it('is bad if there is none', async () => {
    expect((await check(levelOf([floor]))).kinds).toEqual(['bad-spawn'])
  })
})

describe('a budget', () => {
  it.each([1, 500, 5000])('of %i steps leaves a sound level undecided', async (budget) => {
    const { verdict, kinds, explored } = await check(room([floor]), {}, { budget })
    expect([verdict, kinds, explored.complete]).toEqual(['undecided', ['undecided'], false])
  })

  it('does not hide an error that was found within it', async () => {
    const level = levelOf([block([-2, 200], [-1, 0], [-100, 100]), spawnAt(0, 0, 0)])
    expect((await check(level, {}, { budget: 5000 })).verdict).toBe('fail')
  })

  it('that runs out before the finer attempt reports no trap', async () => {
    const { explored } = await check(room(pit), {}, { roam: 0 })
    expect((await check(room(pit), {}, { roam: 0, budget: explored.steps - 2000 })).verdict).toBe('undecided')
  })
})

describe('an accepted finding', () => {
  it('passes, survives a nearby edit, and covers no other', async () => {
    const [leak] = (await check(room(holed(0)))).findings
    const { accepted } = acceptFinding(room(holed(0)), leak, 'A secret')
    const moved = await check(room(holed(0.8), { accepted }))
    expect(moved).toMatchObject({ verdict: 'pass', findings: [{ kind: 'leak', accepted: 'A secret' }] })
    expect((await check(room(holed(4), { accepted }))).verdict).toBe('fail')
    expect(unaccept(room([], { accepted }), moved.findings[0]).accepted).toBeUndefined()
  })
})

describe('safe points', () => {
  const hall: Span = [-25, 25]
  const lane: Span = [-2, 2]
  const lava = block(lane, [-2, -1], [-20, -16], { type: 'hazard' }, 'lava')
  const level = levelOf([
    ...wallsRound(lane, hall),
    ...floorRound(lane, hall, [-2, 0], [-19, -17]),
    lava,
    spawnAt(0, 0, 24),
    goalAt(0, 0, -24),
  ])

  it('are suggested before a fall that sends the player far back, and cure it', async () => {
    const { kinds, extras } = await check(level)
    expect(kinds).toEqual(['long-way-back'])
    const volumes = extras.safeSuggestions.map(({ cell, tiles }, n): LevelObject => ({
      id: `safe-${n}`,
      shape: { type: 'painted', cell, tiles },
      role: { type: 'safe' },
    }))
    const after = await check({ ...level, objects: [...level.objects, ...volumes] })
    expect([after.kinds, after.extras.safeSuggestions]).toEqual([[], []])
  })

  it('that nobody can reach are a warning, and so is a second goal', async () => {
    const shelf = [
      block([-5, -3], [0, 2], [-5, -3]),
      box('camp', [-4, 2.5, -4], [1.5, 1, 1.5], { type: 'safe' }),
      box('sky', [0, 4.5, 0], [1, 1, 1], { type: 'goal' }),
    ]
    const { verdict, findings } = await check(room([floor, ...shelf]))
    expect([verdict, findings.map(({ kind, objects }) => `${kind} ${objects}`)]).toEqual([
      'pass',
      ['unreachable camp', 'unreachable sky'],
    ])
  })
})

it('gives the area on which the feet can stand', async () => {
  const { explored } = await check(levelOf([...wallsRound(ROOM, ROOM), floor, spawnAt(0, 0, 0)]))
  expect(Math.abs(explored.area - 9.4 * 9.4)).toBeLessThan(5)
})

describe('a player who starts in mid-air', () => {
  it.each([
    [5, 'fail'],
    [2.2, 'pass'],
  ])('%f m up, steers for a wall of 2 m: %s', async (height, verdict) => {
    const objects = [...wallsRound(ROOM, ROOM, [0, 2]), floor, spawnAt(0, height, -3.5), goalAt(4, 0, 4)]
    expect((await check(levelOf(objects), {}, { roam: 1 })).verdict).toBe(verdict)
  })
})
