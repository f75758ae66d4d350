import { expect } from 'vitest'
import type { Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { Role } from '../../level/schema/roles.ts'
import { box } from '../../play/testing/levels.ts'
import { block, check, goalAt, levelOf, spawnAt, thingAt, wallsRound, type Span } from './sites.ts'

export const ROOM: Span = [-3, 3]
export const open = (object: string) => ({ type: 'open', object }) as const
export const close = (object: string) => ({ type: 'close', object }) as const
export const lever = thingAt('lever', -2.5, 1.2, 4, { type: 'switch' })

/** A hall cut in two by a gate at z = 0, with the spawn on the near side and the goal on the far. */
export function gated(
  gate: Partial<Role & { type: 'door' }>,
  objects: LevelObject[],
  more: Partial<Level> = {},
  { length = 6, wall = 4 } = {},
) {
  const hall: Span = [-4, length]
  return levelOf(
    [
      ...wallsRound(ROOM, hall),
      block(ROOM, [-0.3, 0], hall),
      block([-3, -0.7], [0, wall], [-0.1, 0.1]),
      block([0.7, 3], [0, 4], [-0.1, 0.1]),
      box('gate', [0, 1.25, 0], [1.4, 2.5, 0.1], { type: 'door', byHand: false, ...gate }),
      spawnAt(2, 0, 5),
      goalAt(0, 0, -3.4),
      ...objects,
    ],
    more,
  )
}

/** The goal is on a balcony 3 m up, beside a lift. */
export function lifted(
  lift: Partial<Role & { type: 'lift' }>,
  objects: LevelObject[] = [],
  more: Partial<Level> = {},
) {
  const car = box('lift', [0, 0, 1], [2, 0.2, 2], { type: 'lift', stops: [[0, 2.9, 0]], ...lift })
  const hall: Span = [-4, 6]
  const fixed = [
    ...wallsRound(ROOM, hall, [-1, 8]),
    block(ROOM, [-0.3, 0], hall),
    block(ROOM, [0, 3], [-4, 0]),
  ]
  return levelOf([...fixed, car, spawnAt(2, 0, 5), goalAt(0, 3, -3.4), ...objects], more)
}

export async function won(level: Level, scripts?: Record<string, string>) {
  const result = await check(level, scripts)
  expect(
    result.findings
      .filter(({ severity, kind }) => severity === 'error' || kind === 'undecided')
      .map(({ message }) => message),
  ).toEqual([])
  expect(result.verdict).toBe('pass')
  expect(await result.outcomeOf(result.walkthrough)).toBe('won')
  return result
}
