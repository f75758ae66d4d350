import { Point } from '../geometry/point.ts'
import type { Triple, Vec3 } from '../geometry/vec3.ts'
import { IDLE } from './input.ts'
import { Locomotion, type Fate } from './locomotion.ts'
import type { Stage } from './stage.ts'

/** Other controllers keep further from what they touch than ours: Jolt's by 2 cm. */
const CLEARANCE = 0.05

/** A body that another engine moves. A step goes to where the player was last reported, and meets zones as ours does. */
export class HostedLocomotion extends Locomotion {
  /** Where the last step ended. */
  private readonly from = new Point()
  private standing = false
  private low = false

  constructor(stage: Stage) {
    super(stage, CLEARANCE)
  }

  override get grounded(): boolean {
    return this.standing
  }

  override get crouching(): boolean {
    return this.low
  }

  /** The eye is there at once, so that a command is judged from where the player gave it. */
  report({ x, y, z }: Vec3, grounded: boolean, crouching = false): void {
    this.walker.teleport(x, y, z)
    this.standing = grounded
    this.low = crouching && Boolean(this.stage.logic.player.crouchHeight)
  }

  /** The player did not travel to where they are, so the next step meets nothing on the way. */
  forgetWay(): void {
    this.from.copy(this.walker.position)
  }

  /** Our walker finds the ground there, so that the other engine is given a place that is free. */
  override place([x, y, z]: Readonly<Triple>, crouch = false): Fate {
    this.walker.teleport(x, y, z)
    super.step({ ...IDLE, crouch })
    this.standing = this.walker.grounded
    this.low = this.walker.crouching
    this.from.copy({ x, y, z })
    return this.step()
  }

  override step(): Fate {
    const fate = this.cameFrom(this.from)
    this.forgetWay()
    return fate
  }
}
