import { crateAt } from '../core/check/testing/crate-faults.ts'
import { block, check, levelOf, spawnAt, wallsRound, type Span } from '../core/check/testing/sites.ts'
import { seeded, type Random } from '../core/collision/testing/wander.ts'
import type { Triple } from '../core/geometry/vec3.ts'
import type { Level } from '../core/level/schema/level.ts'
import type { LevelObject } from '../core/level/schema/object.ts'
import { box } from '../core/play/testing/levels.ts'
import { reportFault, seedsAsked, Tally } from './support/soak.ts'

// Yards full of junk, with walls that the junk may lead over. Where the search alone finds no leak, long random play
// looks for one. Usage: npx tsx bench/clutter.soak.ts [COUNT] [FIRST SEED]
const YARD: Span = [-4, 4]
const TICKS = 150_000
const MOTIONS = ['slide-up', 'slide-left', 'hinge-left'] as const

function junk(id: string, random: Random, wall: number, kinds: number): LevelObject {
  const size: Triple = [random(0.2, 2), random(0.3, wall - 0.6), random(0.2, 2)]
  const [x, z, rotation] = [random(-3.5, 3.5), random(-3.5, 1.5), random() < 0.5 ? 0 : random(0, 360)]
  const [width, height, depth] = size
  const position: Triple = [x, height / 2, z]
  const stops: Triple[] = [[random(-1, 1), height, random(-1, 1)]]
  const choices: LevelObject[] = [
    box(id, position, size),
    box(id, [x, height, z], [width, 0.1, depth]),
    { id, position, shape: { type: 'ramp', size } },
    { id, position, shape: { type: 'cylinder', size: [width / 2, height, width / 2] } },
    box(id, position, [0.6, height, 0.3], { type: 'ladder' }),
    box(id, position, [width, height, 0.3], {
      type: 'door',
      closes: true,
      motion: MOTIONS[Math.floor(random(0, 3))],
    }),
    box(id, [x, 0.05, z], [1.2, 0.1, 1.2], { type: 'lift', moves: 'always', speed: random(1, 5), stops }),
  ]
  return { ...choices[Math.floor(random(0, kinds))], rotation: [0, rotation, 0] }
}

/** By turns it has only what stands still, a crate too, or ladders, doors and lifts too. */
function yardOf(seed: number): Level {
  const random = seeded(seed)
  const [wall, sort] = [random(1.8, 3.6), seed % 3]
  const objects = [
    ...wallsRound(YARD, YARD, [-0.3, wall]),
    block(YARD, [-0.3, 0], YARD),
    spawnAt(0, 0, 3.5),
    box('exit', [1.5, 0.5, 3.6], [0.4, 1, 0.4], { type: 'goal' }),
    ...Array.from({ length: 6 }, (_, n) => junk(`junk-${n}`, random, wall, sort === 2 && n < 3 ? 7 : 4)),
    ...(sort === 1 ? [crateAt(-1.5, 0, 3.5)] : []),
  ]
  const verbs = seed % 2 === 0 ? { crouchHeight: 1, sprintSpeed: 6, keepsPlatformSpeed: true } : {}
  return levelOf(objects, { player: { jumpHeight: 0.9, ...verbs } })
}

const tally = new Tally()
for (const seed of seedsAsked(150)) {
  const level = yardOf(seed)
  const searched = await check(level, {}, { without: ['roaming'] })
  if (searched.kinds.includes('leak')) {
    tally.add('the search finds a leak')
    continue
  }
  const leak = (await check(level, {}, { roam: TICKS })).findings.find(({ kind }) => kind === 'leak')
  const usual = leak && (await check(level))
  tally.add(usual ? `only long play finds a leak, and a check says ${usual.verdict}` : 'neither finds a leak')
  if (usual?.verdict === 'pass')
    reportFault(`clutter-${seed}`, 'It passes, but leaks.', { level, scripts: {} }, leak?.replay ?? undefined)
}
console.log(tally.counts)
