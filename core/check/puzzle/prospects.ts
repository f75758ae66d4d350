import { NONE } from '../ground/ground.ts'
import type { SearchGraph } from './search.ts'
import type { Situation, Way } from './situations.ts'

/**
 * Works backwards from the wins or, in a level that has none by design, from the start. A situation from which the
 * search could not see everything gets the benefit of the doubt.
 */
export class Prospects {
  /** Those from which a way on is known. */
  readonly hopeful = new Set<Situation>()
  /** One for each level. No two of their situations have the same number. */
  private readonly graphs: SearchGraph[]
  private readonly mayTake: (way: Way) => boolean
  /** By the number of a situation, the ways into it. */
  private readonly into: Way[][]

  /** Without `hasGoal`, it is the last level that has none. */
  constructor(graphs: SearchGraph[], hasGoal: boolean, mayTake: (way: Way) => boolean = () => true) {
    this.graphs = graphs
    this.mayTake = mayTake
    this.into = graphs.flatMap(({ situations }) => situations.map(() => []))
    const all = graphs.flatMap(({ root, situations }) => [root, ...situations])
    for (const from of all) for (const way of from.ways) if (way.to) this.into[way.to.number].push(way)
    for (const from of all) {
      if (from.isOpen) this.addHope(from)
      for (const way of from.ways) if (isDoubtful(way) || isFinalWin(way)) this.addHopeBefore(way)
    }
    const { root, situations } = graphs[graphs.length - 1]
    const home = hasGoal ? NONE : (root.ways.find(({ place }) => place !== NONE)?.place ?? NONE)
    for (const from of home === NONE ? [] : situations) if (from.region.has(home)) this.addHope(from)
  }

  /** To it, and to all that leads to it. */
  addHope(situation: Situation): void {
    const { hopeful, graphs } = this
    const fresh = hopeful.has(situation) ? [] : [situation]
    hopeful.add(situation)
    for (const one of fresh) {
      // What is left undone by choice can still be done.
      const twins = one.held
        ? []
        : graphs
            .flatMap((graph) => graph.situationsIn(one.state))
            .filter(({ region }) => region === one.region)
      const sources = (this.into[one.number] ?? []).flatMap((way) => this.sourcesOf(way))
      for (const other of [...twins, ...sources])
        if (hopeful.size !== hopeful.add(other).size) fresh.push(other)
    }
  }

  addHopeBefore(way: Way): void {
    for (const source of this.sourcesOf(way)) this.addHope(source)
  }

  /** Whether there is still hope after it. */
  leadsOn(way: Way): boolean {
    const { to, onward } = way
    if (isDoubtful(way) || isFinalWin(way)) return true
    return to ? this.hopeful.has(to) : (onward ?? []).some((next) => this.mayTake(next) && this.leadsOn(next))
  }

  doomedIn({ situations }: SearchGraph): Set<Situation> {
    return new Set(situations.filter((one) => !this.hopeful.has(one)))
  }

  /** Where the player is before it, which may be in another level. */
  private sourcesOf(way: Way): Situation[] {
    if (!this.mayTake(way) && !isDoubtful(way)) return []
    return way.exits?.flatMap((exit) => this.sourcesOf(exit)) ?? [way.from]
  }
}

/** Where the player may be before it, which for a way into a level is in another. */
export function situationsBefore(way: Way): Situation[] {
  return way.exits?.flatMap(situationsBefore) ?? [way.from]
}

/** Whether it wins the whole game. */
export function isFinalWin({ wins, onward }: Way): boolean {
  return wins && !onward
}

function isDoubtful({ story }: Way): boolean {
  return story.beyond !== undefined || story.isCut === true
}
