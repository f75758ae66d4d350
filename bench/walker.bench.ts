import { BufferAttribute, BufferGeometry } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import {
  createWalker,
  createWorld,
  fromPose,
  WALKER_STATE_SIZE,
  type Walker,
  type WalkerInput,
} from '../core/collision/index.ts'
import { box, tiles } from '../core/collision/testing/shapes.ts'
import { junkRoom, PLAYER, seeded, wanderer } from '../core/collision/testing/wander.ts'
import { boundsOf } from '../core/geometry/bounds.ts'
import type { Character } from './peers/character.ts'
import { createJoltCharacter } from './peers/jolt.ts'
import { createRapierCharacter } from './peers/rapier.ts'
import { recastLevels, type BenchLevel } from './support/levels.ts'
import { bytesAllocated, bytesHeld } from './support/memory.ts'
import { printTable } from './support/table.ts'
import { interleave, median } from './support/timing.ts'

const TICK = 1 / 60
const STEPS = 10_000
/** Ours repeats its walk in each round, so that the round is long enough to time. */
const REPEATS = 8

const next = wanderer(seeded(1), 4, 0.005)
const inputs: WalkerInput[] = Array.from({ length: STEPS }, () => ({ ...next() }))
const micros = (seconds: number, repeats = 1): number => (seconds / STEPS / repeats) * 1e6

/** The same seeded walk for everyone, from the spawn, and from there again after a fall. */
function walkOf(
  character: Character,
  { mesh, spawn }: BenchLevel,
  repeats = 1,
  afterStep?: () => void,
): () => void {
  const bottom = boundsOf(mesh.positions).min[1] - 2
  return () => {
    for (let n = 0; n < STEPS * repeats; n++) {
      if (n % STEPS === 0 || character.position.y < bottom) character.teleport(...spawn)
      character.step(inputs[n % STEPS], TICK)
      afterStep?.()
    }
  }
}

let contactsRead = 0

function ourWalk(
  level: BenchLevel,
  walker: Walker = createWalker(createWorld(level.mesh), PLAYER),
  repeats = REPEATS,
): () => void {
  return walkOf(walker, level, repeats, () => (contactsRead += walker.contacts.length))
}

/** Shows that each contender really walks: its mean speed, and its share of steps on the ground. */
function conductOf(character: Character, level: BenchLevel): string {
  let [way, grounded] = [0, 0]
  let [x, , z] = level.spawn
  walkOf(character, level, 1, () => {
    const { position } = character
    way += Math.min(0.1, Math.hypot(position.x - x, position.z - z))
    grounded += Number(character.grounded)
    x = position.x
    z = position.z
  })()
  return `${(way / STEPS / TICK).toFixed(1)} m/s, ${Math.round((grounded / STEPS) * 100)}%`
}

function compareWithPeers(levels: BenchLevel[]): void {
  const conduct: string[][] = []
  const rows = levels.map((level) => {
    const walker = createWalker(createWorld(level.mesh), PLAYER)
    const peers = [createJoltCharacter(level.mesh, PLAYER), createRapierCharacter(level.mesh, PLAYER)]
    const times = interleave(
      { ours: ourWalk(level, walker), jolt: walkOf(peers[0], level), rapier: walkOf(peers[1], level) },
      3,
    )
    conduct.push([level.name, ...[walker, ...peers].map((character) => conductOf(character, level))])
    for (const peer of peers) peer.dispose()
    const ours = micros(times.ours, REPEATS)
    const [jolt, rapier] = [micros(times.jolt), micros(times.rapier)]
    return [level.name, ours, jolt, rapier, jolt / ours, rapier / ours]
  })
  printTable(['µs a step', 'Foothold', 'Jolt', 'Rapier', 'Times Jolt', 'Times Rapier'], rows)
  printTable(['Speed, and time grounded', 'Foothold', 'Jolt', 'Rapier'], conduct)
}

function measureMillion(yardstick: BenchLevel): void {
  const { positions, indices } = tiles(
    708,
    0.5,
    (x, z) => 2 * Math.sin(x / 7) * Math.cos(z / 9) + 0.1 * Math.sin(x * 2 + z),
  )
  const mesh = { positions: new Float32Array(positions), indices }
  const { made: world, bytes } = bytesHeld(() => createWorld(mesh))
  const geometry = (): BufferGeometry =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(mesh.positions, 3))
      .setIndex(new BufferAttribute(indices.slice(), 1))
  const builds = interleave({ ours: () => createWorld(mesh), peer: () => new MeshBVH(geometry()) }, 3)
  const steps = interleave({
    large: ourWalk({ name: 'hills', mesh, spawn: [0, 1, 0] }, createWalker(world, PLAYER)),
    small: ourWalk(yardstick),
  })
  printTable(
    [`Hills of ${world.triangleCount} triangles`, 'Foothold', 'Against', 'Which is', 'Ratio'],
    [
      [
        'µs a step',
        micros(steps.large, REPEATS),
        yardstick.name,
        micros(steps.small, REPEATS),
        steps.large / steps.small,
      ],
      ['Seconds to build', builds.ours, 'three-mesh-bvh', builds.peer, builds.ours / builds.peer],
      ['Bytes a triangle', bytes / world.triangleCount, '', '', ''],
    ],
  )
}

function measureUses(level: BenchLevel): void {
  const crowded = createWorld(level.mesh)
  const solids = Array.from({ length: 50 }, (_, n) =>
    crowded.addSolid(box([500 + n, 0, 0], [500.5 + n, 2, 2])),
  )
  const walker = createWalker(createWorld(level.mesh), PLAYER)
  const states = new Float64Array(STEPS * WALKER_STATE_SIZE)
  let saved = 0
  walkOf(walker, level, 1, () => walker.saveState(states, saved++ * WALKER_STATE_SIZE))()
  const poses = [0, 0.01].map((y) => fromPose({ position: [0, y, 0] }))
  let tick = 0

  const times = interleave({
    'A plain walk': ourWalk(level, walker),
    'With 50 solids far away': ourWalk(level, createWalker(crowded, PLAYER)),
    'With one of those moving': walkOf(createWalker(crowded, PLAYER), level, REPEATS, () =>
      solids[0].moveTo(poses[tick++ & 1]),
    ),
    'Restored elsewhere every 8 steps': () => {
      for (let n = 0; n < STEPS * REPEATS; n++) {
        if (n % 8 === 0) walker.restoreState(states, ((n * 499) % STEPS) * WALKER_STATE_SIZE)
        walker.step(inputs[n % STEPS], TICK)
      }
    },
  })
  printTable(
    [level.name, 'µs a step'],
    Object.entries(times).map(([name, time]) => [name, micros(time, REPEATS)]),
  )
}

function measureAllocation(levels: BenchLevel[]): void {
  const rows = levels.map((level) => {
    const walker = createWalker(createWorld(level.mesh), PLAYER)
    ourWalk(level, walker)()
    walker.teleport(...level.spawn)
    const batches = Array.from({ length: 9 }, (_, batch) =>
      bytesAllocated(() => {
        for (let n = batch * 1000; n < (batch + 1) * 1000; n++) walker.step(inputs[n], TICK)
      }),
    )
    return [level.name, Math.max(0, median(batches)) / 1000]
  })
  printTable(['Allocation', 'Bytes a step'], rows)
}

const levels: BenchLevel[] = [
  ...recastLevels(),
  { name: 'room of junk', mesh: junkRoom(seeded(1)), spawn: [0, 3, 0] },
  { name: '10 cm tiles', mesh: tiles(200, 0.1), spawn: [0, 0, 0] },
]
compareWithPeers(levels)
measureMillion(levels[0])
measureUses(levels[0])
measureAllocation(levels)
if (contactsRead === 0) throw new Error('The walker reported no contacts.')
