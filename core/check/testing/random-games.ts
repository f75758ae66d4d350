import { seeded } from '../../collision/testing/wander.ts'
import type { Level } from '../../level/schema/level.ts'
import { box } from '../../play/testing/levels.ts'
import { solveExhaustively } from './exhaustive.ts'
import { pathOf } from './games.ts'
import { build, pointIn, randomPlan, type Plan } from './random-puzzles.ts'

/** Puzzles one after another, whose keys may lie in other levels. */
export interface GamePlan {
  levels: Plan[]
  /** Goals that lead to another level than the next, and to its spawn or a room of it. */
  ways: { from: number; room: number; to: number; arrivesIn?: number }[]
  /** Items and switches. */
  required: { level: number; id: string }[]
}

export function randomGame(seed: number): GamePlan {
  const random = seeded(seed)
  const chance = (share: number) => random() < share
  const below = (count: number) => Math.floor(random(0, count))
  // Levels that are faulty by themselves would leave nothing to find between them.
  const levels = Array.from({ length: 2 + below(4) }, () => {
    for (;;) {
      const plan = randomPlan(below(1e6))
      const isSmall = plan.heights.length <= 4 && plan.things.length <= 5
      if (isSmall && (solveExhaustively(plan) === 'sound' || chance(0.02))) return plan
    }
  })
  const game: GamePlan = { levels, ways: [], required: [] }
  const addWay = (from: number, to: number) => {
    const room = chance(0.75) ? 0 : below(levels[from].heights.length)
    const arrivesIn = chance(0.3) ? levels[to].goal : undefined
    if (!game.ways.some((way) => way.from === from && way.room === room))
      game.ways.push({ from, room, to, arrivesIn })
  }

  levels.forEach((plan, level) => {
    const key = plan.things.find(({ role }) => role.type === 'item')
    const other = chance(0.9) ? level - 1 - Number(chance(0.3)) : level + 1
    if (key && levels[other] && chance(0.6)) {
      plan.things.splice(plan.things.indexOf(key), 1)
      const home = levels[other]
      home.things.push({ ...key, id: `${key.id}-of-${level}`, room: below(home.heights.length) })
      if (chance(0.6)) addWay(Math.max(level, other), Math.min(level, other))
    }
    if (chance(0.1)) addWay(level, below(levels.length))
  })
  levels.forEach(({ things }, level) => {
    const thing = things.find(({ role }) => role.type === 'item' || role.type === 'switch')
    if (thing && chance(0.25)) game.required.push({ level, id: thing.id })
  })
  return game
}

/** By path. Each level is turned and shifted in its own way. */
export function buildGame({ levels, ways, required }: GamePlan, seed: number) {
  return levels.map((plan, number) => {
    const goals = ways.flatMap(({ from, room, to, arrivesIn }) => {
      const role = {
        type: 'goal' as const,
        leadsTo: pathOf(to),
        arriveAt: arrivesIn === undefined ? undefined : 'landing',
      }
      return from === number
        ? { room, object: box(`way-${room}`, pointIn(plan, room, -2.6, 1, 2.6), [0.8, 2, 0.8], role) }
        : []
    })
    const landing = {
      room: plan.goal,
      object: { id: 'landing', position: pointIn(plan, plan.goal, 2, 0, -2) },
    }
    const { level, scripts } = build({ ...plan, fittings: [...goals, landing] }, seeded(seed + number))
    const objects = level.objects.map((object) =>
      required.some(({ level: at, id }) => at === number && id === object.id)
        ? { ...object, required: true }
        : object,
    )
    return {
      level: { ...level, name: `Level ${number}`, objects, scripts: Object.keys(scripts) } as Level,
      scripts,
    }
  })
}
