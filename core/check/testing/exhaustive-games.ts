import type { GameOptions } from '../game/check-game.ts'
import { successors } from './exhaustive.ts'
import { checkLevels, pathOf } from './games.ts'
import { buildGame, randomGame, type GamePlan } from './random-games.ts'

// A second opinion on a game. It holds every level's state at once, and shares no code with the game or the checker.

interface GameWorld {
  level: number
  room: number
  held: string[]
  power: boolean
  /** By level. */
  facts: string[][]
}

const WON = 'won'
const MOST_WORLDS = 60_000

/** Nothing if the game has too many states to try them all. */
export function solveGameExhaustively(game: GamePlan) {
  const keyOf = ({ level, room, held, power, facts }: GameWorld) =>
    level === game.levels.length
      ? WON
      : JSON.stringify([level, room, held.toSorted(), power, facts.map((own) => own.toSorted())])
  const start: GameWorld = { level: 0, room: 0, held: [], power: false, facts: game.levels.map(() => []) }
  const worlds = new Map([[keyOf(start), start]])
  const [onward, sources] = [new Map<string, string[]>(), new Map<string, string[]>()]
  for (const [key, world] of worlds) {
    if (worlds.size > MOST_WORLDS) return undefined
    const all = key === WON ? [] : nextWorlds(game, world)
    onward.set(key, all.map(keyOf))
    for (const next of all) {
      const nextKey = keyOf(next)
      if (!worlds.has(nextKey)) worlds.set(nextKey, next)
      if (!sources.get(nextKey)?.push(key)) sources.set(nextKey, [key])
    }
  }
  const spread = (
    first: string,
    by: Map<string, string[]>,
    allows: (key: string) => boolean = () => true,
  ) => {
    const found = new Set([first])
    for (const key of found) for (const other of by.get(key) ?? []) if (allows(other)) found.add(other)
    return found
  }
  const hopeful = worlds.has(WON) ? spread(WON, sources).size : 0
  const skipped = game.required.filter(({ level, id }) => {
    const isUnmet = (key: string) =>
      key === WON || !worlds.get(key)!.facts[level].some((fact) => fact.endsWith(` ${id}`))
    return spread(keyOf(start), onward, isUnmet).has(WON)
  })
  return {
    outcome: hopeful === 0 ? 'unwinnable' : hopeful < worlds.size ? 'losable' : 'sound',
    skipped: skipped.map(({ level, id }) => `${pathOf(level)} ${id}`).sort(),
  }
}

function nextWorlds({ levels, ways }: GamePlan, world: GameWorld): GameWorld[] {
  const { level, room, held, power, facts } = world
  const here = successors(levels[level], {
    room,
    held,
    facts: [...facts[level], ...(power ? ['power'] : [])],
  })
  const exits = ways.filter((way) => way.from === level && way.room === room)
  if (room === levels[level].goal) exits.push({ from: level, room, to: level + 1 })
  const earliest = Math.min(...ways.map(({ to }) => to))
  return [
    ...here.map((next) => ({
      ...next,
      level,
      power: next.facts.includes('power'),
      facts: facts.with(
        level,
        next.facts.filter((fact) => fact !== 'power'),
      ),
    })),
    ...exits.map(({ to, arrivesIn = 0 }) => ({
      ...world,
      level: to,
      room: arrivesIn,
      facts: level < earliest ? facts.with(level, []) : facts,
    })),
  ]
}

/** The second opinion on a random game, and how the checker differs from it. Nothing if there is no second opinion. */
export async function compareOnGame(seed: number, options: GameOptions = {}) {
  const plan = randomGame(seed)
  const expected = solveGameExhaustively(plan)
  if (!expected) return undefined
  const { kinds, outcomeOf, ...report } = await checkLevels(buildGame(plan, seed), options)
  const has = (...some: string[]) => some.some((kind) => kinds.includes(kind))
  const outcome = has('undecided')
    ? 'undecided'
    : has('unwinnable')
      ? 'unwinnable'
      : has('softlock', 'trap')
        ? 'losable'
        : 'sound'
  const skipped = report.findings.flatMap(({ kind, level, objects }) =>
    kind === 'skippable' ? `${level} ${objects[0]}` : [],
  )
  const differences: string[] = []
  if (outcome !== expected.outcome) differences.push(`It is ${outcome}, not ${expected.outcome}.`)
  if (skipped.sort().join() !== expected.skipped.join())
    differences.push(`It skips "${skipped.join()}", not "${expected.skipped.join()}".`)
  if ((report.verdict === 'pass') !== (expected.outcome === 'sound' && expected.skipped.length === 0))
    differences.push(`Its verdict is ${report.verdict}.`)

  const shown = report.findings.filter(({ kind }) => ['softlock', 'trap', 'skippable'].includes(kind))
  const walked = outcome === 'unwinnable' ? [] : [{ kind: 'walkthrough', replay: report.walkthrough }]
  for (const { kind, replay } of [...walked, ...shown]) {
    const end = await outcomeOf(replay)
    if (end !== (['walkthrough', 'skippable'].includes(kind) ? 'won' : 'ended'))
      differences.push(`The replay of its ${kind} is ${end}.`)
  }
  const told = report.findings.map(({ level, message }) => `${level}: ${message}`)
  return { plan, expected, differences: differences.length > 0 ? [...differences, ...told] : [] }
}
