import FlatQueue from 'flatqueue'
import type { SearchGraph } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'

// What makes a way long, to a reader, or unlikely to come off.
const MOVE = 1
const ACT = 100
/** So that time is passed by standing still, and not by a ride. */
const WAIT = 150
const SKILL = 400
const HAZARD = 1000
const RECORDED = 100_000
const FALL = 1_000_000

/** The shortest paths from the start, through one level or a whole game. */
export class Paths {
  /** Those that could not be played. */
  readonly barred: Way[] = []
  private readonly graphs: SearchGraph[]
  private readonly mayTake: (way: Way) => boolean
  /** Both by the number of a situation, plus one for the root. */
  private costs = new Float64Array()
  private via: (Way | undefined)[] = []
  /** By a way into a level, the way out of another that comes before it. */
  private readonly arrivals = new Map<Way, { exit: Way; cost: number }>()
  private readonly unplayable = new Set<Way | Way['run']>()

  constructor(graphs: SearchGraph[], mayTake: (way: Way) => boolean = () => true) {
    this.graphs = graphs
    this.mayTake = mayTake
    this.plan()
  }

  /** From the start, to the end of this way. */
  costOf(way: Way): number {
    const { from, doing, story, run, exits } = way
    if (!this.mayTake(way) || (this.unplayable.size > 0 && this.unplayable.has(run ?? way))) return Infinity
    let cost = exits ? (this.arrivals.get(way)?.cost ?? Infinity) : this.costs[from.number + 1]
    if (doing.recorded) cost += RECORDED + doing.recorded.inputs.length
    else cost += doing.wait ? WAIT : doing.cause || exits ? ACT : MOVE
    if (run) cost += (run.takesSkill ? SKILL : 0) + run.last.difficulty / 100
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

  /** Plans round a way that could not be played. */
  bar(way: Way): void {
    this.barred.push(way)
    this.unplayable.add(way.run ?? way)
    this.plan()
  }

  /** From coming into its level. */
  waysTo(situation: Situation): Way[] {
    const ways: Way[] = []
    for (let way = this.via[situation.number + 1]; way; way = this.via[way.from.number + 1]) ways.push(way)
    return ways.reverse()
  }

  /** The way in by which the shortest path to this one comes. */
  entranceBefore(way: Way): Way {
    return this.waysTo(way.from).at(0) ?? way
  }

  exitBefore(entrance: Way): Way | undefined {
    return this.arrivals.get(entrance)?.exit
  }

  private plan(): void {
    const count = this.graphs.reduce((sum, { situations }) => sum + situations.length, 1)
    this.costs = new Float64Array(count).fill(Infinity).fill(0, 0, 1)
    this.via = new Array<Way | undefined>(count)
    this.arrivals.clear()
    const done = new Uint8Array(count)
    const frontier = new FlatQueue<Situation>()
    const take = (way: Way): void => {
      const cost = this.costOf(way)
      for (const next of way.onward ?? []) {
        if (cost >= (this.arrivals.get(next)?.cost ?? Infinity)) continue
        this.arrivals.set(next, { exit: way, cost })
        take(next)
      }
      if (!way.to || cost >= this.costs[way.to.number + 1]) return
      this.costs[way.to.number + 1] = cost
      this.via[way.to.number + 1] = way
      frontier.push(way.to, cost)
    }
    for (let from: Situation | undefined = this.graphs[0].root; from; from = frontier.pop()) {
      if (done[from.number + 1]) continue
      done[from.number + 1] = 1
      from.ways.forEach(take)
    }
  }
}
