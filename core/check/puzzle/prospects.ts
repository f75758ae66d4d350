import { NONE } from '../ground/ground.ts'
import type { Search } from './search.ts'
import type { Situation, Way } from './situations.ts'

/**
 * Works backwards from the wins or, in a level that has none by design, from the start. A situation from which the
 * search could not see everything gets the benefit of the doubt.
 */
export class Prospects {
  /** Those from which a way on is known. */
  readonly hopeful = new Set<Situation>()
  private readonly search: Search
  private readonly mayTake: (way: Way) => boolean
  /** By the number of a situation, the ways into it. */
  private readonly into: Way[][]

  constructor(search: Search, hasGoal: boolean, mayTake: (way: Way) => boolean = () => true) {
    const { root, situations } = search
    this.search = search
    this.mayTake = mayTake
    this.into = situations.map(() => [])
    const home = root.ways.find(({ place }) => place !== NONE)?.place ?? NONE
    const isDoubtful = ({ story }: Way): boolean => story.beyond !== undefined || story.isCut === true
    for (const from of [root, ...situations])
      for (const way of from.ways) if (way.to) this.into[way.to.number].push(way)
    for (const from of [root, ...situations]) {
      const isThere = hasGoal
        ? from.ways.some((way) => way.wins && mayTake(way))
        : home !== NONE && from.region.has(home)
      if (isThere || from.isOpen || from.ways.some(isDoubtful)) this.addHope(from)
    }
  }

  /** To it, and to all that leads to it. */
  addHope(situation: Situation): void {
    const { hopeful, search } = this
    const fresh = hopeful.has(situation) ? [] : [situation]
    hopeful.add(situation)
    for (const one of fresh) {
      // What is left undone by choice can still be done.
      const twins = one.held
        ? []
        : search.situationsIn(one.state).filter(({ region }) => region === one.region)
      const sources = (this.into[one.number] ?? []).flatMap((way) => (this.mayTake(way) ? way.from : []))
      for (const other of [...twins, ...sources])
        if (hopeful.size !== hopeful.add(other).size) fresh.push(other)
    }
  }

  get doomed(): Set<Situation> {
    return new Set(this.search.situations.filter((one) => !this.hopeful.has(one)))
  }
}
