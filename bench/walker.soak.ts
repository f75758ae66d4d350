import { createWalker, createWorld, type WalkerInput } from '../core/collision/index.ts'
import { trianglesOf, type Corners } from '../core/collision/testing/judge.ts'
import { posed } from '../core/collision/testing/shapes.ts'
import {
  isInRoom,
  junkRoom,
  overlapOf,
  PLAYER,
  seeded,
  wanderer,
  type Random,
} from '../core/collision/testing/wander.ts'
import { boundsOf, centreOf } from '../core/geometry/bounds.ts'
import type { TriangleMesh } from '../core/geometry/triangle-mesh.ts'
import { distance, subtract, toTriple, vec3, type Triple, type Vec3 } from '../core/geometry/vec3.ts'
import { importAsset } from '../main/import/import-asset.ts'
import { readCollider } from '../main/import/read-collider.ts'
import { sharedLevels } from './support/levels.ts'
import { printTable } from './support/table.ts'

// Random walks, with every step judged by brute force. Usage: npx tsx bench/walker.soak.ts [STEPS]

const TOTAL = Number(process.argv[2] ?? 10_000_000)
const WALK = 1000
const STEPS_IN_A_ROOM = 5 * WALK
const RATES = [30, 60, 60, 144, 240]
const SETTINGS = { ...PLAYER, crouchHeight: 1 }
const CROUCHED = { ...PLAYER, height: SETTINGS.crouchHeight }
const SPRINT = 1.5

interface Course {
  mesh: TriangleMesh
  speeds: number[]
  /** Proposes where a walk might begin. */
  pickStart: (random: Random) => Triple
  holds?: (feet: Vec3) => boolean
}

class Tally {
  steps = 0
  escapes = 0
  overlaps = 0
  notFinite = 0
  stuck = 0
  /** Steps in the air that went nowhere, for longer than the top of a jump lasts. */
  hangs = 0
  deepest = 0
}

function faultsOf({ escapes, overlaps, notFinite, stuck, hangs }: Tally): number[] {
  return [escapes, overlaps, notFinite, stuck, hangs]
}

/** Gives the triangles near the feet, by plain scans of ever smaller boxes, each renewed as the feet leave its middle. */
function nearbyIn(mesh: TriangleMesh): (feet: Vec3) => Corners[] {
  const all = trianglesOf(mesh).map((corners) => ({ corners, ...boundsOf(corners.flatMap(toTriple)) }))
  const within = (from: typeof all, { x, y, z }: Vec3, reach: number): typeof all =>
    from.filter(
      ({ min, max }) =>
        min[0] < x + reach &&
        max[0] > x - reach &&
        min[2] < z + reach &&
        max[2] > z - reach &&
        min[1] < y + PLAYER.height - PLAYER.radius + reach &&
        max[1] > y + PLAYER.radius - reach,
    )
  const shells = [16, 4, 1, 0].map((margin) => ({ margin, centre: vec3(Infinity), held: all }))
  return (feet) => {
    let outer = all
    for (const [n, shell] of shells.entries()) {
      if (distance(shell.centre, feet) > shell.margin / 2) {
        shell.centre = { ...feet }
        shell.held = within(outer, feet, shell.margin + PLAYER.radius)
        for (const inner of shells.slice(n + 1)) inner.centre = vec3(Infinity)
      }
      outer = shell.held
    }
    return outer.map(({ corners }) => corners)
  }
}

/** Crouches, sprints and finds every wall a ladder, each now and then. */
function withVerbs(random: Random, next: () => WalkerInput): () => WalkerInput {
  let [crouch, sprint, climb] = [false, false, false]
  return () => {
    if (random() < 0.03) crouch = !crouch
    if (random() < 0.02) sprint = !sprint
    if (random() < 0.01) climb = !climb
    const { x, z, jump } = next()
    const pace = sprint ? SPRINT : 1
    return { x: x * pace, z: z * pace, jump, crouch, ladder: climb ? { up: 2, down: 2 } : undefined }
  }
}

function soak({ mesh, speeds, pickStart, holds }: Course, steps: number, random: Random, tally: Tally): void {
  const world = createWorld(mesh)
  const walker = createWalker(world, SETTINGS)
  const nearby = nearbyIn(mesh)
  for (const end = tally.steps + steps; tally.steps < end;) {
    const start = pickStart(random)
    if (!walker.fits(...start)) continue
    const speed = speeds[Math.floor(random(0, speeds.length))]
    const next = random() < 0.3 ? wanderer(random, speed) : withVerbs(random, wanderer(random, speed))
    // A fast walk meets as much in fewer steps.
    const ticks = WALK * Math.min(1, 20 / speed)
    const rate = RATES[Math.floor(random(0, RATES.length))]
    const feet = walker.position
    walker.teleport(...start)
    for (let tick = 0, hanging = 0; tick < ticks && feet.y > world.bounds.min[1] - 2; tick++) {
      const { y } = feet
      const input = next()
      walker.step(input, 1 / rate)
      const overlap = overlapOf(feet, nearby(feet), walker.crouching ? CROUCHED : PLAYER)
      // A climber may press against a ceiling for as long as they like.
      const isHeld = walker.grounded || (walker.climbing && (input.x !== 0 || input.z !== 0))
      hanging = isHeld || Math.abs(feet.y - y) > 1e-6 ? 0 : hanging + 1
      tally.steps++
      tally.deepest = Math.max(tally.deepest, overlap)
      if (overlap > 0.001) tally.overlaps++
      if (holds && !holds(feet)) tally.escapes++
      if (!Number.isFinite(feet.x + feet.y + feet.z)) tally.notFinite++
      if (walker.stuck) tally.stuck++
      if (hanging > rate / 4) tally.hangs++
    }
  }
}

function roomAt(origin: Vec3, random: Random): Course {
  return {
    mesh: posed({ position: toTriple(origin) }, junkRoom(random, random(10, 60))),
    speeds: [1, 5, 5, 50, 500],
    pickStart: (random) => [origin.x + random(-3.6, 3.6), 3, origin.z + random(-3.6, 3.6)],
    holds: (feet) => isInRoom(subtract(feet, origin)),
  }
}

/** Walks begin over any triangle, so that they cover the whole level. */
function levelCourse(mesh: TriangleMesh): Course {
  const triangles = trianglesOf(mesh)
  return {
    mesh,
    speeds: [1, 4, 4, 8, 50],
    pickStart: (random) => {
      const [x, y, z] = centreOf(
        boundsOf(triangles[Math.floor(random(0, triangles.length))].flatMap(toTriple)),
      )
      return [x + random(-1, 1), y + random(0, 1), z + random(-1, 1)]
    },
  }
}

const random = seeded(1)
const levels = sharedLevels()
const tallies = new Map<string, Tally>()

function record(name: string, tally: Tally): void {
  tallies.set(name, tally)
  console.error(`${name}: ${tally.steps} steps, ${faultsOf(tally).reduce((a, b) => a + b)} faults`)
}

for (const { name, file, scale } of levels) {
  const mesh = await readCollider((await importAsset(file)).key, { mode: 'mesh' })
  const tally = new Tally()
  soak(levelCourse(posed({ scale: [scale, scale, scale] }, mesh)), TOTAL / 2 / levels.length, random, tally)
  record(name, tally)
}
for (const origin of [vec3(), vec3(10_000, 0, -10_000)]) {
  const tally = new Tally()
  while (tally.steps < TOTAL / (levels.length > 0 ? 4 : 2))
    soak(roomAt(origin, random), STEPS_IN_A_ROOM, random, tally)
  record(`rooms of junk, ${origin.x} m out`, tally)
}

printTable(
  ['Course', 'Steps', 'Escapes', 'Overlaps', 'Not finite', 'Stuck', 'Hangs', 'Deepest, mm'],
  [...tallies].map(([name, tally]) => [name, tally.steps, ...faultsOf(tally), tally.deepest * 1000]),
)
if ([...tallies.values()].flatMap(faultsOf).some((count) => count > 0)) process.exitCode = 1
