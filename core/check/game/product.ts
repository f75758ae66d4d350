import { append } from '../append.ts'
import { momentAfter, type Search, type SearchGraph } from '../puzzle/search.ts'
import type { Departure, Entry, Situation, Way } from '../puzzle/situations.ts'
import type { State } from '../puzzle/states.ts'
import type { Arriving, Context, Contexts } from './contexts.ts'

/** A level's situations, copied for one state of the rest of the game. */
interface Copy {
  context: Context
  situations: Map<Situation, Situation>
  states: Map<State, State>
  /** By the key of an ending. */
  exits: Map<string, { departure: Departure; doorway?: Doorway }>
}

/** One way of coming into a level, in one context. */
interface Doorway extends Arriving {
  /** The ways out of other levels that lead here, and the ways in that follow them. */
  exits: Way[]
  entrances: Way[]
}

/** The copies of one level. */
interface Part {
  own?: Search
  root: Omit<Situation, 'state' | 'region'> & Partial<Situation>
  situations: Situation[]
  /** By the copy of a state, and by the state itself. */
  known: Map<State, Situation[]>
  /** Those that the level's search has yet to be run from. */
  waiting: Doorway[]
}

/** With the ways between them, this many take about half a gigabyte. */
const MOST_SITUATIONS = 400_000

/**
 * The graph of a whole game: the product of each level's search with the states of the others. A level is searched
 * once for each way of coming in, and only copied for all that passes through it, which costs next to nothing.
 */
export class Product {
  private readonly contexts: Contexts
  private readonly parts: Part[]
  private readonly copies = new Map<string, Copy>()
  private readonly doorways = new Map<string, Doorway>()
  private readonly unexpanded: { copy: Copy; own: Situation; situation: Situation }[] = []
  private expanded = 0

  constructor(contexts: Contexts, levels: number) {
    this.contexts = contexts
    this.parts = Array.from({ length: levels }, () => ({
      root: { number: -1, forgone: [], ways: [], isOpen: false },
      situations: [],
      known: new Map<State, Situation[]>(),
      waiting: [],
    }))
    this.doorwayFor(contexts.start())
  }

  get isOverflowed(): boolean {
    return this.unexpanded.length > MOST_SITUATIONS
  }

  /** The first level that has ways in which it has not been searched from. */
  get next(): { level: number; entries: Entry[] } | undefined {
    const level = this.isOverflowed ? -1 : this.parts.findIndex(({ waiting }) => waiting.length > 0)
    return level < 0 ? undefined : { level, entries: this.parts[level].waiting.map(({ entry }) => entry) }
  }

  /** Goes on through a level that has been searched from those. False if that was not the search that it has copied so far. */
  extend(level: number, own: Search): boolean {
    const part = this.parts[level]
    if ((part.own ??= own) !== own) return false
    const root = Object.assign(part.root, { state: own.root.state, region: own.root.region })
    const ways = new Map<string | undefined, Way[]>()
    for (const way of own.root.ways) append(ways, way.doing.entry?.key, way)
    for (const { context, entry, exits, entrances } of part.waiting.splice(0)) {
      const copy = this.copyFor(context)
      for (const way of ways.get(entry.key) ?? []) {
        const entrance = this.copyOf(way, root, copy)
        entrance.doing = { ...way.doing, entry }
        if (exits.length > 0) entrance.exits = exits
        entrances.push(entrance)
        root.ways.push(entrance)
      }
    }
    for (; this.expanded < this.unexpanded.length && !this.isOverflowed; this.expanded++) {
      const { copy, own: from, situation } = this.unexpanded[this.expanded]
      situation.isOpen = from.isOpen
      situation.ways = from.ways.map((way) => this.copyOf(way, situation, copy))
    }
    return true
  }

  /** `searches` has one for each level, reached or not. */
  graphs(searches: Search[]): SearchGraph[] {
    for (const { exits } of this.parts.flatMap(({ waiting }) => waiting))
      for (const { from } of exits) from.isOpen = true
    return this.parts.map(({ root, situations, known }, level) => {
      const { parts, limits, liftLimits, isBounded, root: own } = searches[level]
      return {
        ...{ parts, limits, liftLimits, isBounded, situations },
        root: Object.assign(root, { state: own.state, region: own.region }),
        situationsIn: (state) => known.get(state) ?? [],
      }
    })
  }

  private copyFor(context: Context): Copy {
    const copy = this.copies.get(context.key) ?? {
      context,
      situations: new Map(),
      states: new Map(),
      exits: new Map(),
    }
    this.copies.set(context.key, copy)
    return copy
  }

  private copyOf(way: Way, from: Situation, copy: Copy): Way {
    const { own } = this.parts[copy.context.level]
    const state = way.state === way.from.state ? from.state : stateIn(copy, way.state)
    const copied = { ...way, from, state, to: way.to && this.situationIn(copy, way.to) }
    if (!way.wins || !own) return copied

    const moment = momentAfter(own, way)
    const key = own.parts.model.endingKeyOf(moment)
    let exit = copy.exits.get(key)
    if (!exit) {
      const { departure, arriving } = this.contexts.leave(copy.context, moment)
      copy.exits.set(key, (exit = { departure, doorway: arriving && this.doorwayFor(arriving) }))
    }
    const { departure, doorway } = exit
    doorway?.exits.push(copied)
    return Object.assign(copied, {
      departure,
      onward: departure.to.type === 'win' ? undefined : (doorway?.entrances ?? []),
    })
  }

  private situationIn(copy: Copy, own: Situation): Situation {
    let situation = copy.situations.get(own)
    if (situation) return situation
    const { situations, known } = this.parts[copy.context.level]
    const state = stateIn(copy, own.state)
    situation = { ...own, number: this.unexpanded.length, state, ways: [], isOpen: true }
    copy.situations.set(own, situation)
    situations.push(situation)
    for (const key of [state, own.state]) append(known, key, situation)
    this.unexpanded.push({ copy, own, situation })
    return situation
  }

  private doorwayFor(arriving: Arriving): Doorway {
    const key = `${arriving.context.key} ${arriving.entry.key}`
    let doorway = this.doorways.get(key)
    if (doorway) return doorway
    this.doorways.set(key, (doorway = { ...arriving, exits: [], entrances: [] }))
    this.parts[arriving.entry.level].waiting.push(doorway)
    return doorway
  }
}

function stateIn({ states }: Copy, own: State): State {
  const state = states.get(own) ?? { ...own }
  states.set(own, state)
  return state
}
