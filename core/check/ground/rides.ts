import { centreOf, sizeOf } from '../../geometry/bounds.ts'
import { distance, type Triple } from '../../geometry/vec3.ts'
import { advanceMover, wayToGo } from '../../play/tracks.ts'
import type { Explorer } from './explorer.ts'
import { isNear } from './fixtures.ts'
import { NONE, STUCK } from './ground.ts'
import type { Layout } from './layouts.ts'
import { WAIT } from './move.ts'

/** A longer ride is made faster, so that a lift which takes days costs no more than another. */
const LONGEST_RIDE = 900

/** What happens to a player who does nothing: after being put somewhere, and while things move round them. */
export class Rides {
  private readonly explorer: Explorer
  private readonly known = new Map<string, number[]>()
  private readonly near: { nodes: number[]; nodeCount: number }[] = []
  private last: { before: Layout; after: Layout; changed: number[] } | undefined

  constructor(explorer: Explorer) {
    this.explorer = explorer
  }

  arrive(position: Readonly<Triple>, layout: Layout): number {
    const { body } = this.explorer
    return this.wait(`at ${position.join()}`, NONE, layout, () => {
      body.stage.arrange(layout.arrangement)
      body.beginAt(position)
      return true
    })
  }

  /** From a walker's state that is no node, to the nearest that is. */
  settle(state: readonly number[], inside: readonly number[], layout: Layout): number {
    const { body } = this.explorer
    return this.wait(`from ${state.join()}`, NONE, layout, () => {
      body.stage.arrange(layout.arrangement)
      body.begin(Float64Array.from(state), 0, inside)
      return true
    })
  }

  /** The nodes that a fixture might touch on its way. */
  nodesBy(fixture: number): number[] {
    const { graph, body } = this.explorer
    const { radius, stepHeight, height } = body.gauge
    const { bounds } = body.fixtures[fixture]
    const near = (this.near[fixture] ??= { nodes: [], nodeCount: 0 })
    if (near.nodeCount === graph.nodeCount) return near.nodes
    const [[x, , z], [width, , depth]] = [centreOf(bounds), sizeOf(bounds)]
    for (const node of graph.nodesAround(x, z, Math.max(width, depth) / 2 + 2 * radius, near.nodeCount))
      if (isNear(bounds, graph.feet(node), radius * 1.05, stepHeight, height)) near.nodes.push(node)
    near.nodeCount = graph.nodeCount
    return near.nodes
  }

  /** The fixtures that differ between two layouts, and might touch a player at this node on their way. */
  changesNear(node: number, before: Layout, after: Layout): number[] {
    const { fixtures, gauge } = this.explorer.body
    if (this.last?.before !== before || this.last.after !== after)
      this.last = { before, after, changed: before.changesTo(after) }
    const feet = this.explorer.graph.feet(node)
    return this.last.changed.filter((fixture) =>
      isNear(fixtures[fixture].bounds, feet, gauge.radius * 1.05, gauge.stepHeight, gauge.height),
    )
  }

  ride(node: number, before: Layout, after: Layout): number {
    const { body, graph } = this.explorer
    const changed = before === after ? [] : this.changesNear(node, before, after)
    if (changed.length === 0) return NONE
    let key = `${node}`
    for (const fixture of changed) key += ` ${fixture} ${before.poses[fixture]} ${after.poses[fixture]}`
    return this.wait(key, node, after, () => {
      this.standThrough(node, before, after)
      const { ending, walker, gauge, crossing } = body
      const moved = distance(graph.feet(node), walker.position) >= gauge.radius / 30
      return ending !== 0 || !walker.grounded || moved || crossing.length > 0
    })
  }

  private standThrough(node: number, before: Layout, { arrangement: after }: Layout): void {
    const { body } = this.explorer
    const { stage } = body
    const movers = before.arrangement.movers.map(({ place }) => ({ stop: 0, place, wait: 0 }))
    // Either layout may have a door or lift between its stops, so each gets a track that ends where it is to be.
    const tracks = stage.logic.tracks.map((track, number) => ({
      ...track,
      stops: [after.movers[number].place],
    }))
    const ticks = Math.max(1, ...tracks.map((track, number) => Math.abs(wayToGo(track, movers[number]))))
    const stride = Math.ceil(ticks / LONGEST_RIDE)
    stage.arrange(before.arrangement)
    this.explorer.begin(node)
    for (let tick = 0; tick < ticks && body.ending === 0; tick += stride) {
      tracks.forEach((track, number) => advanceMover(track, movers[number], stride))
      stage.arrange({ things: after.things, movers }, true)
      body.step(0, 0)
    }
  }

  private wait(key: string, from: number, layout: Layout, begin: () => boolean): number {
    const { explorer } = this
    const { graph, body } = explorer
    const known = this.known.get(key) ?? []
    const found = known.find(
      (edge) => edge === NONE || layout.meets(graph.conditions.all[graph.edges.condition[edge]]),
    )
    if (found !== undefined) return found

    const { work } = body
    let edge = NONE
    if (begin()) {
      // It never came to the ground, and the game would have to recover the player.
      if (!explorer.expander.maker.make(WAIT, body.walker.position)) body.ending = STUCK
      edge = explorer.keepApart(from, WAIT, layout)
    }
    explorer.options.budget.spent += body.work - work
    this.known.set(key, [...known, edge])
    return edge
  }
}
