import { unite, type Bounds } from '../../geometry/bounds.ts'
import type { Player } from '../../level/schema/level.ts'
import type { Logic, Thing } from '../../play/baked.ts'
import { rangeOf, ridesOn } from '../ground/fixtures.ts'
import { gaugeOf } from '../ground/gauge.ts'
import { lengthOf } from '../ground/heading.ts'
import type { Model, Moment } from './model.ts'
import type { Wait } from './time.ts'

export const MOST_AWAY = 3

/**
 * Which of the lifts that always move are tried away from their first stops together. Every mix would double the
 * search for each lift, yet the player can wait for one to go back before they use another that is far from it.
 */
export class LiftLimits {
  /** Whether any mix was left untried. */
  wasReached = false
  private readonly model: Model
  private readonly ranges = new Map<Thing, Bounds>()

  constructor(model: Model) {
    this.model = model
  }

  /** Those of the waits that are tried. */
  among(waits: Wait[], { values }: Moment): Wait[] {
    const { facts } = this.model
    const lifts = waits.flatMap(({ lift }) => (lift && !this.isHeard(lift) ? lift : []))
    const away = lifts.filter(({ track }) => values[facts.stops[track ?? 0]] !== 0)
    const allows = (lift: Thing): boolean =>
      !lifts.includes(lift) ||
      away.includes(lift) ||
      (away.length < MOST_AWAY &&
        away.every((other) => areNeighbours(this.rangeOf(lift), this.rangeOf(other), facts.logic.player)))
    const tried = waits.filter(({ lift }) => !lift || allows(lift))
    this.wasReached ||= tried.length < waits.length
    return tried
  }

  /** One whose arrival sets something off is always tried. */
  private isHeard({ track = 0 }: Thing): boolean {
    const { knowledge, facts } = this.model
    const { changes, timers } = knowledge.footprintOf(knowledge.causes.arrive[track])
    return (
      [...changes].some((fact) => fact !== facts.places[track] && knowledge.tracked.fact(fact)) ||
      [...timers].some((fires) => knowledge.tracked.timer(fires))
    )
  }

  private rangeOf(lift: Thing): Bounds {
    const range = this.ranges.get(lift) ?? rangeWithLoad(this.model.facts.logic, lift)
    this.ranges.set(lift, range)
    return range
  }
}

function rangeWithLoad(logic: Logic, lift: Thing): Bounds {
  const load = logic.things.filter((thing) => ridesOn(logic, thing, (carrier) => carrier === lift))
  return unite(load.map((thing) => rangeOf(logic, thing, thing.bounds)))
}

/** Whether a jump, or an arm, could reach from either to the other. */
function areNeighbours(one: Bounds, other: Bounds, player: Player): boolean {
  const { speed, gravity, jumpHeight, radius, reach } = gaugeOf(player)
  const gapAlong = (axis: number): number =>
    Math.max(0, one.min[axis] - other.max[axis], other.min[axis] - one.max[axis])
  const drop = Math.max(one.max[1] - other.min[1], other.max[1] - one.min[1])
  const flight = Math.sqrt((2 * jumpHeight) / gravity) + Math.sqrt((2 * (jumpHeight + drop)) / gravity)
  return lengthOf(gapAlong(0), gapAlong(2)) <= Math.max(reach, speed * flight) + 2 * radius
}
