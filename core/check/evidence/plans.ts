import FlatQueue from 'flatqueue'
import type { Edge } from '../ground/ground.ts'
import type { Values } from '../puzzle/facts.ts'
import type { Search } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import { UNEVENTFUL } from '../puzzle/story.ts'

/** A way, as the autopilot is to play it. */
export interface Leg {
  way: Way
  /** Of a way out of a region, the moves that will do. */
  edges?: Edge[]
  /** The values before and after. Dials stay as they were really left, where the search turns them all alike. */
  before: Values
  after: Values
}

// What makes a way long, to a reader, or unlikely to come off.
const MOVE = 1
const ACT = 100
/** So that time is passed by standing still, and not by a ride. */
const WAIT = 150
const SKILL = 400
const HAZARD = 1000
const RECORDED = 100_000
const FALL = 1_000_000

/** The shortest ways through a search, as legs for the autopilot. */
export class Plans {
  /** Those whose runs could not be played. */
  readonly barred: Way[] = []
  private readonly search: Search
  /** Both by the number of a situation, plus one for the root. */
  private costs = new Float64Array()
  private via: (Way | undefined)[] = []
  private readonly barredRuns = new Set<Way['run']>()

  constructor(search: Search) {
    this.search = search
    this.plan()
  }

  /** From the start, to the end of this way. */
  costOf({ from, doing, story, run }: Way): number {
    let cost =
      this.costs[from.number + 1] +
      (doing.recorded
        ? RECORDED + doing.recorded.inputs.length
        : doing.wait
          ? WAIT
          : doing.cause
            ? ACT
            : MOVE)
    if (run)
      cost += this.barredRuns.has(run) ? Infinity : (run.takesSkill ? SKILL : 0) + run.last.difficulty / 100
    for (const { cause } of story.journeys)
      cost += cause === 'teleport' ? 0 : cause === 'hazard' ? HAZARD : FALL
    return cost
  }

  shortestFirst<W extends Way>(ways: W[]): W[] {
    return ways
      .map((way) => ({ way, cost: this.costOf(way) }))
      .sort((a, b) => (a.cost === b.cost ? 0 : a.cost - b.cost))
      .map(({ way }) => way)
  }

  /** Plans round a run that could not be played. */
  bar(way: Way): void {
    this.barred.push(way)
    this.barredRuns.add(way.run)
    this.plan()
  }

  waysTo(situation: Situation): Way[] {
    const ways: Way[] = []
    for (let way = this.via[situation.number + 1]; way; way = this.via[way.from.number + 1]) ways.push(way)
    return ways.reverse()
  }

  /** Plain moves before the last are left out, for the autopilot to find a better route. */
  legsThrough(last: Way, edges?: Edge[]): Leg[] | undefined {
    if (this.costOf(last) === Infinity) return undefined
    const all = [...this.waysTo(last.from), last]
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
          way.story !== UNEVENTFUL))
    const legs = this.legsOf(ways.filter(matters))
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
    const { states } = this.search.parts
    const { values } = states.momentOf(way.doing.turnedTo ?? way.from.state)
    return { way, edges: this.edgesOf(way), before: values, after: states.momentOf(way.state).values }
  }

  /** Without the gains that were picked up on the way and that nothing after them looks at. */
  trimmed(legs: Leg[]): Leg[] {
    const { knowledge } = this.search.parts.model
    const zoneCauses = [...knowledge.causes.enter, ...knowledge.causes.leave]
    const read = new Set(zoneCauses.flatMap((cause) => [...knowledge.footprintOf(cause).reads]))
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

  private legsOf(ways: Way[]): Leg[] {
    const { states, model, ground } = this.search.parts
    const legs: Leg[] = []
    let values = model.facts.initial as Values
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

  private plan(): void {
    const { root, situations } = this.search
    this.costs = new Float64Array(situations.length + 1).fill(Infinity).fill(0, 0, 1)
    this.via = new Array<Way | undefined>(situations.length + 1)
    const done = new Uint8Array(situations.length + 1)
    const frontier = new FlatQueue<Situation>()
    for (let from: Situation | undefined = root; from; from = frontier.pop()) {
      if (done[from.number + 1]) continue
      done[from.number + 1] = 1
      for (const way of from.ways) {
        const cost = this.costOf(way)
        if (!way.to || cost >= this.costs[way.to.number + 1]) continue
        this.costs[way.to.number + 1] = cost
        this.via[way.to.number + 1] = way
        frontier.push(way.to, cost)
      }
    }
  }
}
