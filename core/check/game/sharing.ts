import { destinationOf } from '../../level/game/destinations.ts'
import type { Logic } from '../../play/baked.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Fact, Facts } from '../puzzle/facts.ts'
import type { Knowledge } from '../puzzle/knowledge.ts'
import { testedIn } from '../puzzle/tested.ts'

/** An item or a variable, as every level knows it. */
export type Name = `item ${string}` | `variable ${string}`

export function namesIn({ items, variables, logic }: Facts): [Name, Fact][] {
  return [
    ...[...items].map(([id, fact]): [Name, Fact] => [`item ${id}`, fact]),
    ...variables.map((fact, at): [Name, Fact] => [`variable ${logic.variables[at].id}`, fact]),
  ]
}

/**
 * Works out what the levels of a game have to know of each other, as a compiler's liveness analysis does.
 * Whatever no level ahead tests is dropped as the player leaves, so it cannot multiply the states.
 */
export class Liveness {
  /** By level, those that its ways out may lead to, at once or by way of others. */
  readonly ahead: Set<number>[]
  /** By level, what makes a difference after the player has left it. */
  live: Set<Name>[] = []
  /** What two levels or more have to do with. */
  shared = new Set<Name>()
  /** Both by level. They only grow, as a search finds a script to do more than was known. */
  private readonly tests: Set<Name>[]
  private readonly changes: Set<Name>[]
  private readonly declaredOtherwise = new Set<Name>()

  constructor(paths: readonly string[], logics: readonly Logic[]) {
    const next = logics.map(({ things }, from) =>
      [undefined, ...things.map((thing) => thing.role && behaviourOf(thing).wayOut?.(thing.role))].flatMap(
        (way) => {
          const to = destinationOf(paths, from, way)
          return to.type === 'level' ? to.level : []
        },
      ),
    )
    this.ahead = next.map((first) => {
      const ahead = new Set(first)
      for (const level of ahead) for (const later of next[level]) ahead.add(later)
      return ahead
    })
    this.tests = logics.map(() => new Set<Name>())
    this.changes = logics.map(() => new Set<Name>())
    const firsts = new Map<string, unknown>()
    for (const { id, value } of logics.flatMap(({ variables }) => variables)) {
      if (!firsts.has(id)) firsts.set(id, value)
      if (firsts.get(id) !== value) this.declaredOtherwise.add(`variable ${id}`)
    }
  }

  /** Tells each level's knowledge its part. True if that changed anything. */
  shareAmong(levels: readonly Knowledge[]): boolean {
    const before = this.text()
    let isNews = false
    while (this.shareOnce(levels)) isNews = true
    return isNews || this.text() !== before
  }

  private text(): string {
    return JSON.stringify([this.shared, ...this.live].map((names) => [...names].sort()))
  }

  private shareOnce(levels: readonly Knowledge[]): boolean {
    const { tests, changes, ahead } = this
    levels.forEach((knowledge, level) => {
      const tested = testedIn(knowledge)
      const changed = new Set(
        [...knowledge.footprints.of.values()].flatMap((footprint) => [...footprint.changes]),
      )
      for (const [name, fact] of namesIn(knowledge.facts)) {
        if (tested.has(fact)) tests[level].add(name)
        if (changed.has(fact)) changes[level].add(name)
      }
    })
    const isShared = (name: Name): boolean =>
      this.declaredOtherwise.has(name) ||
      tests.filter((tested, level) => tested.has(name) || changes[level].has(name)).length > 1
    this.shared = new Set(tests.flatMap((tested) => [...tested]).filter(isShared))
    this.live = ahead.map(
      (later) =>
        new Set([...later].flatMap((level) => [...tests[level]]).filter((name) => this.shared.has(name))),
    )

    const news = levels.map((knowledge, level) => {
      const factsOf = (test: (name: Name) => boolean): Set<Fact> =>
        new Set(
          namesIn(knowledge.facts).flatMap(([name, fact]) =>
            this.shared.has(name) && test(name) ? fact : [],
          ),
        )
      const isExported = (name: Name): boolean => changes[level].has(name) && this.live[level].has(name)
      return knowledge.share({
        imported: factsOf((name) => tests[level].has(name) || isExported(name)),
        exported: factsOf(isExported),
        wanted: factsOf((name) => this.live[level].has(name)),
        isRevisited: ahead[level].has(level),
      })
    })
    return news.includes(true)
  }
}
