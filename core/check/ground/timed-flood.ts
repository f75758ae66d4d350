import FlatQueue from 'flatqueue'
import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import type { Bounds } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { topSpeed } from '../../play/posture.ts'
import { TICK } from '../../play/ticks.ts'
import type { EdgeLists } from './edge-lists.ts'
import type { Explorer } from './explorer.ts'
import { ridesOn } from './fixtures.ts'
import { NONE, type Edge, type Place } from './ground.ts'
import { lengthOf } from './heading.ts'
import { changesIn, type Islands } from './islands.ts'
import type { Layout } from './layouts.ts'
import { EFFORT, EFFORTS, isWalk, MANNER, SPOT } from './move.ts'
import type { Rides } from './rides.ts'

/** A stretch of time, in ticks, in which the fixtures are taken to stand still. */
export interface Phase {
  layout: Layout
  start: number
  until: number
  /** When its layout may first count. What moves smoothly is nearly there a phase early. */
  earliest: number
  /** By track: 1 or -1 as it goes on or back, or 0. */
  headings: readonly number[]
}

/** The player at a place, and how they got there. */
export interface Visit {
  place: Place
  /** A lower bound: no player is there sooner. */
  time: number
  layout: Layout
  before?: Visit
  /** The move or ride from the visit before, or `NONE`. */
  edge: Edge
  /** The tick that the move had to wait for, or 0. */
  waited: number
  /** A fixture that changes meanwhile and that the move depended on, or -1. */
  gate: number
  /** Whether any move on the way depended on one. */
  isHurried: boolean
  /** How unlikely a replay of it is to come off, in walking moves. */
  difficulty: number
}

/** A move or ride that changes the puzzle or does not end on the ground. `to` is where it would leave the player. */
export interface Departure {
  to: Visit
  /** When it crosses its last zone, or ends. */
  time: number
}

/** The lattice is a little longer than the straight line, and a lower bound must make up for that. */
const SHORT_CUT = 0.97
/** The walking moves that one straight line may stand in for. More cuts corners that the player has to go round. */
const STRAIGHT_MOVES = 6
const FLIGHT = 100
/** Of ends that are alike, this many are kept, in case the easiest cannot be played. */
const ENDS_ALIKE = 3
/** Looking at a place takes about as long as this many ticks. */
const WORK = 1

/** Least for the visit that is surest to come off. */
export function costOf({ isHurried, difficulty }: Visit): number {
  return difficulty + (isHurried ? 1e6 : 0)
}

export interface FloodParts {
  explorer: Explorer
  islands: Islands
  rides: Rides
  lists: EdgeLists
}

/** Finds how soon the player can be at each place while things move. Waiting is always allowed, so only the soonest counts. */
export class TimedFlood {
  /** The fixtures whose poses made any difference. */
  readonly fixturesRead = new Set<number>()
  readonly visits = new Map<Place, Visit>()
  /** Of every place that has been visited. */
  readonly bounds: Bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] }
  private readonly parts: FloodParts
  private readonly phases: Phase[]
  private readonly ticksPerMetre: number
  private readonly pace: number
  /** How many times as long a way takes crouching. One who can jump may hop along at full speed. */
  private readonly crouchingCost: number
  private readonly changing = new Set<number>()
  private readonly frontier = new FlatQueue<Visit>()
  /** Places whose moves may differ from one phase to the next. */
  private readonly watched = new Set<Place>()
  private readonly neighbours = new Map<number, number[]>()
  private readonly gates = new Map<number, number>()
  private readonly watchedHistories = new Map<number, boolean>()
  private layout: Layout
  private isPassable: (crossing: number) => boolean = () => true

  /** The starts are in `layout`, from which the first phase may differ. A `pace` of 2 is twice the player's speed. */
  constructor(parts: FloodParts, starts: Visit[], [layout, phases]: [Layout, Phase[]], pace = 1) {
    this.parts = parts
    this.phases = phases
    this.layout = layout
    this.pace = pace
    const { gauge, stage } = parts.explorer.body
    this.crouchingCost =
      gauge.jumpHeight > 0
        ? 1
        : gauge.speed / topSpeed(stage.logic.player, { crouching: true, grounded: true }, true)
    this.ticksPerMetre = SHORT_CUT / (parts.explorer.body.gauge.speed * TICK * pace)
    for (const phase of phases)
      for (const fixture of layout.changesTo(phase.layout)) this.changing.add(fixture)
    for (const start of starts) this.offer(start)
  }

  /** Moves the fixtures to a phase's poses, with whoever they carry or push. `shuns` keeps a ride from happening. */
  shift(
    number: number,
    isPassable: (zone: number) => boolean,
    shuns: (visit: Visit, fixtures: number[]) => boolean,
  ): Departure[] {
    const { rides, explorer } = this.parts
    const { layout, start, earliest } = this.phases[number]
    const known = new Map<number, boolean>([[0, true]])
    this.isPassable = (crossing) => {
      if (!known.has(crossing))
        known.set(crossing, changesIn(explorer.graph.stepsOf(crossing)).every(isPassable))
      return known.get(crossing) === true
    }
    const before = this.layout
    this.layout = layout
    if (before === layout) return []

    const ridden: Visit[] = []
    for (const visit of this.visitsNear(before.changesTo(layout))) {
      const fixtures = rides.changesNear(visit.place, before, layout)
      const edge =
        fixtures.length > 0 && !shuns(visit, fixtures) ? rides.ride(visit.place, before, layout) : NONE
      if (edge === NONE) continue
      const { edges } = explorer.graph
      const place = edges.to[edge]
      // Whoever rides along has had all the time since they got on to walk about.
      const time = this.staysAboard(visit.place, place)
        ? visit.time
        : Math.max(visit.time, start + (earliest < start ? 0 : edges.ticks[edge]))
      this.visits.delete(visit.place)
      const { isHurried, difficulty } = visit
      ridden.push({
        place,
        time,
        layout,
        before: visit,
        edge,
        waited: start,
        gate: -1,
        isHurried,
        difficulty,
      })
    }
    return ridden.flatMap((to) => {
      if (to.place < 0 || !this.isPassable(explorer.graph.edges.crossing[to.edge])) return { to, time: start }
      this.offer(to)
      return []
    })
  }

  /** Makes every move that can begin in this phase, which `shift` has been given already. */
  async spread(number: number): Promise<Departure[]> {
    const { explorer } = this.parts
    const { frontier, visits } = this
    const { layout, until } = this.phases[number]
    const departures: Departure[] = []
    for (const place of this.watched) {
      const visit = visits.get(place)
      if (visit) frontier.push(visit, visit.time)
    }
    const done = new Set<Visit>()
    for (;;) {
      const unknown: Visit[] = []
      while ((frontier.peekValue() ?? Infinity) < until) {
        const visit = frontier.pop()
        if (!visit || visits.get(visit.place) !== visit || done.has(visit)) continue
        done.add(visit)
        const moves = this.parts.lists.of(visit.place, layout)
        if (moves) this.moveFrom(visit, moves, number, departures)
        else unknown.push(visit)
      }
      if (unknown.length === 0 || explorer.isStopped) return departures
      await explorer.expand(layout, [...new Set(unknown.map(({ place }) => place))], EFFORT.usual)
      for (const visit of unknown) if (done.delete(visit)) frontier.push(visit, visit.time)
    }
  }

  /** The easiest few visits in each set of places that are joined both ways, as things now stand. */
  async ends(): Promise<Visit[]> {
    const { islands, explorer } = this.parts
    const { graph } = explorer
    const isOff = (place: Place): boolean =>
      graph.nodes.spot[place] !== SPOT.lattice && islands.sizeOf(islands.of(place)) === 1
    const isUnknown = (place: Place): boolean =>
      isOff(place) && !explorer.knows(graph.nodes.history[place], this.layout)
    await explorer.expand(this.layout, [...this.visits.keys()].filter(isUnknown), EFFORT.usual)
    const best = new Map<number, Visit>()
    islands.update()
    for (const visit of this.visits.values()) {
      const island = islands.of(visit.place)
      const other = best.get(island)
      if (!other || costOf(visit) < costOf(other)) best.set(island, visit)
    }
    // A place against a door that has since moved on is no more than the floor beside it.
    const isBeside = (island: number): boolean =>
      isOff(island) && this.neighboursOf(island).some((other) => best.has(other) && !isOff(other))
    const sorted = [...best]
      .filter(([island]) => !isBeside(island))
      .sort(([, a], [, b]) => costOf(a) - costOf(b))
    const groups = new Map<number, { ends: number }>()
    return sorted.flatMap(([island, visit]) => {
      const group = groups.get(island) ?? { ends: 0 }
      const members = groups.has(island) ? [] : [island]
      groups.set(island, group)
      for (const member of members) {
        for (const other of this.neighboursOf(member)) {
          if (groups.has(other) || !best.has(other) || !this.neighboursOf(other).includes(member)) continue
          groups.set(other, group)
          members.push(other)
        }
      }
      return ++group.ends <= ENDS_ALIKE ? visit : []
    })
  }

  private neighboursOf(island: number): number[] {
    const { islands } = this.parts
    let neighbours = this.neighbours.get(island)
    if (neighbours) return neighbours
    const { links } = islands.outlineOf(island)
    const { kind } = this.parts.explorer.graph.edges
    neighbours = links.flatMap(({ to, crossing, condition, edges }) =>
      to >= 0 && crossing === 0 && isWalk(kind[edges[0]]) && this.layout.meets(condition)
        ? islands.of(to)
        : [],
    )
    this.neighbours.set(island, neighbours)
    return neighbours
  }

  private visitsNear(changed: number[]): Visit[] {
    const near = new Set<Visit>()
    for (const fixture of changed) {
      for (const place of this.parts.rides.nodesBy(fixture)) {
        const visit = this.visits.get(place)
        if (visit) near.add(visit)
      }
    }
    return [...near]
  }

  private moveFrom(visit: Visit, moves: readonly Edge[], number: number, departures: Departure[]): void {
    const { graph, options } = this.parts.explorer
    const { edges, nodes } = graph
    const { layout, start, earliest } = this.phases[number]
    options.budget.spent += WORK
    if (this.isWatched(nodes.history[visit.place])) this.watched.add(visit.place)
    for (const edge of moves) {
      const condition = edges.condition[edge]
      if (edges.manner[edge] > MANNER.crouching && !this.flings(edge, number)) continue
      const place = edges.to[edge]
      const crossing = edges.crossing[edge]
      const departs = place < 0 || (crossing !== 0 && !this.isPassable(crossing))
      if (!departs && (this.visits.get(place)?.time ?? Infinity) <= visit.time) continue
      if (departs && crossing !== 0) this.watched.add(visit.place)

      const gate = this.gateOf(condition)
      const metAt = edges.metAt[edge] / this.pace
      const isFree = (gate < 0 && crossing === 0 && !departs) || this.staysAboard(visit.place, place)
      const leaves = isFree ? visit.time : Math.max(visit.time, earliest - metAt)
      if (gate >= 0 && leaves + metAt >= this.lastsUntil(condition, number)) continue
      const time = this.arrivalOf(visit, edge, leaves)
      if (!departs && (this.visits.get(place)?.time ?? Infinity) <= time) continue
      const to: Visit = {
        place,
        time,
        layout,
        before: visit,
        edge,
        waited: leaves > visit.time ? start : 0,
        gate,
        isHurried: visit.isHurried || gate >= 0,
        difficulty: visit.difficulty + (isWalk(edges.kind[edge]) ? 1 : FLIGHT),
      }
      if (!departs) this.offer(to)
      else
        departures.push({
          to,
          time: Math.max(leaves, time - (edges.ticks[edge] - edges.crossedAt[edge]) / this.pace),
        })
    }
  }

  private arrivalOf(visit: Visit, edge: Edge, leaves: number): number {
    const { graph, body } = this.parts.explorer
    const { edges } = graph
    const to = edges.to[edge]
    // A move goes on to the lattice after it has landed, and a player need not.
    const flown = leaves + Math.max(1, edges.ticks[edge] - body.gauge.spacing / body.gauge.stride) / this.pace
    if (to < 0) return flown
    const [x, z] = [graph.x(to), graph.z(to)]
    let time = leaves + lengthOf(x - graph.x(visit.place), z - graph.z(visit.place)) * this.ticksPerMetre
    if (edges.low[edge] && isWalk(edges.kind[edge])) return leaves + (time - leaves) * this.crouchingCost
    if (!isWalk(edges.kind[edge])) return Math.max(time, flown)

    // A run of moves that never turns back along X or Z is taken as one straight line.
    let length = Math.abs(x - graph.x(visit.place)) + Math.abs(z - graph.z(visit.place))
    for (let at = visit, moves = 1; moves < STRAIGHT_MOVES && leaves === visit.time; moves++) {
      const { before } = at
      if (
        !before ||
        at.edge === NONE ||
        at.waited > 0 ||
        before.place < 0 ||
        edges.low[at.edge] ||
        !isWalk(edges.kind[at.edge])
      )
        break
      const [fromX, fromZ] = [graph.x(before.place), graph.z(before.place)]
      length += Math.abs(graph.x(at.place) - fromX) + Math.abs(graph.z(at.place) - fromZ)
      if (length > Math.abs(x - fromX) + Math.abs(z - fromZ) + body.gauge.samePlace) break
      time = Math.min(time, before.time + lengthOf(x - fromX, z - fromZ) * this.ticksPerMetre)
      at = before
    }
    return Math.max(time, visit.time + 0.01)
  }

  private offer(visit: Visit): void {
    const other = this.visits.get(visit.place)
    if (
      other &&
      (other.time < visit.time || (other.time === visit.time && other.difficulty <= visit.difficulty))
    )
      return
    const { states } = this.parts.explorer.graph
    const { min, max } = this.bounds
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], states[visit.place * WALKER_STATE_SIZE + axis])
      max[axis] = Math.max(max[axis], states[visit.place * WALKER_STATE_SIZE + axis])
    }
    this.visits.set(visit.place, visit)
    this.frontier.push(visit, visit.time)
  }

  /** Whether the lift that the move leaves is going the way that it counts on. */
  private flings(edge: Edge, number: number): boolean {
    const { graph, body } = this.parts.explorer
    const { from, manner } = graph.edges
    const carrier = body.carriers.get(graph.nodes.support[from[edge]])
    const wanted = manner[edge] & MANNER.flungOn ? 1 : -1
    const goes = ({ track }: Thing): boolean =>
      track !== undefined && this.phases[number].headings[track] === wanted
    return carrier !== undefined && ridesOn(body.stage.logic, carrier, goes)
  }

  private staysAboard(from: Place, to: number): boolean {
    const { graph, body } = this.parts.explorer
    const { support } = graph.nodes
    return to >= 0 && support[from] === support[to] && body.carriers.has(support[from])
  }

  private gateOf(condition: number): number {
    let gate = this.gates.get(condition)
    if (gate === undefined) {
      const list = this.parts.explorer.graph.conditions.all[condition]
      gate = list.find((fixture, at) => at % 2 === 0 && this.changing.has(fixture)) ?? -1
      this.gates.set(condition, gate)
    }
    return gate
  }

  private lastsUntil(condition: number, number: number): number {
    const list = this.parts.explorer.graph.conditions.all[condition]
    for (let later = number + 1; later < this.phases.length; later++)
      if (!this.phases[later].layout.meets(list)) return this.phases[later].start
    return Infinity
  }

  private isWatched(history: number): boolean {
    let isWatched = this.watchedHistories.get(history)
    if (isWatched !== undefined) return isWatched
    const { histories, conditions } = this.parts.explorer.graph
    isWatched = false
    for (const entry of histories.all[history]) {
      const condition = Math.floor(entry / EFFORTS)
      for (let at = 0; at < conditions.all[condition].length; at += 2)
        this.fixturesRead.add(conditions.all[condition][at])
      isWatched ||= this.gateOf(condition) >= 0
    }
    this.watchedHistories.set(history, isWatched)
    return isWatched
  }
}
