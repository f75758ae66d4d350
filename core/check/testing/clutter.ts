import { seeded } from '../../collision/testing/wander.ts'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import { block, goalAt, levelOf, spawnAt, wallsRound, type Span } from './sites.ts'

/** A walled yard with a crate, pillar, ramp or flight of stairs for every 6 m², at any angle. */
export function clutteredLevel(area: number): Level {
  const random = seeded(area)
  const half = Math.sqrt(area) / 2
  const yard: Span = [-half, half]
  const clutter = Array.from({ length: Math.round(area / 6) }, (_, n): LevelObject => {
    const type = (['box', 'box', 'box', 'cylinder', 'ramp', 'stairs'] as const)[n % 6]
    const height = random(0.2, type === 'box' || type === 'cylinder' ? 2.4 : 1)
    return {
      id: `thing-${n}`,
      position: [random(3 - half, half - 3), height / 2, random(-half, half)],
      rotation: [0, random(0, 360), 0],
      shape: { type, size: [random(0.4, 2), height, random(type === 'box' ? 0.4 : 1.2, 2)] },
    }
  })
  const objects = [
    block(yard, [-1, 0], yard),
    ...wallsRound(yard, yard, [-1, 8]),
    ...clutter,
    spawnAt(1 - half, 0, 0),
    goalAt(half - 1, 0, 0),
  ]
  return levelOf(objects, { player: { jumpHeight: 0.9 } })
}
