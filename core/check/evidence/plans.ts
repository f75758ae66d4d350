import { NONE } from '../explore/graph.ts'
import type { Sequel } from '../search/consequences.ts'
import type { Act, State } from '../search/model.ts'
import type { Search, Searching, Situation, Way } from '../search/search.ts'
import type { Site } from '../search/sites.ts'
import { Heap } from './heap.ts'

/** Going somewhere, and there making one of some moves, or doing an act. */
export interface Leg {
  /** As it begins. */
  state: State
  edges?: number[]
  act?: Act
  site?: Site
  harmless?: boolean
  sequel: Sequel
}

// What makes a way long, to a reader.
const MOVE = 1
const ACT = 100
/** So that time is passed by standing still, and not by a ride. */
const AWAIT_LIFT = 150
const HAZARD = 1000
const FALL = 1_000_000

/** The shortest ways through a search, as legs for a pilot. */
export class Plans {
  private readonly context: Searching
  private readonly search: Search
  private readonly costs: number[]
  private readonly via: (Way | undefined)[] = []

  constructor(context: Searching, search: Search) {
    this.context = context
    this.search = search
    const { situations } = search
    this.costs = situations.map(({ number }) => (number === 0 ? 0 : Infinity))
    const done = new Uint8Array(situations.length)
    const frontier = new Heap()
    if (situations.length > 0) frontier.push(0, 0)
    while (frontier.size > 0) {
      const number = frontier.pop()
      if (done[number]) continue
      done[number] = 1
      for (const way of situations[number].ways) {
        const cost = this.costOf(way)
        if (!way.to || cost >= this.costs[way.to.number]) continue
        this.costs[way.to.number] = cost
        this.via[way.to.number] = way
        frontier.push(way.to.number, cost)
      }
    }
  }

  /** From the start, to the end of this way. */
  costOf({ from, act, sequel }: Way): number {
    const causes = sequel.journeys.map(({ cause }) =>
      cause === 'teleport' ? 0 : cause === 'hazard' ? HAZARD : FALL,
    )
    return (
      this.costs[from.number] +
      (act?.type === 'await-lift' ? AWAIT_LIFT : act ? ACT : MOVE) +
      causes.reduce((sum: number, cost) => sum + cost, 0)
    )
  }

  shortestFirst(ways: Way[]): Way[] {
    return ways.toSorted((a, b) => this.costOf(a) - this.costOf(b))
  }

  waysTo(situation: Situation): Way[] {
    const ways: Way[] = []
    for (let way = this.via[situation.number]; way; way = this.via[way.from.number]) ways.push(way)
    return ways.reverse()
  }

  /** Plain moves before the last are left out, for the pilot to find a better route. */
  legsThrough(last: Way): Leg[] {
    const matters = ({ act, links, sequel }: Way): boolean =>
      act !== undefined || (links !== undefined && (links[0].crossings !== 0 || sequel.carried))
    return [...this.waysTo(last.from).filter(matters), last].map(
      ({ from, links, act, site, harmless, sequel }) => ({
        state: from.state,
        edges: links?.flatMap(({ edges }) => edges),
        act,
        site,
        harmless,
        sequel,
      }),
    )
  }

  /** Leaves out each leg that may be, as long as the rest can still be done and `holds` of how it ends. */
  trim(legs: Leg[], mayGo: (leg: Leg) => boolean, holds: (sequel: Sequel) => boolean): Leg[] {
    let kept = legs
    for (let at = legs.length - 2; at >= 0; at--) {
      if (!mayGo(kept[at])) continue
      const head = kept.slice(0, at)
      const tail = this.redo(head, kept.slice(at + 1))
      if (tail && holds(tail[tail.length - 1].sequel)) kept = [...head, ...tail]
    }
    return kept
  }

  /** The same legs after other ones than they were planned for, if that can be done. */
  private redo(head: Leg[], legs: Leg[]): Leg[] | undefined {
    const { consequences, explorer, sites } = this.context
    const { terrain, start } = this.search
    const { graph } = explorer
    const redone: Leg[] = []
    let { state, node } = head.at(-1)?.sequel ?? start
    for (const leg of legs) {
      if (node === NONE || node >= terrain.nodes) return undefined
      const now = state
      const reach = terrain.reachFrom(terrain.islandOf[node], now.layout, consequences.passableIn(now))
      const { act, site } = leg
      let edges: number[] | undefined
      let sequel: Sequel
      if (act) {
        if (!consequences.model.actsIn(now).some(({ key }) => key === act.key)) return undefined
        if (site && !reach.has(site.island)) return undefined
        if (act.thing && !sites.of(act.thing, now, terrain).some((one) => one.node === site?.node))
          return undefined
        sequel = consequences.ofAct(now, act, site?.node ?? node)
      } else {
        edges = leg.edges?.filter(
          (edge) =>
            reach.has(terrain.islandOf[graph.from[edge]]) &&
            now.layout.meets(graph.conditions.all[graph.condition[edge]]),
        )
        if (!edges?.length || now.puzzle.dialogue >= 0) return undefined
        sequel = consequences.ofEdge(now, edges[0])
      }
      redone.push({ ...leg, state: now, edges, sequel })
      ;({ state, node } = sequel)
    }
    return redone
  }
}
