import type { Edge } from '../ground/ground.ts'
import type { Values } from '../puzzle/facts.ts'
import type { SearchGraph } from '../puzzle/search.ts'
import type { Way } from '../puzzle/situations.ts'
import { UNEVENTFUL } from '../puzzle/story.ts'
import type { Paths } from './paths.ts'

/** A way, as the autopilot is to play it. */
export interface Leg {
  way: Way
  /** Of a way out of a region, the moves that will do. */
  edges?: Edge[]
  /** The values before and after. Dials stay as they were really left, where the search turns them all alike. */
  before: Values
  after: Values
}

/** Turns the shortest paths through one level's search into legs for the autopilot. */
export class Plans {
  private readonly search: SearchGraph
  private readonly paths: Paths

  constructor(search: SearchGraph, paths: Paths) {
    this.search = search
    this.paths = paths
  }

  /** Plain moves before the last are left out, for the autopilot to find a better route. `first` are the values on entering. */
  legsThrough(last: Way, first: Values, edges?: Edge[]): Leg[] {
    const { ground } = this.search.parts
    const all = [...this.paths.waysTo(last.from), last]
    const ways = all.slice(
      Math.max(
        0,
        all.findLastIndex(({ doing }) => doing.recorded),
      ),
    )
    const matters = (way: Way): boolean =>
      way === last ||
      (way.doing.order !== 'skip' &&
        (!way.doing.exit ||
          way.run !== undefined ||
          way.state !== way.from.state ||
          way.story !== UNEVENTFUL ||
          // No route goes out of a zone that does something on the way in.
          ground.tripOf(way.doing.exit.edges[0][0]).zones.length > 1))
    const legs = this.legsOf(ways.filter(matters), first)
    if (edges) legs[legs.length - 1].edges = edges
    // In a dialogue, the player is wherever they were when it opened.
    for (let at = legs.length - 1; at > 0; at--) {
      const [{ way }, opener] = [legs[at], legs[at - 1]]
      if (!way.from.held?.includes(way.start) || opener.way.run) continue
      const { start } = way
      legs[at - 1] = {
        ...opener,
        way: { ...opener.way, start, place: start.place },
        edges: start.edge === undefined ? opener.edges : [start.edge],
      }
    }
    return legs
  }

  /** The way alone, from its situation. */
  legOf(way: Way): Leg {
    const { states, model } = this.search.parts
    const { turnedTo = way.from.state, entry } = way.doing
    const entered = way.from === this.search.root && entry ? model.reduce(entry.moment.values) : undefined
    const values = entered ?? states.momentOf(turnedTo).values
    return { way, edges: this.edgesOf(way), before: values, after: states.momentOf(way.state).values }
  }

  /** Without the gains that were picked up on the way and that nothing after them looks at. */
  trimmed(legs: Leg[]): Leg[] {
    const { knowledge } = this.search.parts.model
    const zoneCauses = [...knowledge.causes.enter, ...knowledge.causes.leave]
    if (knowledge.sharing.isRevisited) return legs
    const read = new Set([
      ...zoneCauses.flatMap((cause) => [...knowledge.footprintOf(cause).reads]),
      ...knowledge.sharing.exported,
      ...knowledge.facts.met.values(),
    ])
    const isNeeded = ({ way, before, after }: Leg, at: number): boolean => {
      const changes = before.some(
        (value, fact) => value !== after[fact] && (read.has(fact) || knowledge.layoutFacts.has(fact)),
      )
      const needed = at === 0 || way.doing.order !== 'eager' || changes
      if (needed && way.doing.cause) for (const fact of way.doing.cause.effectOn(before).reads) read.add(fact)
      return needed
    }
    return legs.some(({ way }) => way.run) ? legs : legs.toReversed().filter(isNeeded).reverse()
  }

  private legsOf(ways: Way[], first: Values): Leg[] {
    const { states, model, ground } = this.search.parts
    const legs: Leg[] = []
    let values = first
    for (const way of ways) {
      const { cause, turnedTo, recorded } = way.doing
      const { region, state } = way.from
      const moment = { ...states.momentOf(state), values }
      for (const act of (cause &&
        turnedTo &&
        this.search.limits.clusters?.actsBefore(cause, moment, states.momentOf(turnedTo))) ||
        []) {
        const start = (act.thing && ground.sitesIn(region, act.thing, 'best').at(0)) ?? way.start
        const turn = {
          ...way,
          doing: { cause: act },
          state,
          place: start.place,
          start,
          story: UNEVENTFUL,
          run: undefined,
          wins: false,
        }
        legs.push({
          way: turn,
          before: values,
          after: (values = model.suppose({ ...moment, values }, act).moment.values),
        })
      }
      const { before, after, edges } = this.legOf(way)
      const now = values
      values = after.map((value, fact) => (value === before[fact] && !recorded ? now[fact] : value))
      legs.push({ way, edges, before: now, after: values })
    }
    return legs
  }

  private edgesOf({ doing: { exit }, start, run, story, to }: Way): Edge[] | undefined {
    const { ground } = this.search.parts
    if (!exit) return undefined
    if (start.edge !== undefined && (run || (story.isCarried && story.journeys.length === 0)))
      return [start.edge]
    const leadsThere = (edge: Edge): boolean =>
      edge === start.edge || story.isCarried === true || !to || to.region.has(ground.tripOf(edge).to)
    return exit.edges.filter(([edge]) => leadsThere(edge)).flat()
  }
}
