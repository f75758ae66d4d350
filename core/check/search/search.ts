import { append } from '../append.ts'
import type { Stance, Thing } from '../../play/baked.ts'
import type { Explorer } from '../explore/explorer.ts'
import { NONE } from '../explore/graph.ts'
import type { Layout } from '../explore/layouts.ts'
import type { Consequences, Sequel } from './consequences.ts'
import { Harmless, undoes } from './harmless.ts'
import type { Act, State } from './model.ts'
import type { Site, Sites } from './sites.ts'
import { surest, type Choice } from './surest.ts'
import { NO_ZONES, Terrain, type Link, type Region } from './terrain.ts'

/**
 * `exact` tries everything in every order. `eager` does each harmless act as soon as it can be done.
 * `forgetful` does the same, but also tries leaving each one undone for as long as it can.
 */
export type Strategy = 'exact' | 'eager' | 'forgetful'

/** The player somewhere in a region, with the puzzle in a state. */
export interface Situation {
  number: number
  state: State
  region: Region
  /** The benefit that they are doing without, `MAY_FORGET` or `FORGETS_NOTHING`. */
  forgone: string
  ways: Way[]
  /** Whether more may follow from it than the search has seen. */
  open: boolean
}

/** One way on from a situation: by any of some links, by an act, or by no more than a change of mind. */
export interface Way {
  from: Situation
  /** Absent after a win, and where the player never stands again. */
  to: Situation | undefined
  sequel: Sequel
  links?: Link[]
  act?: Act
  /** Absent for an act that is the same anywhere. */
  site?: Site
  harmless?: boolean
}

export interface Searching {
  explorer: Explorer
  consequences: Consequences
  sites: Sites
  spawn: Stance
}

const MAY_FORGET = ''
const FORGETS_NOTHING = '\n'

/** One pass through the puzzle, over the ground that has been explored. It notes what ground it lacked. */
export class Search {
  readonly terrain: Terrain
  readonly start: Sequel
  /** The first is where the player starts. */
  readonly situations: Situation[] = []
  /** By thing, the first situation in which it was within reach. */
  readonly reached = new Map<Thing, Situation>()
  /** Nodes to expand before the next pass. */
  readonly wanted = new Map<Layout, Set<number>>()
  /** Whether it stopped at its limit of situations. */
  overflowed = false
  /** Whether it met any harmless act, without which every strategy is the same. */
  reduced = false

  private readonly context: Searching
  private readonly strategy: Strategy
  private readonly harmless: Harmless
  private readonly known = new Map<string, Situation>()

  constructor(context: Searching, strategy: Strategy, mostSituations: number, terrain?: Terrain) {
    const { explorer, consequences, spawn } = context
    consequences.model.refresh()
    this.context = context
    this.strategy = strategy
    this.harmless = new Harmless(consequences.model)
    this.start = consequences.ofStart(spawn)
    this.terrain = terrain?.isCurrent ? terrain : new Terrain(explorer)
    this.situationAfter(this.start, strategy === 'forgetful' ? MAY_FORGET : FORGETS_NOTHING)

    let limit = mostSituations
    for (const situation of this.situations) {
      if (situation.number >= limit || this.situations.length > mostSituations) break
      this.expand(situation)
      // Another pass is certain, so this one need only gather a fair share of work for the explorer.
      if (limit === mostSituations && this.needsAnotherPass && !explorer.isSpent)
        limit = Math.min(limit - 1, 2 * situation.number + 32)
    }
    this.overflowed = this.situations.length > mostSituations
  }

  get needsAnotherPass(): boolean {
    return this.wanted.size > 0 || this.terrain.isStale || this.context.consequences.model.isStale
  }

  private expand(situation: Situation): void {
    const { state, region, forgone } = situation
    situation.open = region.unknown.length > 0
    for (const node of region.unknown) this.want(node, state.layout)
    const acts = this.context.consequences.model.actsIn(state)
    if (state.puzzle.dialogue >= 0) return acts.forEach((act) => this.tryAct(situation, act))

    const chances = this.strategy === 'exact' ? [] : this.harmlessActs(situation, acts)
    const chance = chances.find(({ benefit }) => benefit !== forgone)
    if (chance) {
      const { benefit, ...way } = chance
      this.reduced = true
      this.add(situation, way, forgone)
      if (forgone !== MAY_FORGET) return
      this.add(situation, { sequel: this.staying(situation, state) }, benefit)
      return this.tryExits(situation, FORGETS_NOTHING)
    }
    if (chances.length > 0) this.add(situation, { sequel: this.staying(situation, state) }, FORGETS_NOTHING)
    this.tryExits(situation, forgone)
    for (const act of acts) if (!chances.some((one) => one.act === act)) this.tryAct(situation, act)
  }

  /** Those that the player can go and do, and come back from. The list ends at the first that is not forgone. */
  private harmlessActs(
    situation: Situation,
    acts: Act[],
  ): (Omit<Way, 'from' | 'to'> & { benefit: string })[] {
    const { explorer, consequences, sites } = this.context
    const { state, region } = situation
    const { terrain } = this
    const parts = terrain.partition(state.layout, consequences.passableIn(state))
    const chances = []
    for (const act of acts.filter((one) => !undoes(state, one))) {
      const near = act.thing
        ? sites.of(act.thing, state, terrain).filter(({ island }) => parts[island] === parts[region.main])
        : []
      if (act.type !== 'command' || (act.thing && near.length === 0)) continue
      const result = consequences.resultOf(state, act, near.at(0)?.node ?? this.anyNode(region))
      const benefit = this.harmless.benefitOf(state, act, result)
      if (benefit === undefined) continue
      const isClear = (node: number): boolean =>
        explorer.ride(node, state.layout, result.state.layout) === NONE
      const site = near.toSorted((a, b) => this.rank(b) - this.rank(a)).find(({ node }) => isClear(node))
      if ((act.thing && !site) || !isClear(this.anyNode(region))) continue
      if (act.thing && !this.reached.has(act.thing)) this.reached.set(act.thing, situation)
      const sequel = { ...this.staying(situation, result.state), errors: result.errors }
      chances.push({ act, site, sequel, benefit, harmless: true })
      if (benefit !== situation.forgone) break
    }
    return chances
  }

  private tryExits(situation: Situation, forgone: string): void {
    for (const links of situation.region.exits) {
      const sequel = this.context.consequences.ofEdge(situation.state, links[0].edges[0])
      this.add(situation, { links, sequel }, forgone)
    }
  }

  private tryAct(situation: Situation, act: Act): void {
    const { consequences, explorer } = this.context
    const { state, region, forgone } = situation
    const sites = this.sitesIn(situation, act)
    if (sites.length === 0) return
    if (act.thing && !this.reached.has(act.thing)) this.reached.set(act.thing, situation)
    const result = consequences.resultOf(state, act, sites[0].node)
    // Unless something moves, it makes no odds where in the region the player stands.
    const still = result.state.layout === state.layout && state.results.has(act.key)
    const anywhere = !act.thing && (still || region.islands.length === 1)
    const alike = new Map<Situation, Choice[]>()
    const offer = (to: Situation | undefined, { sequel, site }: Choice): void => {
      situation.ways.push({ from: situation, to, sequel, act, site: anywhere ? undefined : site })
    }
    for (const site of still ? sites.slice(0, 1) : sites) {
      const sequel = consequences.ofAct(state, act, site.node)
      const uneventful = sequel.journeys.length === 0 && sequel.errors.length === 0
      if (uneventful && sequel.state === state && !sequel.carried) continue
      const to = this.situationAfter(sequel, forgone, situation)
      if (uneventful && to) append(alike, to, { site, sequel })
      else offer(to, { site, sequel })
    }
    for (const [to, choices] of alike) offer(to, surest(choices, explorer.graph))
  }

  /** The best first. An act that needs no thing can be done on any island. */
  private sitesIn({ state, region }: Situation, { thing }: Act): Site[] {
    const { terrain } = this
    const parts = terrain.partition(state.layout, NO_ZONES)
    const sites = thing
      ? this.context.sites
          .of(thing, state, terrain)
          .filter(({ island }) => parts[island] === parts[region.main])
      : region.islands.map((island) => ({ node: terrain.nodesOn(island)[0], island, jump: false }))
    return sites.sort((a, b) => this.rank(b) - this.rank(a))
  }

  private rank({ island, jump }: Site): number {
    return jump ? 0 : this.terrain.sizeOf(island)
  }

  private anyNode({ main }: Region): number {
    return this.terrain.nodesOn(main)[0]
  }

  private staying({ region }: Situation, state: State): Sequel {
    return { state, node: this.anyNode(region), carried: false, journeys: [], entered: [], errors: [] }
  }

  private add(from: Situation, way: Omit<Way, 'from' | 'to'>, forgone: string): void {
    from.ways.push({ ...way, from, to: this.situationAfter(way.sequel, forgone, from) })
  }

  private situationAfter({ state, node }: Sequel, forgone: string, from?: Situation): Situation | undefined {
    if (node === NONE) return undefined
    if (node >= this.terrain.nodes) {
      this.want(node, state.layout)
      if (from) from.open = true
      return undefined
    }
    const region = this.terrain.regionOf(this.terrain.islandOf[node], state.layout)
    const key = `${state.number} ${region.number} ${forgone}`
    let situation = this.known.get(key)
    if (!situation) {
      situation = { number: this.situations.length, state, region, forgone, ways: [], open: true }
      this.situations.push(situation)
      this.known.set(key, situation)
    }
    return situation
  }

  private want(node: number, layout: Layout): void {
    this.wanted.set(layout, (this.wanted.get(layout) ?? new Set<number>()).add(node))
  }
}
