import { unite, type Bounds } from '../../geometry/bounds.ts'
import type { Player } from '../../level/schema/level.ts'
import type { Logic, Thing } from '../../play/baked.ts'
import type { Puzzle } from '../../play/puzzle.ts'
import { isCycling } from '../../play/clock.ts'
import { rangeOf, ridesOn } from '../explore/fixtures.ts'
import { lengthOf } from '../explore/heading.ts'
import { isCosmetic } from './rulebook.ts'

const MOST_AWAY = 3

/**
 * Which of the lifts that always move are tried away from their first stops together. Every mix would double the
 * search for each lift, yet the player can wait for one to go back before they use another that is far from it.
 */
export class Rota {
  private readonly puzzle: Puzzle
  /** Of everywhere that each lift and its load go. One whose arrival sets something off is not here, and is free. */
  private readonly ranges = new Map<Thing, Bounds>()

  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle
    for (const thing of puzzle.logic.things) {
      if (thing.role?.type === 'lift' && thing.role.moves === 'always' && !this.isHeard(thing))
        this.ranges.set(thing, rangeWithLoad(puzzle.logic, thing))
    }
  }

  /** Whether the lift may go on to its next stop, in the puzzle's present state. */
  allows(lift: Thing): boolean {
    const range = this.ranges.get(lift)
    if (!range || this.isAway(lift)) return true
    const away = [...this.ranges].filter(([other]) => this.isAway(other))
    const { player } = this.puzzle.logic
    return away.length < MOST_AWAY && away.every(([, other]) => areNeighbours(range, other, player))
  }

  private isAway(lift: Thing): boolean {
    const { puzzle } = this
    return (
      lift.track !== undefined && puzzle.state.movers[lift.track].stop > 0 && isCycling(puzzle, lift.track)
    )
  }

  private isHeard({ id }: Thing): boolean {
    const { wiring, logic } = this.puzzle
    return wiring
      .listenersAt('arrive', id)
      .some(({ kind, number }) => kind === 'script' || !logic.wires[number].do.every(isCosmetic))
  }
}

function rangeWithLoad(logic: Logic, lift: Thing): Bounds {
  const load = logic.things.filter((thing) => ridesOn(logic, thing, (carrier) => carrier === lift))
  return unite(load.map((thing) => rangeOf(logic, thing, thing.bounds)))
}

/** Whether a jump, or an arm, could reach from either to the other. */
function areNeighbours(one: Bounds, other: Bounds, player: Player): boolean {
  const { speed, gravity, jumpHeight, radius, reach } = player
  const gapAlong = (axis: number): number =>
    Math.max(0, one.min[axis] - other.max[axis], other.min[axis] - one.max[axis])
  const drop = Math.max(one.max[1] - other.min[1], other.max[1] - one.min[1])
  const flight = Math.sqrt((2 * jumpHeight) / gravity) + Math.sqrt((2 * (jumpHeight + drop)) / gravity)
  return lengthOf(gapAlong(0), gapAlong(2)) <= Math.max(reach, speed * flight) + 2 * radius
}
