import type { Thing } from '../../play/baked.ts'
import type { Fact } from '../puzzle/facts.ts'
import { isFinalWin } from '../puzzle/prospects.ts'
import type { SearchGraph } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import type { State } from '../puzzle/states.ts'
import { stepsTo } from '../races/steps.ts'

/** What every win goes by way of: the facts that must change, and the things that must be used or entered. */
export class Necessity {
  private readonly graphs: SearchGraph[]
  /** By level, a bit for each fact or thing that some way touches. */
  private readonly bits: Map<Fact | Thing, bigint>[]
  private next = 1n
  private needed: bigint | undefined

  /** A forward data-flow analysis: a situation keeps what all the paths to it have in common. */
  constructor(graphs: SearchGraph[]) {
    this.graphs = graphs
    this.bits = graphs.map(() => new Map<Fact | Thing, bigint>())
    const common = new Map<Situation | Way, bigint>()
    const waiting = new Map<Situation, number>()
    const narrows = (node: Situation | Way, bits: bigint): boolean => {
      const was = common.get(node)
      return was !== common.set(node, (was ?? bits) & bits).get(node)
    }
    const take = (way: Way, level: number, before: bigint): void => {
      const after = before | this.touchedBy(way, level)
      if (isFinalWin(way)) this.needed = (this.needed ?? after) & after
      for (const next of way.onward ?? [])
        if (narrows(next, after)) take(next, next.doing.entry?.level ?? 0, common.get(next) ?? 0n)
      if (way.to && narrows(way.to, after)) waiting.set(way.to, level)
    }
    for (const way of graphs[0].root.ways) if (!way.exits) take(way, 0, 0n)
    for (const [from, level] of waiting) {
      waiting.delete(from)
      const before = common.get(from) ?? 0n
      for (const way of from.ways) take(way, level, before)
    }
  }

  needs(level: number, what: Fact | Thing): boolean {
    return ((this.needed ?? 0n) & (this.bits[level].get(what) ?? 0n)) !== 0n
  }

  private touchedBy({ from, state, doing, story, run, ending }: Way, level: number): bigint {
    const { states, model } = this.graphs[level].parts
    const { things, zones } = model.facts.logic
    const bits = this.bits[level]
    let touched = 0n
    const add = (what: Fact | Thing | undefined): void => {
      if (what === undefined) return
      if (!bits.has(what)) bits.set(what, (this.next <<= 1n))
      touched |= bits.get(what) ?? 0n
    }
    const addChanges = ({ key }: State): void => {
      for (let at = 0; key !== from.state.key && at < states.facts.length; at++)
        if (key.charCodeAt(at) !== from.state.key.charCodeAt(at)) add(states.facts[at])
    }
    addChanges(state)
    if (doing.turnedTo) addChanges(doing.turnedTo)
    for (const fact of ending ? states.facts : [])
      if (ending?.values[fact] !== states.valueIn(from.state, fact)) add(fact)
    add(doing.cause?.thing)
    for (const zone of story.entered) add(things[zones[zone].thing])
    for (const { deed } of run?.takesSkill ? stepsTo(run.last) : [])
      if (deed?.type === 'act') add(deed.cause.thing)
    return touched
  }
}
