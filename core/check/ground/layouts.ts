import type { Arrangement } from '../../play/arrangement.ts'
import type { Logic } from '../../play/baked.ts'
import { poseOf, type Fixture } from './fixtures.ts'

/** Where every fixture is. Puzzle states that agree on that share one. */
export class Layout {
  readonly number: number
  /** One that puts them there. */
  readonly arrangement: Arrangement
  /** By fixture. */
  readonly poses: readonly number[]

  constructor(number: number, arrangement: Arrangement, poses: readonly number[]) {
    this.number = number
    this.arrangement = arrangement
    this.poses = poses
  }

  conditionOn(fixtures: readonly number[]): number[] {
    const condition: number[] = []
    for (const fixture of fixtures) condition.push(fixture, this.poses[fixture])
    return condition
  }

  meets(condition: readonly number[]): boolean {
    for (let at = 0; at < condition.length; at += 2)
      if (this.poses[condition[at]] !== condition[at + 1]) return false
    return true
  }

  /** The fixtures that are elsewhere in the other. */
  changesTo(other: Layout): number[] {
    const changed: number[] = []
    for (let fixture = 0; fixture < this.poses.length; fixture++)
      if (this.poses[fixture] !== other.poses[fixture]) changed.push(fixture)
    return changed
  }
}

export class Layouts {
  private readonly logic: Logic
  private readonly fixtures: Fixture[]
  private readonly known = new Map<string, Layout>()

  constructor(logic: Logic, fixtures: Fixture[]) {
    this.logic = logic
    this.fixtures = fixtures
  }

  /** The arrangement must not be changed afterwards. */
  of(arrangement: Arrangement): Layout {
    const { logic, known } = this
    const poses = this.fixtures.map(({ thing }) => poseOf(logic, arrangement, logic.things[thing]))
    // A door or lift with no solid of its own may still carry something to use.
    const key = `${poses.join()} ${arrangement.movers.map(({ place }) => place).join()}`
    let layout = known.get(key)
    if (!layout) known.set(key, (layout = new Layout(known.size, arrangement, poses)))
    return layout
  }
}
