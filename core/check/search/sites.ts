import { boundsMeet, centreOf, sizeOf, transformBounds, type Bounds } from '../../geometry/bounds.ts'
import { distance, fromTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import { eyeOf, Sight } from '../../play/sight.ts'
import { motionOf } from '../../play/arrangement.ts'
import type { Explorer } from '../explore/explorer.ts'
import { isNear, poseOf, rangeOf } from '../explore/fixtures.ts'
import type { Layout } from '../explore/layouts.ts'
import type { State } from './model.ts'
import { append } from '../append.ts'
import { type Terrain } from './terrain.ts'

/** A node from which a thing is within reach and in sight: standing, or else at the top of a jump. */
export interface Site {
  node: number
  island: number
  jump: boolean
}

/** What is known of one thing, with it and the solids round it in one set of poses. */
interface View {
  /** Whether it is seen, by twice the node, plus one for a jump. */
  seen: Map<number, boolean>
  terrain?: Terrain
  sites: Site[]
}

const UP = vec3(0, 1, 0)
/** A jump is at its very top for no whole tick. */
const SHORT_OF_TOP = 0.02

/** Finds where things can be used from. */
export class Sites {
  private readonly explorer: Explorer
  private readonly sight: Sight
  private readonly views = new Map<string, View>()
  private readonly neighbours = new Map<Thing, number[]>()

  constructor(explorer: Explorer) {
    this.explorer = explorer
    this.sight = new Sight(explorer.scout.stage)
  }

  /** The best on each island that has any. */
  of(thing: Thing, state: State, terrain: Terrain): Site[] {
    const { logic } = this.explorer.scout.stage
    const key = `${thing.number} ${poseOf(logic, state.puzzle, thing)} ${this.posesNear(thing, state.layout)}`
    let view = this.views.get(key)
    if (!view) this.views.set(key, (view = { seen: new Map(), sites: [] }))
    if (view.terrain !== terrain) {
      view.terrain = terrain
      view.sites = this.find(thing, state, terrain, view)
    }
    return view.sites
  }

  private posesNear(thing: Thing, layout: Layout): string {
    const { fixtures, stage, gauge } = this.explorer.scout
    let near = this.neighbours.get(thing)
    if (!near) {
      const { min, max } = rangeOf(stage.logic, thing, thing.bounds)
      const grow = (corner: Bounds['min'], by: number): Bounds['min'] => [
        corner[0] + by,
        corner[1] + by,
        corner[2] + by,
      ]
      const around = { min: grow(min, -gauge.reach), max: grow(max, gauge.reach) }
      near = fixtures.flatMap(({ bounds, solid }, fixture) =>
        solid && boundsMeet(bounds, around) ? fixture : [],
      )
      this.neighbours.set(thing, near)
    }
    return near.map((fixture) => layout.poses[fixture]).join()
  }

  private find(thing: Thing, state: State, terrain: Terrain, { seen }: View): Site[] {
    const { graph, scout } = this.explorer
    const { stage, gauge } = scout
    const bounds = transformBounds(motionOf(stage.logic, state.puzzle, thing), thing.bounds)
    const middle = fromTriple(centreOf(bounds))
    const [width, , depth] = sizeOf(bounds)
    const candidates = graph
      .nodesAround(middle.x, middle.z, Math.max(width, depth) / 2 + gauge.reach)
      .filter((node) => node < terrain.nodes)
      .map((node) => ({ node, eye: eyeOf(gauge, graph.feet(node)) }))
      .filter(({ eye }) => isNear(bounds, eye, gauge.reach, gauge.reach, gauge.reach + gauge.jumpHeight))
      // An arm's length away looks natural in a replay, and is clear of a door that swings.
      .map(({ node, eye }) => ({ node, eye, cost: Math.abs(distance(eye, middle) - gauge.reach * 0.6) }))
      .sort((a, b) => a.cost - b.cost || a.node - b.node)
    const byIsland = new Map<number, typeof candidates>()
    for (const candidate of candidates) append(byIsland, terrain.islandOf[candidate.node], candidate)

    let arranged = false
    const sees = (node: number, eye: Vec3, jump: boolean): boolean => {
      let answer = seen.get(node * 2 + Number(jump))
      if (answer !== undefined) return answer
      if (!arranged) stage.arrange(state.puzzle)
      arranged = true
      answer = this.sight.aimAt(jump ? this.topOfJump(eye) : eye, thing) !== undefined
      seen.set(node * 2 + Number(jump), answer)
      return answer
    }
    return [...byIsland].flatMap(([island, nodes]) => {
      const standing = nodes.find(({ node, eye }) => sees(node, eye, false))
      const site =
        standing ?? (gauge.jumpHeight > 0 ? nodes.find(({ node, eye }) => sees(node, eye, true)) : undefined)
      return site ? { node: site.node, island, jump: !standing } : []
    })
  }

  private topOfJump(eye: Vec3): Vec3 {
    const { stage, gauge } = this.explorer.scout
    const { radius, height, jumpHeight } = gauge
    const crown = vec3(eye.x, eye.y - eyeOf(gauge, vec3()).y + height - radius, eye.z)
    const room = stage.world.sweepSphere(crown, radius, UP, jumpHeight)?.distance ?? jumpHeight
    return vec3(eye.x, eye.y + Math.max(0, room - SHORT_OF_TOP), eye.z)
  }
}
