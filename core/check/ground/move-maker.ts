import type { Vec3 } from '../../geometry/vec3.ts'
import { headingOf, lengthOf, xOf, zOf } from './heading.ts'
import { columnsIn, HELD, MOVE, PARTS_OF_RADIUS, rowsIn, SPOT, type Move } from './move.ts'
import { Steering, type Bend, type Halt } from './steering.ts'
import { Mark, type TrialBody } from './trial-body.ts'

/**
 * Makes moves. Each goes on until the player is at a spot that other moves would also come to, such as a
 * lattice point, so that the graph joins up where the player really can and its size follows the area.
 */
export class MoveMaker {
  readonly body: TrialBody
  readonly steering: Steering
  /** Where the last move stopped, unless it has an ending: one of `SPOT`, its facing, and the object there. */
  spot: number = SPOT.lattice
  facing = 0
  object = -1
  /** Of the last drop or jump, before it walked on. */
  flown = 0.5
  struckWall = false
  /** How far it came down from where it began. */
  fallen = 0.5

  private readonly landing = new Mark()

  constructor(body: TrialBody) {
    this.body = body
    this.steering = new Steering(body)
  }

  /** From where the body is, which is at or very near `node`. False if it came to nothing. */
  make(move: Move, node: Vec3): boolean {
    const { steering, body } = this
    const { spacing, radius, stride } = body.gauge
    const { kind, heading, amount, turn, onward } = move
    const distance = this.distanceOf(amount)
    body.setManner(move.manner)
    switch (kind) {
      case MOVE.walk: {
        const column = Math.round(node.x / spacing) + columnsIn(move)
        const row = Math.round(node.z / spacing) + rowsIn(move)
        return this.stop(this.walkToLattice(column, row))
      }
      case MOVE.follow: {
        steering.faceWall(heading)
        const halt = steering.followWall(amount === 0 ? 1 : -1)
        return halt === 'lost' ? this.comeToRest() : this.stop(halt)
      }
      case MOVE.stride: {
        const halt = this.walkOn(heading, distance)
        return halt === 'airborne' || halt === 'ended' ? this.stop(halt) : this.comeToRest()
      }
      case MOVE.teeter: {
        const halt = this.walkOn(heading, amount * stride)
        return this.stop(halt === 'arrived' ? steering.edgeOff() : halt)
      }
      case MOVE.backJump:
        if (this.walkOn(heading, -0.7 * radius) !== 'arrived') return false
        return this.fly(heading, distance, true)
      case MOVE.vault:
        steering.approach(heading)
        return this.fly(heading, distance, true)
      case MOVE.struggle:
        return this.finishFlight(steering.struggle(heading + (amount << 16)))
      case MOVE.climb:
      case MOVE.clamber: {
        const halt = steering.climb(heading, distance, kind === MOVE.climb)
        if (halt !== 'airborne') return this.finishFlight(halt)
        return onward > 0 ? this.fly(turn, Infinity, true) : this.finishFlight(steering.land())
      }
      case MOVE.wait:
        return body.ending !== 0 || this.finishFlight(steering.land())
      default: {
        const bend = onward > 0 ? { heading: turn, distance: this.distanceOf(onward) } : undefined
        return this.fly(heading, distance, kind === MOVE.jump, bend)
      }
    }
  }

  /** After a walk that a zone ended: goes back a step, to a spot from which the zone may be jumped. */
  stopShort(): void {
    this.stop('airborne')
  }

  private distanceOf(amount: number): number {
    return amount === HELD ? Infinity : (amount * this.body.gauge.radius) / PARTS_OF_RADIUS
  }

  private walkOn(heading: number, distance: number): Halt {
    const { x, z } = this.body.walker.position
    return this.steering.walkTo(x + xOf(heading) * distance, z + zOf(heading) * distance, true)
  }

  private fly(heading: number, distance: number, jump: boolean, bend?: Bend): boolean {
    const { y } = this.body.walker.position
    const halt = this.steering.fly(heading, distance, jump, bend)
    this.fallen = y - this.body.walker.position.y
    this.flown = this.steering.flown
    this.struckWall = this.steering.struckWall
    return this.finishFlight(halt)
  }

  private finishFlight(halt: Halt): boolean {
    return halt === 'arrived' ? this.comeToRest() : halt === 'ended'
  }

  private walkToLattice(column: number, row: number): Halt {
    const { steering, body } = this
    const { spacing, stride } = body.gauge
    const halt = steering.walkTo(column * spacing, row * spacing, false)
    if (halt !== 'wall') return halt
    const { x, z } = body.walker.position
    const offLine = Math.min(
      Math.abs(x - Math.round(x / spacing) * spacing),
      Math.abs(z - Math.round(z / spacing) * spacing),
    )
    return offLine < stride ? halt : steering.followWall(1)
  }

  /** Walks to the lattice if that is safe, and otherwise stays. */
  private comeToRest(): boolean {
    const { body, landing } = this
    const { spacing, radius } = body.gauge
    const { position: feet, groundNormal: normal } = body.walker
    body.mark(landing)
    // On an edge, the ground is on the side that the normal leans away from.
    const halt = this.walkToLattice(
      Math.round((feet.x - normal.x * radius) / spacing),
      Math.round((feet.z - normal.z * radius) / spacing),
    )
    if (halt === 'arrived' || halt === 'wall') return this.stop(halt)
    body.rewind(landing)
    return this.stopAt(SPOT.perch, 0, body.walker.groundObject)
  }

  private stop(halt: Halt): boolean {
    const { steering, body } = this
    const { walker } = body
    if (halt === 'arrived') return this.stopAt(SPOT.lattice, 0, walker.groundObject)
    if (halt === 'wall')
      return this.stopAt(SPOT.wall, headingOf(steering.wallX, steering.wallZ), steering.wallObject)
    if (halt !== 'airborne') return halt === 'ended'
    body.rewind(steering.lastStep)
    const { x, z } = walker.groundNormal
    const overEdge = lengthOf(x, z) > 0.3 && x * xOf(steering.heading) + z * zOf(steering.heading) > 0
    return this.stopAt(SPOT.brink, overEdge ? headingOf(x, z) : steering.heading, walker.groundObject)
  }

  private stopAt(spot: number, facing: number, object: number): true {
    this.spot = spot
    this.facing = facing
    this.object = object
    return true
  }
}
