import { cosDegrees } from '../../geometry/trig.ts'
import {
  cross,
  dot,
  fromTriple,
  subtract,
  toTriple,
  vec3,
  type Triple,
  type Vec3,
} from '../../geometry/vec3.ts'
import type { BakedLevel, Logic } from '../baked.ts'
import { initialState } from '../initial-state.ts'
import { directionOf, IDLE } from '../input.ts'
import { Locomotion } from '../locomotion.ts'
import { traitsOf } from '../roles/roles.ts'
import { eyeOf } from '../sight.ts'
import { Stage } from '../stage.ts'

const DOWN = vec3(0, -1, 0)
const UP = vec3(0, 1, 0)
const MOST_FLOORS = 16
/** A ray goes on from this far under each surface. */
const THROUGH = 0.01
/** A player put down is given this long to come to rest, and may be pushed this far aside. */
const SETTLING_TICKS = 6
const MOST_DRIFT = 0.05
/** A view this long is open enough. */
const OPEN_VIEW = 4
const FACINGS = Array.from({ length: 16 }, (_, n) => n * 22.5)

export interface Footing {
  position: Triple
  inHazard: boolean
  /** It would do, but is inside something closed or in a volume that acts on the player. */
  doubtful: boolean
}

/** Questions about where a player can stand, in a level as it starts. Its stage is built only if one is asked. */
export class Ground {
  readonly logic: Logic
  private readonly baked: BakedLevel
  private readonly isSteady: (object: number) => boolean
  private built: { stage: Stage; body: Locomotion } | undefined

  constructor(baked: BakedLevel, isSteady: (object: number) => boolean) {
    this.isSteady = isSteady
    this.baked = baked
    this.logic = baked.logic
  }

  /** The heights of walkable static surfaces under a point, from the top down. */
  floorsUnder({ x, y, z }: Vec3, depth: number): number[] {
    const { world } = this.build().stage
    const floorY = cosDegrees(this.logic.player.maxSlope)
    const floors: number[] = []
    for (let top = y, n = 0; n < MOST_FLOORS && top > y - depth; n++) {
      const hit = world.raycast(vec3(x, top, z), DOWN, top - y + depth)
      if (!hit) break
      // On a slope, the capsule's foot is held above the point under it.
      if (hit.normal.y >= floorY && this.isSteady(hit.object))
        floors.push(hit.point.y + this.logic.player.radius * (1 / hit.normal.y - 1))
      top = hit.point.y - THROUGH
    }
    return floors
  }

  /** Where a player put here comes to rest, if there is room and the ground is static. */
  footingAt(place: Triple): Footing | undefined {
    const { body } = this.build()
    const { walker } = body
    body.place(place)
    for (let tick = 0; tick < SETTLING_TICKS && !walker.grounded && !walker.stuck; tick++) body.step(IDLE)
    const fate = body.step(IDLE)
    const { x, y, z } = subtract(walker.position, fromTriple(place))
    const stayed = x * x + z * z <= MOST_DRIFT * MOST_DRIFT && Math.abs(y) <= this.logic.player.radius
    if (
      !stayed ||
      !walker.grounded ||
      !this.isSteady(walker.groundObject) ||
      fate === 'stuck' ||
      fate === 'fell'
    )
      return undefined
    const actsOnPlayer = body.touched.subarray(0, body.touchedCount).some((zone) => {
      const { ends, body: kind } = traitsOf(this.logic.things[this.logic.zones[zone].thing].role)
      return ends === 'teleport' || ends === 'win' || kind === 'solid'
    })
    return {
      position: toTriple(walker.position),
      inHazard: fate === 'hazard',
      doubtful: actsOnPlayer || this.isEnclosed(walker.position),
    }
  }

  /** An open view with floor ahead and, of those, the one nearest to the way to the goal. */
  facingAt(position: Triple): number {
    const { world } = this.build().stage
    const eye = eyeOf(this.logic.player, fromTriple(position))
    const goal = this.logic.things.find(({ role }) => traitsOf(role).ends === 'win')
    const toGoal = goal
      ? subtract(fromTriple(goal.arrival.position), eye)
      : directionOf(this.logic.spawn?.yaw ?? 0)
    const size = Math.sqrt(dot(toGoal, toGoal)) || 1
    const scores = FACINGS.map((yaw) => {
      const view = world.raycast(eye, directionOf(yaw), OPEN_VIEW)?.distance ?? OPEN_VIEW
      const floorAhead = world.raycast(eye, directionOf(yaw, -60), 2 * this.logic.player.height)
      return view + (floorAhead ? 1 : 0) + dot(directionOf(yaw), toGoal) / size
    })
    return FACINGS[scores.indexOf(Math.max(...scores))]
  }

  /** Whether the surface overhead is seen from behind, as it is from inside a rock. */
  private isEnclosed(feet: Vec3): boolean {
    const { world } = this.build().stage
    const roof = world.raycast(eyeOf(this.logic.player, feet), UP)
    if (!roof) return false
    const [a, b, c] = world.triangle(roof.triangle)
    return cross(subtract(b, a), subtract(c, a)).y > 0
  }

  private build(): { stage: Stage; body: Locomotion } {
    if (this.built) return this.built
    const stage = new Stage(this.baked)
    stage.arrange(initialState(this.logic))
    return (this.built = { stage, body: new Locomotion(stage) })
  }
}
