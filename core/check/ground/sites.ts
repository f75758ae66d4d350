import { boundsMeet, centreOf, sizeOf, transformBounds, unite, type Bounds } from '../../geometry/bounds.ts'
import { distance, fromTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { isPresent, motionOf } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { inPosture } from '../../play/posture.ts'
import { eyeOf, reachOf, Sight } from '../../play/sight.ts'
import { feetAllow, isCrateAct, mayBeInCrate } from '../crates/acts.ts'
import { spotsOf } from '../crates/spots.ts'
import type { Explorer } from './explorer.ts'
import { isNear, poseOf, rangeOf } from './fixtures.ts'
import type { Site } from './ground.ts'
import { lengthOf } from './heading.ts'
import type { Layout } from './layouts.ts'
import { SPOT } from './move.ts'

/** A node that is near enough to a thing. */
interface Candidate {
  place: number
  cost: number
  /** The solid fixtures that could come between the two. */
  screens: number[]
  /** Whether it has been found to see the thing, by the poses of those and by whether the player jumps. */
  sees: Map<string | boolean, boolean>
}

/** What is known of one thing in one of its poses. */
interface View {
  bounds: Bounds
  /** The best first. */
  candidates: Candidate[]
  /** Nodes from this one on have not been looked at. */
  nodeCount: number
}

const UP = vec3(0, 1, 0)
/** A jump is at its very top for no whole tick. */
const SHORT_OF_TOP = 0.02
/** Finding a line of sight takes about as long as this many ticks. */
const WORK = 4

/** Finds where things can be used from. */
export class Sites {
  private readonly explorer: Explorer
  private readonly sight: Sight
  /** Whether the player jumps, in the order that they are tried. */
  private readonly stances: boolean[]
  private readonly views = new Map<string, View>()
  private readonly neighbours = new Map<Thing, number[]>()

  constructor(explorer: Explorer) {
    this.explorer = explorer
    this.stances = explorer.body.gauge.jumpHeight > 0 ? [false, true] : [false]
    this.sight = new Sight(explorer.body.stage)
  }

  /** The best of the nodes that are wanted. */
  best(thing: Thing, layout: Layout, isWanted: (node: number) => boolean): Site[] {
    const { candidates } = this.viewOf(thing, layout)
    for (const jump of this.stances) {
      for (const candidate of candidates)
        if (isWanted(candidate.place) && this.sees(candidate, thing, layout, jump))
          return [{ place: candidate.place, jump }]
    }
    return []
  }

  /** The best in each group. `groupOf` gives nothing for a node that is not wanted. */
  of(thing: Thing, layout: Layout, groupOf: (node: number) => number | undefined): Site[] {
    const { candidates } = this.viewOf(thing, layout)
    const sites = new Map<number, Site>()
    for (const jump of this.stances) {
      for (const candidate of candidates) {
        const group = groupOf(candidate.place)
        if (group !== undefined && !sites.has(group) && this.sees(candidate, thing, layout, jump))
          sites.set(group, { place: candidate.place, jump })
      }
    }
    return [...sites.values()]
  }

  /** How much further from the thing than this node the player could stand, and still reach it. */
  spareReach(thing: Thing, layout: Layout, node: number): number {
    const { graph, body } = this.explorer
    const { min, max } = this.viewOf(thing, layout).bounds
    const reach = reachOf(body.stage.logic, thing)
    const eye = eyeOf(body.gauge, graph.feet(node))
    const [x, y, z] = [eye.x, eye.y, eye.z].map((value, axis) =>
      Math.max(0, min[axis] - value, value - max[axis]),
    )
    return Math.max(0, Math.sqrt(Math.max(0, reach * reach - y * y)) - lengthOf(x, z))
  }

  /** The solid fixtures that could come between the thing and a player in reach of it. */
  fixturesNear(thing: Thing): number[] {
    let near = this.neighbours.get(thing)
    if (near) return near
    const { fixtures, stage } = this.explorer.body
    const reach = reachOf(stage.logic, thing)
    const { min, max } = rangeOf(stage.logic, thing, thing.bounds)
    const grow = ([x, y, z]: Bounds['min'], by: number): Bounds['min'] => [x + by, y + by, z + by]
    const around = { min: grow(min, -reach), max: grow(max, reach) }
    near = fixtures.flatMap(({ bounds, solid }, fixture) =>
      solid && boundsMeet(bounds, around) ? fixture : [],
    )
    this.neighbours.set(thing, near)
    return near
  }

  private viewOf(thing: Thing, layout: Layout): View {
    const { graph, body } = this.explorer
    const { gauge } = body
    const view = this.findView(thing, layout)
    if (view.nodeCount === graph.nodeCount || !isPresent(body.stage.logic, layout.arrangement, thing))
      return view

    const { bounds, candidates } = view
    const { length } = candidates
    const reach = reachOf(body.stage.logic, thing)
    const stoop = gauge.height - inPosture(gauge, true).height
    const middle = fromTriple(centreOf(bounds))
    const [width, , depth] = sizeOf(bounds)
    const isCrateSpot = isCrateAct(body.stage, thing)
    for (const place of graph.nodesAround(
      middle.x,
      middle.z,
      Math.max(width, depth) / 2 + reach,
      view.nodeCount,
    )) {
      const eye = eyeOf(gauge, graph.feet(place))
      if (!isNear(bounds, eye, reach, reach + stoop, reach + gauge.jumpHeight)) continue
      // An arm's length away looks natural in a replay, and is clear of a door that swings.
      // A real crate may stand where the search feels none, and shut off the corner behind it.
      const mayBeShutOff = isCrateSpot && graph.nodes.spot[place] === SPOT.wall
      const cost =
        Math.abs(distance(eye, middle) - gauge.reach * 0.6) +
        (mayBeShutOff || mayBeInCrate(body.stage.logic, graph.feet(place)) ? gauge.reach : 0)
      const between = unite([
        bounds,
        { min: [eye.x, eye.y - stoop, eye.z], max: [eye.x, eye.y + gauge.jumpHeight + gauge.radius, eye.z] },
      ])
      const screens = this.fixturesNear(thing).filter((fixture) =>
        boundsMeet(body.fixtures[fixture].bounds, between),
      )
      candidates.push({ place, cost, screens, sees: new Map() })
    }
    if (candidates.length > length) candidates.sort((a, b) => a.cost - b.cost || a.place - b.place)
    view.nodeCount = graph.nodeCount
    return view
  }

  private findView(thing: Thing, { arrangement }: Layout): View {
    const { logic } = this.explorer.body.stage
    const key = `${thing.number} ${poseOf(logic, arrangement, thing)}`
    let view = this.views.get(key)
    if (view) return view
    const bounds = transformBounds(motionOf(logic, arrangement, thing), thing.bounds)
    this.views.set(key, (view = { bounds, candidates: [], nodeCount: 0 }))
    return view
  }

  private sees({ place, screens, sees }: Candidate, thing: Thing, layout: Layout, jump: boolean): boolean {
    const spot = spotsOf(this.explorer.body.stage.logic)?.byThing.get(thing)
    if (spot && jump) return false
    let key: string | boolean = jump
    for (const fixture of screens) key = `${key} ${layout.poses[fixture]}`
    let isSeen = sees.get(key)
    if (isSeen !== undefined) return isSeen
    const { graph, body, options } = this.explorer
    const feet = graph.feet(place)
    const eye = eyeOf(body.gauge, feet)
    options.budget.spent += WORK
    body.stage.arrange(layout.arrangement)
    const eyes = jump ? [this.topOfJump(eye)] : [eye]
    if (body.gauge.crouchHeight > 0 && !body.walker.fits(feet.x, feet.y, feet.z)) eyes.pop()
    if (body.gauge.crouchHeight > 0 && !jump) eyes.push(eyeOf(inPosture(body.gauge, true), feet))

    const crouches =
      spot !== undefined && body.gauge.crouchHeight > 0 && !body.walker.fits(feet.x, feet.y, feet.z)
    isSeen = !spot || feetAllow(body.stage, spot, thing, feet, crouches)
    if (thing !== spot?.berth) isSeen &&= eyes.some((from) => this.sight.aimAt(from, thing))
    sees.set(key, isSeen)
    return isSeen
  }

  private topOfJump(eye: Vec3): Vec3 {
    const { stage, gauge } = this.explorer.body
    const { radius, height, jumpHeight } = gauge
    const crown = vec3(eye.x, eye.y - eyeOf(gauge, vec3()).y + height - radius, eye.z)
    const room = stage.world.sweepSphere(crown, radius, UP, jumpHeight)?.distance ?? jumpHeight
    return vec3(eye.x, eye.y + Math.max(0, room - SHORT_OF_TOP), eye.z)
  }
}
