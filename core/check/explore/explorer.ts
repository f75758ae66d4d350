import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { distance, type Triple } from '../../geometry/vec3.ts'
import type { Stage } from '../../play/stage.ts'
import { advanceMover, wayToGo } from '../../play/tracks.ts'
import { Expander, NO_MORE, writeEdge, type Batch } from './expander.ts'
import { isNear } from './fixtures.ts'
import { Graph, NONE } from './graph.ts'
import { Layouts, type Layout } from './layouts.ts'
import { EFFORT, EFFORTS, LATTICE_MOVES, MOVE, moveOf, SPOT } from './move.ts'
import { Scout, STUCK } from './scout.ts'
import { grown, Tape } from './tape.ts'

/** Gets batches expanded, on any threads, and gives their results in the same order. */
export type Crew = (batches: Batch[], here: Expander) => Promise<Float64Array<ArrayBuffer>[]>

export interface ExplorerOptions {
  budget: number
  crew: Crew
  /** Called after each wave. It may throw, to cancel. */
  onWave: () => void
}

/** Past this many, the search stops, to stay within about a gigabyte. */
const MOST_NODES = 2_000_000
/** Nodes expanded before any of their results are looked at. It is fixed, so that threads change nothing. */
const WAVE = 2048
const BATCH = 32
const WAIT = moveOf(MOVE.wait, 0, 0)

/** Grows the graph, as far as the search asks and the budget allows. */
export class Explorer {
  readonly graph: Graph
  readonly layouts: Layouts
  readonly expander: Expander
  readonly scout: Scout
  steps = 0
  /** Floods stop here until it is raised, so that what has been found so far can be told. */
  pauseAt = Infinity

  private readonly options: ExplorerOptions
  private readonly tape = new Tape()
  /** The edges of rides and arrivals, which belong to no node's moves. */
  private readonly waits = new Map<string, number[]>()

  constructor(stage: Stage, zoneKinds: Uint8Array, options: ExplorerOptions) {
    this.scout = new Scout(stage, zoneKinds)
    this.expander = new Expander(this.scout, zoneKinds)
    this.graph = new Graph(this.scout.gauge)
    this.layouts = new Layouts(stage.logic, this.scout.fixtures)
    this.options = options
  }

  get isSpent(): boolean {
    return this.steps >= this.options.budget || this.isFull
  }

  get isFull(): boolean {
    return this.graph.nodes >= MOST_NODES
  }

  /** Whether a node with this history has been expanded with the fixtures near it as they are in this layout. */
  knows(history: number, layout: Layout, effort: number = EFFORT.usual): boolean {
    const { histories, conditions } = this.graph
    for (const entry of histories.all[history]) {
      if (entry % EFFORTS === effort && layout.meets(conditions.all[(entry - effort) / EFFORTS])) return true
    }
    return false
  }

  /** Expands these nodes, and all that is new beyond them. Only these get the effort. It stops early at a pause. */
  async flood(layout: Layout, nodes: number[], effort: number = EFFORT.usual): Promise<void> {
    const { graph } = this
    let queued = new Uint8Array(graph.nodes)
    const queue: number[] = []
    const enqueue = (node: number): void => {
      if (node >= queued.length) queued = grown(queued, 2 * graph.nodes)
      if (queued[node] || this.knows(graph.history[node], layout)) return
      queued[node] = 1
      queue.push(node)
    }
    if (effort === EFFORT.usual) nodes.forEach(enqueue)
    for (let next = 0; effort !== EFFORT.usual && next < nodes.length && !this.isSpent; next += WAVE)
      await this.expand(layout, nodes.slice(next, next + WAVE), effort, enqueue)
    for (let next = 0; next < queue.length && !this.isSpent && this.steps < this.pauseAt;) {
      const wave = queue.slice(next, next + WAVE)
      next += wave.length
      await this.expand(layout, wave, EFFORT.usual, enqueue)
    }
  }

  /** The edge from being put at this place to standing somewhere. */
  arrive(position: Readonly<Triple>, layout: Layout): number {
    return this.wait(`at ${position.join()}`, NONE, layout, () => {
      this.scout.stage.arrange(layout.arrangement)
      this.scout.beginAt(position)
      return true
    })
  }

  /** The fixtures that differ between two layouts, and might touch a player at this node on their way. */
  changesNear(node: number, before: Layout, after: Layout): number[] {
    const { fixtures, gauge } = this.scout
    const feet = this.graph.feet(node)
    const changed: number[] = []
    fixtures.forEach(({ bounds }, fixture) => {
      if (before.poses[fixture] === after.poses[fixture]) return
      if (isNear(bounds, feet, gauge.radius * 1.05, gauge.stepHeight, gauge.height)) changed.push(fixture)
    })
    return changed
  }

  /** The edge of standing at a node while one layout turns into another, or `NONE` if that changes nothing. */
  ride(node: number, before: Layout, after: Layout): number {
    const { scout, graph } = this
    const changed = this.changesNear(node, before, after)
    if (changed.length === 0) return NONE
    const key = `${node} from ${before.conditionOn(changed).join()} to ${after.conditionOn(changed).join()}`
    return this.wait(key, node, after, () => {
      this.standThrough(node, before, after)
      const unmoved =
        scout.ending === 0 &&
        scout.walker.grounded &&
        distance(graph.feet(node), scout.walker.position) < scout.gauge.radius / 30
      return !unmoved || scout.crossings.length > 0
    })
  }

  private standThrough(node: number, before: Layout, { arrangement: after }: Layout): void {
    const { scout, graph } = this
    const { stage } = scout
    const { tracks } = stage.logic
    const movers = before.arrangement.movers.map((mover, track) => ({
      ...after.movers[track],
      place: mover.place,
    }))
    stage.arrange(before.arrangement)
    scout.begin(graph.states, node * WALKER_STATE_SIZE, graph.zoneLists.all[graph.inside[node]])
    for (let moving = true; moving && scout.ending === 0;) {
      moving = false
      movers.forEach((mover, track) => {
        if (mover.place === after.movers[track].place || wayToGo(tracks[track], mover) === 0) return
        advanceMover(tracks[track], mover, 1)
        moving = true
      })
      stage.arrange({ things: after.things, movers }, true)
      scout.step(0, 0)
    }
  }

  private wait(key: string, from: number, layout: Layout, begin: () => boolean): number {
    const { graph, scout, tape } = this
    const known = this.waits.get(key) ?? []
    const found = known.find(
      (edge) => edge === NONE || layout.meets(graph.conditions.all[graph.condition[edge]]),
    )
    if (found !== undefined) return found

    const { work } = scout
    let edge = NONE
    if (begin()) {
      // It never came to the ground, and the game would have to recover the player.
      if (!this.expander.mover.make(WAIT, scout.walker.position)) scout.ending = STUCK
      writeEdge(tape, this.expander.mover, WAIT)
      const written = new Tape(tape.take())
      edge = this.readEdge(written, from, written.read(), layout, false)
    }
    this.steps += scout.work - work
    this.waits.set(key, [...known, edge])
    return edge
  }

  private async expand(
    layout: Layout,
    nodes: number[],
    effort: number,
    reach: (node: number) => void,
  ): Promise<void> {
    const { graph } = this
    const batches: Batch[] = []
    for (let first = 0; first < nodes.length; first += BATCH) {
      for (const node of nodes.slice(first, first + BATCH)) this.writeTask(node)
      batches.push({ arrangement: layout.arrangement, effort, tasks: this.tape.take() })
    }
    let next = 0
    for (const numbers of await this.options.crew(batches, this.expander)) {
      for (const results = new Tape(numbers); !results.isRead && !this.isSpent;) {
        const node = nodes[next++]
        for (let move = results.read(); move !== NO_MORE; move = results.read()) {
          const to = this.readEdge(results, node, move, layout, true)
          if (to >= 0) reach(to)
        }
        this.steps += results.read()
        const condition = graph.conditions.numberOf(layout.conditionOn(results.readList()))
        const history = [...graph.histories.all[graph.history[node]], condition * EFFORTS + effort]
        graph.history[node] = graph.histories.numberOf(history)
      }
    }
    this.options.onWave()
  }

  private writeTask(node: number): void {
    const { graph, tape } = this
    const offset = tape.reserve(WALKER_STATE_SIZE)
    for (let n = 0; n < WALKER_STATE_SIZE; n++)
      tape.numbers[offset + n] = graph.states[node * WALKER_STATE_SIZE + n]
    tape.write(graph.spot[node])
    tape.write(graph.facing[node])
    tape.write(graph.skipped[node])
    tape.writeList(graph.zoneLists.all[graph.inside[node]])
  }

  /** For one of a node's own moves, it gives where the move led. For a wait, it gives the edge. */
  private readEdge(tape: Tape, from: number, move: number, layout: Layout, own: boolean): number {
    const { graph } = this
    const gentle = tape.read() === 1
    const ticks = tape.read()
    const condition = graph.conditions.numberOf(layout.conditionOn(tape.readList()))
    const crossings = graph.zoneLists.numberOf(tape.readList())
    let to = tape.read()
    if (to === 0) {
      const spot = tape.read()
      const facing = tape.read()
      const object = tape.read()
      const inside = graph.zoneLists.numberOf(tape.readList())
      to = graph.nodeAt(tape.numbers, tape.skip(WALKER_STATE_SIZE), spot, facing, object, inside)
    }
    if (!own) return graph.addEdge(from, to, move, ticks, condition, crossings)
    if ((to === from && crossings === 0) || graph.hasEdge(from, to, condition, crossings)) return to
    graph.link(graph.addEdge(from, to, move, ticks, condition, crossings))

    const way =
      gentle && condition === 0 && graph.spot[from] === SPOT.lattice ? LATTICE_MOVES.indexOf(move) : -1
    if (way >= 0 && !graph.hasEdge(to, from, 0, 0)) {
      graph.skipped[to] |= 1 << (way ^ 2)
      graph.link(graph.addEdge(to, from, LATTICE_MOVES[way ^ 2], ticks, 0, 0))
    }
    return to
  }
}
