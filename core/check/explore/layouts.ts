import type { Logic } from '../../play/baked.ts'
import type { Arrangement } from '../../play/arrangement.ts'
import { poseOf, type Fixture } from './fixtures.ts'
import { Lists } from './lists.ts'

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
}

export class Layouts {
  /** By fixture: whether it has been seen in more than one pose. Until then, no move really depends on it. */
  readonly varies: boolean[]
  private readonly logic: Logic
  private readonly fixtures: Fixture[]
  private readonly poseLists = new Lists()
  private readonly all: Layout[] = []
  private first: readonly number[] | undefined

  constructor(logic: Logic, fixtures: Fixture[]) {
    this.logic = logic
    this.fixtures = fixtures
    this.varies = fixtures.map(() => false)
  }

  /** The arrangement must not be changed afterwards. */
  of({ things, movers }: Arrangement): Layout {
    const { logic } = this
    const arrangement = { things, movers }
    const poses = this.fixtures.map(({ thing }) => poseOf(logic, arrangement, logic.things[thing]))
    const number = this.poseLists.numberOf(poses)
    const first = (this.first ??= poses)
    if (!this.all[number])
      poses.forEach((pose, fixture) => (this.varies[fixture] ||= pose !== first[fixture]))
    return (this.all[number] ??= new Layout(number, arrangement, poses))
  }
}
