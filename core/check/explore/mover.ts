import type { Vec3 } from '../../geometry/vec3.ts'
import { Footwork, type Halt } from './footwork.ts'
import { headingOf, lengthOf, xOf, zOf } from './heading.ts'
import { amountIn, columnsIn, headingIn, HELD, kindOf, MOVE, PARTS_OF_RADIUS, rowsIn, SPOT } from './move.ts'
import { Mark, type Scout } from './scout.ts'

/**
 * Makes moves. Each goes on until the player is at a spot that other moves would also come to, such as a
 * lattice point, so that the graph joins up where the player really can and its size follows the area.
 */
export class Mover {
  readonly scout: Scout
  readonly legs: Footwork
  /** Where the last move stopped, unless it has an ending: one of `SPOT`, its facing, and the object there. */
  spot: number = SPOT.lattice
  facing = 0
  object = -1
  /** Of the last drop or jump, before it walked on. */
  flown = 0.5
  struckWall = false

  private readonly landing = new Mark()

  constructor(scout: Scout) {
    this.scout = scout
    this.legs = new Footwork(scout)
  }

  /** From where the scout is, which is at or very near `node`. False if it came to nothing. */
  make(move: number, node: Vec3): boolean {
    const { legs, scout } = this
    const { spacing, radius, stride } = scout.gauge
    const heading = headingIn(move)
    const amount = amountIn(move)
    const distance = amount === HELD ? Infinity : (amount * radius) / PARTS_OF_RADIUS
    switch (kindOf(move)) {
      case MOVE.walk: {
        const column = Math.round(node.x / spacing) + columnsIn(move)
        const row = Math.round(node.z / spacing) + rowsIn(move)
        return this.stop(this.walkToLattice(column, row))
      }
      case MOVE.follow: {
        legs.faceWall(heading)
        const halt = legs.followWall(amount === 0 ? 1 : -1)
        return halt === 'lost' ? this.comeToRest() : this.stop(halt)
      }
      case MOVE.stride: {
        const halt = this.walkOn(heading, distance)
        return halt === 'airborne' || halt === 'ended' ? this.stop(halt) : this.comeToRest()
      }
      case MOVE.teeter: {
        const halt = this.walkOn(heading, amount * stride)
        return this.stop(halt === 'arrived' ? legs.edgeOff() : halt)
      }
      case MOVE.backJump:
        if (this.walkOn(heading, -0.7 * radius) !== 'arrived') return false
        return this.fly(heading, distance, true)
      case MOVE.struggle:
        return this.finishFlight(legs.struggle(move))
      case MOVE.wait:
        return scout.ending !== 0 || this.finishFlight(legs.land())
      default:
        return this.fly(heading, distance, kindOf(move) === MOVE.jump)
    }
  }

  /** After a walk that a zone ended: goes back a step, to a spot from which the zone may be jumped. */
  stopShort(): void {
    this.stop('airborne')
  }

  private walkOn(heading: number, distance: number): Halt {
    const { x, z } = this.scout.walker.position
    return this.legs.walkTo(x + xOf(heading) * distance, z + zOf(heading) * distance, true)
  }

  private fly(heading: number, distance: number, jump: boolean): boolean {
    const halt = this.legs.fly(heading, distance, jump)
    this.flown = this.legs.flown
    this.struckWall = this.legs.struckWall
    return this.finishFlight(halt)
  }

  private finishFlight(halt: Halt): boolean {
    return halt === 'arrived' ? this.comeToRest() : halt === 'ended'
  }

  private walkToLattice(column: number, row: number): Halt {
    const { legs, scout } = this
    const { spacing, stride } = scout.gauge
    const halt = legs.walkTo(column * spacing, row * spacing, false)
    if (halt !== 'wall') return halt
    const { x, z } = scout.walker.position
    const offLine = Math.min(
      Math.abs(x - Math.round(x / spacing) * spacing),
      Math.abs(z - Math.round(z / spacing) * spacing),
    )
    return offLine < stride ? halt : legs.followWall(1)
  }

  /** Walks to the lattice if that is safe, and otherwise stays. */
  private comeToRest(): boolean {
    const { scout, landing } = this
    const { spacing, radius } = scout.gauge
    const { position: feet, groundNormal: normal } = scout.walker
    scout.mark(landing)
    // On an edge, the ground is on the side that the normal leans away from.
    const halt = this.walkToLattice(
      Math.round((feet.x - normal.x * radius) / spacing),
      Math.round((feet.z - normal.z * radius) / spacing),
    )
    if (halt === 'arrived' || halt === 'wall') return this.stop(halt)
    scout.rewind(landing)
    return this.stopAt(SPOT.perch, 0, scout.walker.groundObject)
  }

  private stop(halt: Halt): boolean {
    const { legs, scout } = this
    const { walker } = scout
    if (halt === 'arrived') return this.stopAt(SPOT.lattice, 0, walker.groundObject)
    if (halt === 'wall') return this.stopAt(SPOT.wall, headingOf(legs.wallX, legs.wallZ), legs.wallObject)
    if (halt !== 'airborne') return halt === 'ended'
    scout.rewind(legs.lastStep)
    const { x, z } = walker.groundNormal
    const overEdge = lengthOf(x, z) > 0.3 && x * xOf(legs.heading) + z * zOf(legs.heading) > 0
    return this.stopAt(SPOT.brink, overEdge ? headingOf(x, z) : legs.heading, walker.groundObject)
  }

  private stopAt(spot: number, facing: number, object: number): true {
    this.spot = spot
    this.facing = facing
    this.object = object
    return true
  }
}
