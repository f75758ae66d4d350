import {
  carriedOut,
  destinationFrom,
  NOTHING_CARRIED,
  stateOnEntering,
  type Carried,
} from '../../play/campaign/travel.ts'
import { realState } from '../crates/states.ts'
import { stanceValue, type Facts, type Value, type Values } from '../puzzle/facts.ts'
import type { Knowledge } from '../puzzle/knowledge.ts'
import { keyAtAnyTime, type Moment } from '../puzzle/model.ts'
import type { Departure, Entry } from '../puzzle/situations.ts'
import { namesIn, type Liveness, type Name } from './sharing.ts'

/** All of a game's state that a level's own search does not hold, while the player is in that level. */
export interface Context {
  key: string
  level: number
  /** What goes through the level unchanged. */
  passing: Carried
  /** By level, each other one that the player may come back to, as it was left. */
  left: (Left | undefined)[]
}

interface Left {
  moment: Moment
  /** The same for the same moment. */
  number: number
}

export interface Arriving {
  context: Context
  entry: Entry
}

/** The rules of going from level to level, on the search's moments. */
export class Contexts {
  private readonly paths: readonly string[]
  private readonly levels: readonly Knowledge[]
  private readonly liveness: Liveness
  private readonly left = new Map<string, Left>()

  constructor(paths: readonly string[], levels: readonly Knowledge[], liveness: Liveness) {
    this.paths = paths
    this.levels = levels
    this.liveness = liveness
  }

  start(): Arriving {
    return this.arrive(0, undefined, NOTHING_CARRIED, [])
  }

  /** `moment` is the level as it is won. */
  leave({ level, passing, left }: Context, moment: Moment): { departure: Departure; arriving?: Arriving } {
    const { facts, sharing } = this.levels[level]
    const { values } = moment
    const exit = String(values[facts.exit]) || undefined
    const to = destinationFrom(this.paths, level, facts.logic, { exit })
    const brought = valuesIn(facts, passing)
    const valueOf = (fact: number): Value => (sharing.exported.has(fact) ? values : brought)[fact]
    const state = {
      inventory: [...facts.items]
        .flatMap(([item, fact]) => new Array<string>(Number(valueOf(fact))).fill(item))
        .sort(),
      variables: facts.variables.map(valueOf),
    }
    const all = carriedOut(facts.logic, state, passing)
    const carried = only(all, (name) => this.liveness.live[level].has(name))
    const departure = { from: level, exit, to, carried }
    if (to.type !== 'level') return { departure }

    const now = left.slice()
    if (sharing.isRevisited) now[level] = this.leftAs(level, moment, all)
    return { departure, arriving: this.arrive(to.level, to.at, carried, now) }
  }

  /** Without what coming in again will set anew. */
  private leftAs(level: number, { values, timers, parked }: Moment, carried: Carried): Left {
    const { facts } = this.levels[level]
    const taken = valuesIn(facts, carried)
    const shared = namesIn(facts).flatMap(([name, fact]) =>
      this.liveness.shared.has(name) && (name.startsWith('item') || taken[fact] === values[fact]) ? fact : [],
    )
    const kept = values.slice()
    for (const fact of [...shared, facts.safePoint, facts.won, facts.exit]) kept[fact] = facts.initial[fact]
    const moment = { values: kept, timers, parked }
    const key = `${level} ${keyAtAnyTime(facts, moment)}`
    const left = this.left.get(key) ?? { moment, number: this.left.size }
    this.left.set(key, left)
    return left
  }

  private arrive(level: number, at: string | undefined, carried: Carried, all: Context['left']): Arriving {
    const { facts, sharing } = this.levels[level]
    const { logic } = facts
    const { live, ahead } = this.liveness
    const was = all.at(level)?.moment
    const own = was?.values ?? facts.initial
    const brought = valuesIn(facts, carried, own)
    const values = own.slice()
    for (const fact of sharing.imported) values[fact] = brought[fact]
    const left = at === undefined || !was ? undefined : realState(logic, facts.stateOf(own))
    const place = at === undefined ? null : stateOnEntering(logic, left, carried, at).safePoint
    values[facts.safePoint] = stanceValue(place)

    const moment = { values, timers: was?.timers ?? [], parked: was?.parked ?? [] }
    const stance = place ?? logic.spawn ?? { position: [0, 0, 0], yaw: 0 }
    const key = `${was ? 'again' : 'first'} ${keyOf(facts, moment)}`
    const entry = { key, level, path: this.paths[level], moment, at, stance, isFirst: !was, carried }

    // What the level itself changes is in its own state, unless it is a variable of another type there.
    const held = new Set(namesIn(facts).flatMap(([name, fact]) => (sharing.exported.has(fact) ? name : [])))
    for (const { id, value } of carried.variables)
      if (logic.variables.some((one) => one.id === id && typeof one.value !== typeof value))
        held.delete(`variable ${id}`)
    const passing = only(carried, (name) => live[level].has(name) && !held.has(name))
    const others = this.paths.map((_, other) =>
      other !== level && ahead[level].has(other) ? all.at(other) : undefined,
    )
    const contextKey = JSON.stringify([level, passing, others.map((one) => one?.number)])
    return { entry, context: { key: contextKey, level, passing, left: others } }
  }
}

/** A level's values, with what is carried in place of its own. */
function valuesIn(facts: Facts, { inventory, variables }: Carried, own: Values = facts.initial): Values {
  const values = own.slice()
  for (const [item, fact] of facts.items) values[fact] = inventory.filter((held) => held === item).length
  facts.logic.variables.forEach(({ id, value }, at) => {
    const brought = variables.find((one) => one.id === id)?.value
    if (brought !== undefined && typeof brought === typeof value) values[facts.variables[at]] = brought
  })
  return values
}

function only({ inventory, variables }: Carried, keeps: (name: Name) => boolean): Carried {
  return {
    inventory: inventory.filter((item) => keeps(`item ${item}`)),
    variables: variables.filter(({ id }) => keeps(`variable ${id}`)),
  }
}

function keyOf({ initial }: Facts, { values, timers, parked }: Moment): string {
  return JSON.stringify([
    values.flatMap((value, fact) => (value === initial[fact] ? [] : [fact, value])),
    timers,
    parked,
  ])
}
