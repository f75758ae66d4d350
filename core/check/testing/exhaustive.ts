import { seeded } from '../../collision/testing/wander.ts'
import type { Condition } from '../../level/schema/logic.ts'
import type { CheckOptions } from '../check-baked.ts'
import type { Report } from '../report.ts'
import { build, randomPlan, type Plan } from './random-puzzles.ts'
import { check } from './sites.ts'

// A second opinion on a plan. It shares no code with the game or the checker, and tries everything in every order.

interface World {
  room: number
  held: string[]
  /** Such as `on lever`, `gone key` and `unlocked gate`. */
  facts: string[]
}

export function solveExhaustively(plan: Plan): 'sound' | 'unwinnable' | 'losable' {
  const keyOf = ({ room, held, facts }: World) => JSON.stringify([room, held.toSorted(), facts.toSorted()])
  const start: World = { room: 0, held: [], facts: [] }
  const worlds = new Map([[keyOf(start), start]])
  const sources = new Map<string, string[]>()
  for (const [key, world] of worlds) {
    for (const next of successors(plan, world)) {
      const nextKey = keyOf(next)
      if (!worlds.has(nextKey)) worlds.set(nextKey, next)
      sources.set(nextKey, [...(sources.get(nextKey) ?? []), key])
    }
  }
  const winning = new Set([...worlds].flatMap(([key, { room }]) => (room === plan.goal ? key : [])))
  for (const key of winning) for (const source of sources.get(key) ?? []) winning.add(source)
  return winning.size === 0 ? 'unwinnable' : winning.size < worlds.size ? 'losable' : 'sound'
}

export function successors(plan: Plan, from: World): World[] {
  const all: World[] = []
  let world = from
  const is = (fact: string) => world.facts.includes(fact)
  const holds = (item: string) => world.held.includes(item)
  const drop = (item: string) => world.held.splice(world.held.indexOf(item), 1)
  const set = (fact: string, value = true) =>
    (world.facts = [...world.facts.filter((one) => one !== fact), ...(value ? [fact] : [])])
  const branch = (change: () => unknown) => {
    all.push((world = structuredClone(from)))
    change()
    world = from
  }
  const met = (one: Condition) =>
    one.type === 'variable'
      ? is('power')
      : 'item' in one
        ? holds(one.item) === (one.type === 'has')
        : is(`on ${one.object}`) === (one.type === 'is-on')
  const fire = (id: string, when: string) => {
    for (const wire of [...plan.wires, ...plan.scripted]) {
      if (wire.from !== id || wire.when !== when || !(wire.allOf ?? []).every(met)) continue
      for (const action of wire.do ?? []) {
        if ('object' in action)
          set(
            `on ${action.object}`,
            action.type === 'toggle' ? !is(`on ${action.object}`) : action.type === 'open',
          )
        else set('power')
      }
    }
  }
  const turn = (id: string, on: boolean) => {
    set(`on ${id}`, on)
    fire(id, on ? 'on' : 'off')
  }

  for (const { rooms, door } of plan.passages.filter(({ rooms }) => rooms.includes(from.room))) {
    const other = rooms[0] + rooms[1] - from.room
    const key = door?.role.needs
    if (!door || is(`on ${door.id}`)) {
      if (plan.heights[other] <= plan.heights[from.room]) branch(() => (world.room = other))
    } else if (key && is(`unlocked ${door.id}`)) {
      branch(() => set(`on ${door.id}`))
    } else if (key && holds(key)) {
      branch(() => [door.role.consumes && drop(key), set(`unlocked ${door.id}`), set(`on ${door.id}`)])
    }
  }
  for (const { id, role } of plan.things.filter(({ room }) => room === from.room)) {
    const on = is(`on ${id}`)
    if (is(`spent ${id}`)) continue
    if (role.type === 'item') branch(() => [set(`spent ${id}`), world.held.push(role.item)])
    if (role.type === 'note') branch(() => set(`spent ${id}`))
    if (role.type === 'switch')
      branch(() => [set(`spent ${id}`, role.once === true), turn(id, !on), fire(id, 'use')])
    if (role.type === 'trigger') branch(() => [set(`spent ${id}`, role.once === true), fire(id, 'enter')])
    if (role.type === 'code-lock' && !on && is(`spent ${role.clue}`)) branch(() => turn(id, true))
    if (role.type === 'socket' || role.type === 'plate') {
      const item = role.takes!
      if (!on && holds(item)) branch(() => [drop(item), turn(id, true)])
      if (on && (role.type === 'plate' || role.givesBack))
        branch(() => [world.held.push(item), turn(id, false)])
    }
  }
  for (const recipe of plan.recipes) {
    if (holds(recipe.combine) && holds(recipe.with))
      branch(() => [drop(recipe.combine), drop(recipe.with), world.held.push(recipe.makes)])
  }
  return all
}

/** A report in the words of a search of rooms, or its verdict if it has no such words. */
export function outcomeOf({ verdict, findings }: Report): string {
  const kinds = findings.map(({ kind }) => kind)
  const errors = findings.filter(({ severity }) => severity === 'error')
  if (kinds.includes('undecided')) return 'undecided'
  if (verdict === 'pass') return 'sound'
  if (kinds.includes('unwinnable')) return 'unwinnable'
  const isLoss = errors.every(({ kind, replay }) => (kind === 'softlock' || kind === 'trap') && replay)
  return verdict === 'fail' && isLoss ? 'losable' : verdict
}

/** The second opinion on a random puzzle, and how the checker differs from it, if it does. */
export async function compareOn(seed: number, options: CheckOptions = {}) {
  const plan = randomPlan(seed)
  const expected = solveExhaustively(plan)
  const { level, scripts } = build(plan, seeded(seed))
  const report = await check(level, scripts, options)
  const found = outcomeOf(report)
  const wins = expected === 'unwinnable' || (await report.outcomeOf(report.walkthrough)) === 'won'
  const told = report.findings.map(({ message }) => message).join(' ')
  return {
    expected,
    difference: found === expected && wins ? undefined : `${found}, not ${expected}: ${told}`,
    document: { level, scripts },
  }
}
