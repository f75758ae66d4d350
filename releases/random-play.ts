import { seeded } from '../core/collision/testing/wander.ts'
import type { Level } from '../core/level/schema/level.ts'
import type { Command, Game } from '../core/package/runtime.ts'
import type { Replay, Run } from '../core/play/replay.ts'
import { controlsOf } from './trace.ts'

const TICKS = 24_000
/** The runs spent on the way to an object. Those near it count for several. */
const PATIENCE = 20

/** Stumbles from object to object, trying whatever comes to hand, and makes for the goal at the end. */
export function playAtRandom(game: Game, level: Level, simulation: number, seed: number): Replay {
  const random = seeded(seed)
  const pick = <T>(list: readonly T[]): T => list[Math.floor(random() * list.length)]
  const replay: Replay = { format: 'foothold-replay', version: 1, simulation, inputs: [] }
  const goal = level.objects.find(({ role }) => role?.type === 'goal')
  const sights = level.objects.filter((object) => object !== goal && !object.parent)
  const held = (): string | undefined => pick(game.inventory)?.id

  function commandFor(object = ''): Command {
    const role = level.objects.find(({ id }) => id === object)?.role
    if (game.dialogue) return { type: 'choose', choice: Math.floor(random() * 3) }
    if (role?.type === 'code-lock' && random() < 0.6)
      return { type: 'enter-code', object, code: pick([role.code, '0']) }
    const item = held()
    if (item && random() < 0.15) return { type: 'combine', item, with: held() ?? item }
    if (item && random() < 0.03) return { type: 'inspect', item }
    return { type: 'use', object, ...(item && random() < 0.3 && { item }) }
  }

  let [sight, patience] = [pick(sights), PATIENCE]
  for (let ticks = 0; !game.won && ticks < 2 * TICKS;) {
    if (patience <= 0)
      [sight, patience] = [ticks > TICKS && goal && random() < 0.5 ? goal : pick(sights), PATIENCE]
    const [x, y, z] = sight.position ?? [0, 0, 0]
    const [dx, dy, dz] = [x - game.eye.x, y - game.eye.y, z - game.eye.z]
    const inSteps = (radians: number): number => Math.round((radians * 18_000) / Math.PI)
    const run: Run = [
      5 + Math.floor(random() * 25),
      pick([127, 127, 127, 90, 0, -60]),
      pick([0, 0, 0, 127, -80]),
      (inSteps(Math.atan2(-dx, -dz)) + 36_000) % 36_000,
      inSteps(Math.atan2(dy, Math.hypot(dx, dz))),
      random() < 0.1 ? 1 : 0,
    ]
    if (game.target || random() < 0.3) run.push(commandFor(game.target?.object ?? sight.id))
    for (const controls of controlsOf({ ...replay, inputs: [run] })) game.step(controls)
    replay.inputs.push(run)
    ticks += run[0]
    patience -= Math.hypot(dx, dz) < 1.5 ? 6 : 1
  }
  return replay
}
