import { trianglesOf, type Corners } from '../core/collision/testing/judge.ts'
import { overlapOf, seeded, type Random } from '../core/collision/testing/wander.ts'
import { invert, transformPoint, type Transform } from '../core/geometry/transform.ts'
import { lerp, toTriple, type Triple, type Vec3 } from '../core/geometry/vec3.ts'
import { emptyLevel, type Level } from '../core/level/schema/level.ts'
import type { LevelObject } from '../core/level/schema/object.ts'
import { motionOf, standingCrates } from '../core/play/arrangement.ts'
import { carriedIn, cratesOf } from '../core/play/crates/crate.ts'
import { quantise, yawTowards, type Controls } from '../core/play/input.ts'
import { inPosture } from '../core/play/posture.ts'
import { createSimulation, type Simulation } from '../core/play/simulation.ts'
import { bake, box } from '../core/play/testing/levels.ts'
import { printTable } from './support/table.ts'

// Random play of the whole simulation, in sealed rooms with crates, ladders, vents, lifts and doors.
// The player and the crates are judged by brute force. Usage: npx tsx bench/verbs.soak.ts [TICKS]

const TOTAL = Number(process.argv[2] ?? 1_000_000)
const TICKS_IN_A_ROOM = 10_000
const [HALF, HEIGHT, CRATE] = [5, 6, 0.8]
/** A crate may be touched 1 cm deep. */
const CORE = CRATE / 2 - 0.012

function roomOf(random: Random): Level {
  const spot = (y: number): Triple => [random(-3.5, 3.5), y, random(-2, 2)]
  const turned = (): Partial<LevelObject> => ({ rotation: [0, random(0, 360), 0] })
  const motion = (['slide-up', 'slide-left', 'hinge-left'] as const)[Math.floor(random(0, 3))]
  const stops: Triple[] = [[random(-2, 2), random(1, 3), 0]]
  const objects = [
    {
      id: 'room',
      position: [0, HEIGHT / 2, 0],
      shape: { type: 'room', size: [2 * HALF + 0.004, HEIGHT + 0.004, 2 * HALF + 0.004], thickness: 0.002 },
    },
    { id: 'start', position: [0, 0, 4.5], role: { type: 'spawn' } },
    box('ledge', [-2.5, 1.25, -4.25], [5, 2.5, 1.5]),
    box('ladder', [-3, 1.35, -3.3], [0.8, 2.7, 0.4], { type: 'ladder' }),
    box('vent', [3.5, 1.2, -4], [3, 0.1, 2]),
    box('sheet', spot(1), [2, 2, 0.001], undefined, turned()),
    box('plate', spot(0.03), [1.2, 0.06, 1.2], { type: 'plate' }, turned()),
    box('lava', [4.7, 0.1, 0], [0.6, 0.2, 1], { type: 'hazard' }),
    box('lift', spot(0.1), [2, 0.2, 2], { type: 'lift', stops, moves: 'always', speed: random(1, 4) }),
    box('door', spot(1.2), [1.6, 2.4, 0.1], { type: 'door', motion, closes: true }, turned()),
    ...[-3, -1, 1, 3].map((x) =>
      box(`crate ${x}`, [x, CRATE / 2, 4.3], [CRATE, CRATE, CRATE], { type: 'crate' }),
    ),
  ] satisfies LevelObject[]
  const wires: Level['wires'] = [{ from: 'lift', when: 'arrive', do: [{ type: 'toggle', object: 'door' }] }]
  return {
    ...emptyLevel(''),
    player: { crouchHeight: 1, sprintSpeed: 7, keepsPlatformSpeed: true },
    objects,
    wires,
  }
}

/** Keeps a heading for a while, often towards a thing, and tries to pick up and set down as it goes. */
function playerOf(random: Random, game: Simulation): () => Controls {
  let [held, left]: [Controls, number] = [{}, 0]
  const pick = <T>(list: T[]): T => list[Math.floor(random(0, list.length))]
  return () => {
    const { logic, state, walker } = game
    if (left-- <= 0) {
      const thing = pick(logic.things)
      const [x, y, z] = thing.arrival.position
      const to = transformPoint(motionOf(logic, state, thing), { x, y, z })
      const yaw =
        random() < 0.7 ? yawTowards(to.x - walker.position.x, to.z - walker.position.z) : random(0, 360)
      held = {
        forward: random() < 0.8 ? 1 : 0,
        yaw,
        pitch: random(-80, 20),
        crouch: random() < 0.2,
        sprint: random() < 0.3,
      }
      left = random(10, 120)
    }
    const command = carriedIn(logic, state)
      ? ({ type: 'set-down' } as const)
      : ({ type: 'use', object: pick(cratesOf(logic)).id } as const)
    return { ...held, jump: random() < 0.02, command: random() < 0.02 ? command : undefined }
  }
}

/** By cutting the triangle down to the cube about the origin. */
function meetsCore(triangle: Vec3[]): boolean {
  let corners = triangle
  for (const axis of ['x', 'y', 'z'] as const) {
    for (const side of [-1, 1]) {
      corners = corners.flatMap((from, n, all) => {
        const to = all[(n + 1) % all.length]
        const [a, b] = [from[axis] * side - CORE, to[axis] * side - CORE]
        return [...(a <= 0 ? [from] : []), ...(a * b < 0 ? [lerp(from, to, a / (a - b))] : [])]
      })
      if (corners.length === 0) return false
    }
  }
  return true
}

const isInRoom = ({ x, y, z }: Vec3): boolean =>
  Math.abs(x) < HALF && Math.abs(z) < HALF && y > -0.01 && y < HEIGHT
const posed = (triangles: Corners[], motion: Transform): Corners[] =>
  triangles.map((corners) => corners.map((corner) => transformPoint(motion, corner)) as Corners)

/** Seen from above. */
const near = ({ x, z }: Vec3, reach: number, triangles: Corners[]): Corners[] =>
  triangles.filter(
    ([a, b, c]) =>
      Math.min(a.x, b.x, c.x) < x + reach &&
      Math.max(a.x, b.x, c.x) > x - reach &&
      Math.min(a.z, b.z, c.z) < z + reach &&
      Math.max(a.z, b.z, c.z) > z - reach,
  )

const faults = {
  'Player outside': 0,
  'Player overlaps': 0,
  'Crate outside': 0,
  'Crate overlaps': 0,
  'Restored differs': 0,
}
const met = new Map<string, number>()
const count = (what: string): unknown => met.set(what, (met.get(what) ?? 0) + 1)

for (let room = 0; room * TICKS_IN_A_ROOM < TOTAL; room++) {
  const random = seeded(room)
  const baked = await bake(roomOf(random))
  const [game, twin] = [await createSimulation(baked), await createSimulation(baked)]
  const { logic, walker } = game
  const next = playerOf(random, game)
  const fixed = trianglesOf(baked.collision)
  const solids = logic.solids.map(({ thing, mesh }) => ({
    thing: logic.things[thing],
    triangles: trianglesOf(baked.meshes[mesh]),
  }))
  const fault = (kind: keyof typeof faults): void => {
    if (faults[kind]++ < 5)
      console.error(
        `${kind}: room ${room}, tick ${game.tick}, feet at ${toTriple(walker.position).join(' ')}`,
      )
  }

  for (let tick = 0; tick < TICKS_IN_A_ROOM; tick++) {
    const input = quantise(next())
    const saved = tick % 20 === 0 && JSON.stringify(game.snapshot())
    const events = game.step(input)
    for (const event of events) count(event.type === 'moved' ? event.cause : event.type)
    if (walker.climbing) count('ticks on a ladder')
    if (saved) {
      twin.restore(JSON.parse(saved) as ReturnType<Simulation['snapshot']>)
      twin.step(input)
      if (twin.hash() !== game.hash()) fault('Restored differs')
    }

    const { state } = game
    const there = solids
      .filter(({ thing }) => thing !== carriedIn(logic, state))
      .map(({ thing, triangles }) => ({ thing, triangles: posed(triangles, motionOf(logic, state, thing)) }))
    const allBut = (thing?: object): Corners[] =>
      fixed.concat(...there.flatMap((solid) => (solid.thing === thing ? [] : [solid.triangles])))
    if (!isInRoom(walker.position)) fault('Player outside')
    if (
      overlapOf(
        walker.position,
        near(walker.position, 0.3, allBut()),
        inPosture(logic.player, walker.crouching),
      ) > 0.001
    )
      fault('Player overlaps')
    if (tick % 5 !== 0 && events.length === 0) continue
    for (const crate of standingCrates(logic, state)) {
      const motion = motionOf(logic, state, crate)
      const [x, y, z] = crate.arrival.position
      const frame = { ...motion, origin: transformPoint(motion, { x, y, z }) }
      if (!isInRoom(frame.origin)) fault('Crate outside')
      if (posed(near(frame.origin, CRATE, allBut(crate)), invert(frame)).some(meetsCore))
        fault('Crate overlaps')
    }
  }
}

printTable(['Met', 'Times'], [...met].sort())
printTable([`Faults in ${TOTAL} ticks`, 'Times'], Object.entries(faults))
if (Object.values(faults).some((times) => times > 0)) process.exitCode = 1
