import { seeded } from '../../collision/testing/wander.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { quantise } from '../input.ts'
import { Recorder } from '../replay.ts'
import { box, yard } from './levels.ts'

/** A walled yard with something of everything that rounds: tilted junk, movers, volumes, and a script that does sums. */
export function obstacleCourse(): { level: Level; scripts: Record<string, string> } {
  const random = seeded(7)
  const junk = Array.from({ length: 14 }, (_, n): LevelObject => ({
    id: `junk-${n}`,
    position: [random(2, 6) * (n % 2 ? 1 : -1), random(-0.3, 0.3), random(-6, 6)],
    rotation: [random(-25, 25), random(0, 360), random(-25, 25)],
    shape: {
      type: (['box', 'ramp', 'stairs', 'cylinder'] as const)[n % 4],
      size: [random(1, 2), random(0.4, 1), random(1, 2)],
    },
  }))
  const objects: LevelObject[] = [
    { id: 'walls', position: [0, 3, 0], rotation: [0, 17, 0], shape: { type: 'room', size: [14, 8, 14] } },
    ...junk,
    box(
      'gate',
      [0, 1, -2],
      [3, 2, 0.2],
      { type: 'door', motion: 'hinge-left', angle: 110 },
      { rotation: [0, 31, 0] },
    ),
    box('lift', [0, 0.05, 3], [3, 0.1, 3], {
      type: 'lift',
      moves: 'always',
      stops: [
        [0, 0.25, 0],
        [1, 0.25, 1],
      ],
      pause: 0.5,
    }),
    box('middle', [0, 1, 0], [5, 2, 5], { type: 'trigger' }),
    box('camp', [-3, 1, 3], [4, 2, 4], { type: 'safe' }),
    box('spikes', [4, 0.5, -4], [3, 1, 3], { type: 'hazard' }),
  ]
  const script = `on.enter('middle', () => {
    const { eye, facing } = game.player()
    variables.sum += Math.sin(game.random() * 9) + Math.pow(game.castRay(eye, facing)?.distance ?? 1, 0.37)
    game.startTimer('gate', 0.5)
  })
  on.timer('gate', () => game.toggle('gate'))`
  return {
    level: yard(objects, { scripts: ['sums.ts'], variables: [{ id: 'sum', value: 0 }] }),
    scripts: { 'sums.ts': script },
  }
}

export function randomReplay(seed: number, runs: number) {
  const random = seeded(seed)
  const recorder = new Recorder()
  for (let run = 0; run < runs; run++) {
    const controls = {
      forward: random(0.3, 1),
      right: random(-1, 1),
      yaw: random(0, 360),
      pitch: random(-60, 60),
      jump: random(0, 1) < 0.2,
    }
    recorder.add(quantise(controls), Math.ceil(random(5, 60)))
  }
  return recorder.replay()
}
