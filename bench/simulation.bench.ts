import variant from '@jitl/quickjs-wasmfile-release-sync'
import { newQuickJSWASMModuleFromVariant } from 'quickjs-emscripten-core'
import { createWalker } from '../core/collision/walker.ts'
import { scale } from '../core/geometry/vec3.ts'
import type { LevelObject } from '../core/level/schema/object.ts'
import { emptyLevel } from '../core/level/schema/level.ts'
import { bakeLevel } from '../core/play/bake.ts'
import { directionOf, IDLE, quantiseYaw, type Input } from '../core/play/input.ts'
import { Locomotion } from '../core/play/locomotion.ts'
import { createSimulation, type Simulation } from '../core/play/simulation.ts'
import { TICK } from '../core/play/ticks.ts'
import { recastLevels, type BenchLevel } from './support/levels.ts'
import { bytesAllocated } from './support/memory.ts'
import { printTable } from './support/table.ts'
import { interleave } from './support/timing.ts'

// What the simulation adds to the bare walker, among 100 volumes, and what one event costs a script.

const STEPS = 60_000
/** The walk turns after this many steps, and begins again at the spawn after ten turns. */
const LEG = 60
const EVENTS = 500

const yaws = Array.from({ length: STEPS / LEG }, (_, leg) => (leg * 137.5) % 360)
const inputs = yaws.map((yaw): Input => ({ ...IDLE, forward: 127, yaw: quantiseYaw(yaw) }))
const velocities = yaws.map((yaw) => scale(directionOf(yaw), 4))

async function gameOn({ mesh, spawn: [x, y, z] }: BenchLevel): Promise<Simulation> {
  const triggers = Array.from({ length: 100 }, (_, n): LevelObject => ({
    id: `trigger-${n}`,
    position: [x + 4 * (n % 10) - 18, y + 1, z + 4 * Math.floor(n / 10) - 18],
    rotation: [0, n * 7, 0],
    shape: { type: 'box', size: [2, 2, 2] },
    role: { type: 'trigger' },
  }))
  const objects: LevelObject[] = [
    { id: 'level', shape: { type: 'mesh', source: 'level' } },
    { id: 'start', position: [x, y, z], role: { type: 'spawn' } },
    ...triggers,
  ]
  return createSimulation(
    await bakeLevel({ level: { ...emptyLevel(''), objects }, scripts: {} }, () => Promise.resolve(mesh)),
  )
}

function walk(legs: number, begin: () => void, step: (leg: number) => void): void {
  for (let leg = 0; leg < legs; leg++) {
    if (leg % 10 === 0) begin()
    for (let tick = 0; tick < LEG; tick++) step(leg)
  }
}

const rows: (string | number)[][] = []
for (const level of recastLevels()) {
  const game = await gameOn(level)
  const [walker, body] = [createWalker(game.stage.world, game.logic.player), new Locomotion(game.stage)]
  const move = (legs: number): void =>
    walk(
      legs,
      () => body.place(level.spawn),
      (leg) => body.step(inputs[leg]),
    )
  const seconds = interleave({
    walker: () =>
      walk(
        yaws.length,
        () => walker.teleport(...level.spawn),
        (leg) => walker.step(velocities[leg], TICK),
      ),
    locomotion: () => move(yaws.length),
    simulation: () =>
      walk(
        yaws.length,
        () => game.restart(),
        (leg) => game.step(inputs[leg]),
      ),
  })
  rows.push([
    level.name,
    (seconds.walker / STEPS) * 1e6,
    seconds.locomotion / seconds.walker,
    seconds.simulation / seconds.walker,
    bytesAllocated(() => move(100)) / (100 * LEG),
  ])
}
printTable(
  ['Level', 'Walker, µs a step', 'Locomotion ÷ walker', 'Simulation ÷ walker', 'Locomotion, bytes a step'],
  rows,
)

const level = { ...emptyLevel(''), scripts: ['a.ts'], variables: [{ id: 'count', value: 0 }] }
const scripts = { 'a.ts': 'on.start(() => { variables.count += 1 })' }
const { puzzle } = await createSimulation(
  await bakeLevel({ level, scripts }, () => Promise.resolve(undefined)),
)
const quickJs = await newQuickJSWASMModuleFromVariant(variant)
const events = interleave({
  ours() {
    for (let event = 0; event < EVENTS; event++) puzzle.start()
  },
  fresh() {
    for (let event = 0; event < EVENTS; event++) quickJs.evalCode('0')
  },
})
printTable(
  ['Script event, µs', 'A new, empty QuickJS context ÷ that'],
  [[(events.ours / EVENTS) * 1e6, events.fresh / events.ours]],
)
