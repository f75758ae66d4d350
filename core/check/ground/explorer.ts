import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import type { Stage } from '../../play/stage.ts'
import type { Budget } from '../budget.ts'
import { Expander, type Batch, type Expansion, type Task } from './expander.ts'
import { Graph } from './graph.ts'
import { NONE } from './ground.ts'
import type { Layout } from './layouts.ts'
import { EFFORT, EFFORTS, LATTICE_MOVES, MANNER, MOVE, readMove, SPOT, type Move } from './move.ts'
import type { TrialBody } from './trial-body.ts'
import { TrialLog, type Trials } from './trials.ts'

/** Gets batches expanded, on any threads, and gives their results in the same order. */
export type ExpandAll = (batches: Batch[], here: Expander) => Promise<Expansion[]>

export interface ExplorerOptions {
  budget: Budget
  air: boolean
  expandAll?: ExpandAll
  /** Called after each wave. It may throw, to cancel. */
  onWave?: () => void
}

/** Past this many, the search stops, to stay within about a gigabyte. */
const MOST_NODES = 2_000_000
/** Nodes expanded before any of their results are looked at. It is fixed, so that threads change nothing. */
const WAVE = 2048
const BATCH = 32
const MOST_TICKS = 0xffff
/** By a walk's amount, which of the lattice moves it is, or -1. */
const LATTICE_WAYS = Array.from({ length: 9 }, (_, n) =>
  LATTICE_MOVES.findIndex(({ amount }) => amount === n),
)

/** Grows the graph, as far as it is asked and the budget allows. */
export class Explorer {
  graph: Graph
  readonly expander: Expander
  readonly body: TrialBody
  readonly options: ExplorerOptions
  /** Nodes whose edges or history have changed since this was last emptied. */
  changed: number[] = []
  /** A flood that has taken this many ticks stops, so that what has been found so far can be told. */
  pauseAfter = Infinity
  isPaused = false
  /** Simulated in expanding, on any thread. */
  ticks = 0
  /** Each brink that flights have been aimed from, with the expansion that held at the time. */
  readonly aimedFrom = new Set<string>()

  private readonly log = new TrialLog()

  constructor(stage: Stage, options: ExplorerOptions) {
    this.expander = new Expander(stage)
    this.body = this.expander.body
    this.graph = new Graph(this.body.gauge)
    this.options = options
  }

  get isStopped(): boolean {
    return this.options.budget.isSpent || this.isFull || this.isPaused
  }

  get isFull(): boolean {
    return this.graph.nodeCount >= MOST_NODES
  }

  /** Whether a node with this history has been expanded with the fixtures near it as they are in this layout. */
  knows(history: number, layout: Layout, effort: number = EFFORT.usual): boolean {
    return this.entryIn(history, layout, effort) !== NONE
  }

  /** The first entry of the history that holds in the layout, or `NONE`. */
  entryIn(history: number, layout: Layout, effort: number = EFFORT.usual): number {
    const { histories, conditions } = this.graph
    for (const entry of histories.all[history])
      if (entry % EFFORTS === effort && layout.meets(conditions.all[(entry - effort) / EFFORTS])) return entry
    return NONE
  }

  /** Expands these nodes, and all that is new beyond them. */
  async flood(layout: Layout, nodes: readonly number[]): Promise<void> {
    const { graph, options } = this
    const began = options.budget.spent
    const queued = new Set<number>()
    let queue: number[] = []
    const enqueue = (node: number): void => {
      if (queued.has(node) || this.knows(graph.nodes.history[node], layout)) return
      queued.add(node)
      queue.push(node)
    }
    nodes.forEach(enqueue)
    while (queue.length > 0 && !this.isStopped) {
      const wave = queue.slice(0, WAVE)
      queue = queue.slice(WAVE)
      await this.expand(layout, wave, EFFORT.usual, enqueue)
      for (const node of wave) queued.delete(node)
      this.isPaused = queue.length > 0 && options.budget.spent - began >= this.pauseAfter
    }
  }

  /** Expands these nodes alone. `reach` hears of each node that a move leads to. */
  async expand(
    layout: Layout,
    nodes: number[],
    effort: number,
    reach?: (node: number) => void,
  ): Promise<void> {
    const { expandAll, onWave, air } = this.options
    for (let next = 0; next < nodes.length && !this.isStopped; next += WAVE) {
      const groups: number[][] = []
      for (let first = next; first < Math.min(nodes.length, next + WAVE); first += BATCH)
        groups.push(nodes.slice(first, first + BATCH))
      const batches = groups.map((group): Batch => {
        const tasks = group.map((node) => this.taskOf(node, layout))
        return { arrangement: layout.arrangement, effort, air, tasks, bodies: this.bodiesOf(group) }
      })
      const results = expandAll
        ? await expandAll(batches, this.expander)
        : batches.map((batch) => this.expander.expand(batch))
      results.forEach((result, at) => this.take(result, groups[at], layout, effort, reach))
      onWave?.()
    }
  }

  /** Makes one more move from a node, on a stage that is arranged already. Gives where it led, or `NONE`. */
  tryMove(node: number, move: Move, layout: Layout): number {
    const { graph, body, expander } = this
    this.begin(node)
    if (!expander.maker.make(move, graph.feet(node))) return NONE
    this.log.add(0, move, expander.maker)
    this.changed.push(node)
    graph.nodes.span[node] = Math.max(graph.nodes.span[node], body.span)
    return this.link(this.readerOf(this.log.take(), layout), 0, node)
  }

  /** Puts the body at a node, to make a move from there. */
  begin(node: number): void {
    const { graph, body } = this
    body.begin(graph.states, node * WALKER_STATE_SIZE, graph.zonesAt(node))
    body.centre.copy(body.walker.position)
    body.span = 0
  }

  /** Keeps what the body has just done as an edge that is none of a node's own moves. */
  keepApart(from: number, move: Move, layout: Layout): number {
    this.log.add(0, move, this.expander.maker)
    const reader = this.readerOf(this.log.take(), layout)
    return this.addEdge(reader, 0, from, reader.endOf(0))
  }

  private taskOf(node: number, layout: Layout): Task {
    const { graph } = this
    const { nodes, edges, conditions } = graph
    let known = 0
    for (let edge = nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) {
      if (edges.gentle[edge] && layout.meets(conditions.all[edges.condition[edge]]))
        known |= 1 << LATTICE_WAYS[edges.amount[edge]]
    }
    return { spot: nodes.spot[node], facing: nodes.facing[node], known, inside: graph.zonesAt(node) }
  }

  private bodiesOf(nodes: number[]): Float64Array {
    const { states } = this.graph
    const bodies = new Float64Array(nodes.length * WALKER_STATE_SIZE)
    for (let at = 0; at < bodies.length; at++)
      bodies[at] =
        states[nodes[Math.floor(at / WALKER_STATE_SIZE)] * WALKER_STATE_SIZE + (at % WALKER_STATE_SIZE)]
    return bodies
  }

  private take(
    { trials, tasks }: Expansion,
    nodes: number[],
    layout: Layout,
    effort: number,
    reach?: (node: number) => void,
  ): void {
    const { graph } = this
    const { budget } = this.options
    const reader = this.readerOf(trials, layout)
    let row = 0
    for (let task = 0; task < tasks.length && !budget.isSpent; task++) {
      const node = nodes[task]
      const { work, met, span } = tasks[task]
      for (; row < trials.count && trials.columns.task[row] === task; row++) this.link(reader, row, node)
      // Moves that were known already count too.
      const { edges, conditions } = graph
      for (let edge = graph.nodes.firstEdge[node]; edge !== NONE; edge = edges.next[edge]) {
        const condition = conditions.all[edges.condition[edge]]
        if (!layout.meets(condition)) continue
        if (edges.to[edge] >= 0) reach?.(edges.to[edge])
        for (let at = 0; at < condition.length; at += 2)
          if (!met.includes(condition[at])) met.push(condition[at])
      }
      budget.spent += work + 1
      this.ticks += work
      const condition = conditions.numberOf(layout.conditionOn(met.sort((a, b) => a - b)))
      const history = [...graph.histories.all[graph.nodes.history[node]], condition * EFFORTS + effort]
      graph.nodes.history[node] = graph.histories.numberOf(history)
      graph.nodes.span[node] = Math.max(graph.nodes.span[node], span)
      this.changed.push(node)
    }
  }

  /** Gives where the move led. */
  private link(reader: Reader, row: number, from: number): number {
    const { graph } = this
    const { columns } = reader.trials
    const to = reader.endOf(row)
    const [condition, crossing] = [reader.conditionOf(row), reader.crossingOf(row)]
    const flung = columns.manner[row] & ~MANNER.crouching
    if ((to === from && crossing === 0) || graph.hasEdge(from, to, condition, crossing, flung)) return to
    const edge = this.addEdge(reader, row, from, to)
    graph.link(edge)

    const isGentle = columns.gentle[row] === 1 && crossing === 0 && graph.nodes.spot[from] === SPOT.lattice
    const way = isGentle && columns.kind[row] === MOVE.walk ? LATTICE_WAYS[columns.amount[row]] : -1
    if (way < 0) return to
    graph.edges.gentle[edge] = 1
    if (graph.hasEdge(to, from, condition, 0)) return to
    const back = graph.addEdge(to, from, LATTICE_MOVES[way ^ 2], condition, 0)
    graph.edges.gentle[back] = 1
    graph.edges.ticks[back] = graph.edges.ticks[edge]
    graph.link(back)
    this.changed.push(to)
    return to
  }

  private addEdge(reader: Reader, row: number, from: number, to: number): number {
    const { graph } = this
    const { columns } = reader.trials
    const edge = graph.addEdge(
      from,
      to,
      readMove(columns, row),
      reader.conditionOf(row),
      reader.crossingOf(row),
    )
    graph.edges.ticks[edge] = Math.min(MOST_TICKS, columns.ticks[row])
    graph.edges.low[edge] = columns.low[row]
    graph.edges.metAt[edge] = Math.min(MOST_TICKS, columns.metAt[row])
    graph.edges.crossedAt[edge] = Math.min(MOST_TICKS, columns.crossedAt[row])
    return edge
  }

  private readerOf(trials: Trials, layout: Layout): Reader {
    return new Reader(trials, this.graph, layout)
  }
}

/** Gives a batch's lists and places the graph's own numbers. */
class Reader {
  readonly trials: Trials
  private readonly graph: Graph
  private readonly layout: Layout
  private readonly conditions: number[] = [0]
  private readonly crossings: number[] = [0]
  private readonly zoneLists: number[] = [0]

  constructor(trials: Trials, graph: Graph, layout: Layout) {
    this.trials = trials
    this.graph = graph
    this.layout = layout
  }

  conditionOf(row: number): number {
    const list = this.trials.columns.met[row]
    return (this.conditions[list] ??= this.graph.conditions.numberOf(
      this.layout.conditionOn(this.trials.lists[list]),
    ))
  }

  crossingOf(row: number): number {
    const list = this.trials.columns.crossing[row]
    return (this.crossings[list] ??= this.graph.crossings.numberOf(this.trials.lists[list]))
  }

  endOf(row: number): number {
    const { trials, graph } = this
    if (trials.columns.ending[row] !== 0) return trials.columns.ending[row]
    const list = trials.columns.inside[row]
    return graph.nodeAfter(
      trials,
      row,
      (this.zoneLists[list] ??= graph.zoneLists.numberOf(trials.lists[list])),
    )
  }
}
