import type { Triple } from '../../geometry/vec3.ts'
import { emptyLevel, type Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { Role } from '../../level/schema/roles.ts'
import { bakeLevel, type LoadCollider } from '../bake.ts'
import type { PlayEvent } from '../events.ts'
import { quantise, yawTowards, type Command, type Controls } from '../input.ts'
import { Recorder } from '../replay.ts'
import { createSimulation } from '../simulation.ts'

export function box(
  id: string,
  position: Triple,
  size: Triple,
  role?: Role,
  more: Partial<LevelObject> = {},
): LevelObject {
  return { id, position, shape: { type: 'box', size }, role, ...more }
}

/** A floor 40 m square at height 0, with the spawn in the middle, facing -Z. */
export function yard(objects: LevelObject[] = [], more: Partial<Level> = {}): Level {
  const floor = box('floor', [0, -0.5, 0], [40, 1, 40])
  return {
    ...emptyLevel('Yard'),
    objects: [floor, { id: 'start', role: { type: 'spawn' } }, ...objects],
    ...more,
  }
}

export function bake(
  level: Level,
  scripts: Record<string, string> = {},
  load: LoadCollider = async () => undefined,
) {
  return bakeLevel({ level: { scripts: Object.keys(scripts), ...level }, scripts }, load)
}

/** Plays a level as a person would, keeping every event and a replay. */
export async function play(level: Level, scripts?: Record<string, string>, load?: LoadCollider) {
  const baked = await bake(level, scripts, load)
  const game = await createSimulation(baked)
  const recorder = new Recorder()
  const events: PlayEvent[] = game.takeEvents()

  function hold(controls: Controls, ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) {
      const input = quantise(controls)
      recorder.add(input)
      events.push(...game.step(input))
    }
  }

  /** Stops early if the player is moved elsewhere. */
  function walkTo(x: number, z: number, mostTicks = 600) {
    const moves = () => events.filter(({ type }) => type === 'moved').length
    const before = moves()
    for (let tick = 0; tick < mostTicks && moves() === before; tick++) {
      const [dx, dz] = [x - game.walker.position.x, z - game.walker.position.z]
      if (Math.hypot(dx, dz) < 0.05) return
      hold({ forward: 1, yaw: yawTowards(dx, dz) })
    }
  }

  return {
    baked,
    game,
    recorder,
    events,
    hold,
    walkTo,
    wait: (seconds: number) => hold({}, Math.round(seconds * 60)),
    order: (command: Command) => hold({ command }),
    use: (object: string, item?: string) => hold({ command: { type: 'use', object, item } }),
    isOn: (id: string) => game.puzzle.isOn(game.puzzle.find(id)!),
    seen: <T extends PlayEvent['type']>(type: T) =>
      events.filter((event) => event.type === type) as (PlayEvent & { type: T })[],
  }
}
