import { isCrateAct } from '../crates/acts.ts'
import type { Ground, Region } from '../ground/ground.ts'
import { valuesFor } from './cases.ts'
import type { Cause } from './causes.ts'
import type { Fact } from './facts.ts'
import type { Change, Model, Moment } from './model.ts'
import type { Outcome } from './outcomes.ts'
import { isPlain } from './story.ts'
import type { Effect } from './watched-puzzle.ts'

/** Cases of another cause in which both orders are run. */
const MOST_CASES = 24

/**
 * Partial-order reduction. An act that commutes with all others, takes nothing away and stays done is done at once,
 * so that twenty coins are taken in one order. The search also leaves such acts undone, a few at a time.
 */
export class PartialOrder {
  private readonly model: Model
  private readonly ground: Ground
  /** Acts that turned out to do harm after all. */
  private readonly banned: ReadonlySet<Cause>
  private readonly independent = new Map<string, boolean>()
  private readonly cases = new Map<Cause, Effect[]>()
  private readonly kinds = new Map<Cause, string | undefined>()

  constructor(model: Model, ground: Ground, banned: ReadonlySet<Cause>) {
    this.model = model
    this.ground = ground
    this.banned = banned
  }

  /** As far as can be told without the ground. */
  mayBeEager(moment: Moment, cause: Cause, change: Change): boolean {
    const { journey, errors, askedForPlayer, moment: after } = change
    if (this.banned.has(cause) || journey || errors.length > 0 || askedForPlayer || after.timers.length > 0)
      return false
    if (isCrateAct(this.model.facts, cause.thing)) return false
    if (after.values[this.model.facts.dialogue] !== -1 || after.parked !== moment.parked) return false
    const changed = cause
      .effectOn(moment.values)
      .writes.filter((fact) => moment.values[fact] !== after.values[fact])
    // What a later level wants may be spent here, or may do harm there, and no cause of this one shows that.
    const isGained = (fact: Fact): boolean =>
      typeof after.values[fact] === 'number' && after.values[fact] > Number(moment.values[fact])
    if (changed.some((fact) => this.model.knowledge.sharing.exported.has(fact) && !isGained(fact)))
      return false
    const key = `${cause.key} ${changed.join()}`
    if (!this.independent.has(key)) this.independent.set(key, this.commutesWithAll(moment, cause, changed))
    return this.independent.get(key) === true
  }

  /** `after` is the region that the outcome leaves the player in. */
  isGain(before: Region, after: Region, cause: Cause, { moment, story, run, onlyOpens }: Outcome): boolean {
    const { model, ground } = this
    if (!isPlain(story) || run || !ground.covers(after, before)) return false
    if (before.layout !== after.layout) return onlyOpens === true || !ground.covers(before, after)
    return before.access === after.access && model.isIdle(moment, model.apply(moment, cause))
  }

  /** The same for acts that bring the same, as interchangeable keys do. */
  kindOf(cause: Cause): string | undefined {
    if (this.kinds.has(cause)) return this.kinds.get(cause)
    const { knowledge, facts } = this.model
    const sharedBy = (one: Cause): string => {
      const isShared = (fact: Fact): boolean => {
        const owner = facts.owners[fact]
        return knowledge.tracked.fact(fact) && !('thing' in owner && owner.thing === one.thing)
      }
      return [...knowledge.footprintOf(one).changes]
        .filter(isShared)
        .sort((a, b) => a - b)
        .join()
    }
    const kind = sharedBy(cause)
    const isCommon =
      kind !== '' && knowledge.causes.acts.some((other) => other !== cause && sharedBy(other) === kind)
    this.kinds.set(cause, isCommon ? `all that change ${kind}` : undefined)
    return this.kinds.get(cause)
  }

  private commutesWithAll(moment: Moment, cause: Cause, changed: Fact[]): boolean {
    const { footprints, causes } = this.model.knowledge
    const { reads } = cause.effectOn(moment.values)
    const { dialogue } = this.model.facts
    for (const [other, footprint] of footprints.of) {
      // A door's arriving is part of its opening.
      if (other === cause || other === causes.start || this.isOwnMotion(other, changed)) continue
      const meets =
        changed.some((fact) => footprint.reads.has(fact) || footprint.changes.has(fact)) ||
        reads.some((fact) => fact !== dialogue && footprint.changes.has(fact))
      if (!meets) continue
      const contexts = [
        moment.values,
        ...this.casesOf(other).map((effect) => valuesFor(effect, moment.values)),
      ]
      if (!contexts.every((values) => this.commute({ ...moment, values }, cause, other))) return false
    }
    return true
  }

  /** One of each different thing that it does, or else a spread of them. */
  private casesOf(cause: Cause): Effect[] {
    const { knowledge } = this.model
    let some = this.cases.get(cause)
    if (some) return some
    const { tracked } = knowledge
    const keyOf = ({ reads, found }: Effect): string =>
      reads.map((fact, at) => (tracked.fact(fact) ? `${fact}=${found[at]}` : '')).join()
    const all = [
      ...new Map(
        knowledge
          .footprintOf(cause)
          .cases.toReversed()
          .map((effect) => [keyOf(effect), effect]),
      ).values(),
    ]
    some = all.filter((_, at) => at % Math.ceil(all.length / MOST_CASES) === 0)
    this.cases.set(cause, some)
    return some
  }

  private isOwnMotion(other: Cause, changed: Fact[]): boolean {
    const { facts, knowledge } = this.model
    const track = Math.max(knowledge.causes.arrive.indexOf(other), knowledge.causes.depart.indexOf(other))
    return (
      track >= 0 &&
      changed.includes(facts.stops[track]) &&
      [...knowledge.footprintOf(other).changes].every((fact) => fact === facts.places[track])
    )
  }

  /** Runs both orders. To make another act possible is no harm, since the player need not do it. */
  private commute(moment: Moment, cause: Cause, other: Cause): boolean {
    const { model } = this
    const [first, second] = [model.suppose(moment, cause), model.suppose(moment, other)]
    if (model.isIdle(moment, first) || (other.command && model.isIdle(moment, second))) return true
    const [later, sooner] = [model.suppose(first.moment, other), model.suppose(second.moment, cause)]
    // While a dialogue is open the act has to wait, and after a win it no longer matters.
    const { dialogue, won } = model.facts
    if (second.moment.values[won] === true) return later.moment.values[won] === true
    if (second.moment.values[dialogue] !== -1)
      return later.moment.values[dialogue] === second.moment.values[dialogue]
    if (later.moment.values.some((value, fact) => value !== sooner.moment.values[fact])) return false
    const isQuiet =
      !later.journey &&
      !second.journey &&
      later.errors.length + second.errors.length === 0 &&
      later.moment.timers === sooner.moment.timers
    return (
      isQuiet ||
      JSON.stringify([later.journey, later.errors, later.moment.timers]) ===
        JSON.stringify([second.journey, second.errors, sooner.moment.timers])
    )
  }
}
