import type { Exit } from '../../level/game/exits.ts'
import type { Level } from '../../level/schema/level.ts'
import { error, type Finding } from '../report.ts'
import { placedAt } from './rule.ts'

/** The goals of the level at this place in a game that name a level or an object which is not there. */
export function brokenExits(exits: Exit[], place: number, level: Level): Finding[] {
  return exits.flatMap(({ from, broken, owner }) =>
    from === place && broken
      ? error({ kind: 'broken-reference', message: broken.message, ...placedAt(level, owner) })
      : [],
  )
}
