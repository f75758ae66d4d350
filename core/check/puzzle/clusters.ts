import { StrongComponents } from '../components.ts'
import type { Ground, Region } from '../ground/ground.ts'
import { foundBy } from './cases.ts'
import type { Cause } from './causes.ts'
import type { Fact, Value } from './facts.ts'
import type { Footprint } from './footprints.ts'
import { Relearnt } from './knowledge.ts'
import type { Model, Moment } from './model.ts'

/** Facts that only some nearby acts touch, such as the positions of a row of dials. */
interface Cluster {
  facts: Fact[]
  acts: Cause[]
  /** The other facts that its acts read or change. */
  outside: Fact[]
  /** By the values of those, and then by its own. */
  circles: Map<string, Map<string, Circle>>
  isIn: Map<Region, boolean>
  /** Tiny regions from which only some of its acts are in reach. They are left to the ground beside them. */
  perches: Set<Region>
}

/** Settings of a cluster that can all be turned into each other. */
interface Circle {
  /** The first stands for them all. */
  members: string[]
  /** The acts that lead out of it, and the members that they do so from. */
  exits: { member: string; cause: Cause }[]
}

const MOST_MEMBERS = 150_000
/** The most places in a region that is only passed through. */
const TINY = 5

/** Reversible clusters: each is solved alone, and stands in the search as one state and its ways out. */
export class Clusters {
  private readonly model: Model
  private readonly ground: Ground
  /** A fact of each cluster that has been found not to stand alone. */
  private readonly banned: Set<Fact>
  private readonly oneWay = new Map<Fact, boolean>()
  private readonly clusters: Cluster[]
  private readonly values: Value[] = []
  private readonly codes = new Map<Value, number>()

  constructor(model: Model, ground: Ground, banned: Set<Fact>) {
    this.model = model
    this.ground = ground
    this.banned = banned
    this.clusters = this.findClusters()
  }

  /** With each cluster that the player can get at turned to the member that stands for its circle. */
  inOrder(moment: Moment, region: Region): Moment {
    return this.clustersIn(region).reduce(
      (now, cluster) => this.turned(now, cluster, this.circleOf(cluster, now).members[0]),
      moment,
    )
  }

  /** Whether `exitsOf` covers the act. */
  covers(region: Region, cause: Cause): boolean {
    const near = this.clustersIn(region)
    return this.clusters.some(
      (one) => one.acts.includes(cause) && (near.includes(one) || one.perches.has(region)),
    )
  }

  exitsOf(moment: Moment, region: Region): { moment: Moment; cause: Cause }[] {
    return this.clustersIn(region).flatMap((cluster) =>
      this.circleOf(cluster, moment).exits.map(({ member, cause }) => ({
        moment: this.turned(moment, cluster, member),
        cause,
      })),
    )
  }

  /** The fewest acts that turn the cluster of an act from how it is to how it is wanted. */
  actsBefore(act: Cause, moment: Moment, wanted: Moment): Cause[] {
    return this.clusters
      .filter(({ acts }) => acts.includes(act))
      .flatMap((cluster) => {
        const goal = this.memberOf(cluster, wanted)
        const paths = new Map<string, [string, Cause] | undefined>([
          [this.memberOf(cluster, moment), undefined],
        ])
        for (const [member] of paths) {
          if (paths.has(goal)) break
          const now = this.turned(moment, cluster, member)
          for (const cause of cluster.acts) {
            const next = this.stepOf(cluster, now, cause)
            if (next !== undefined && !paths.has(next)) paths.set(next, [member, cause])
          }
        }
        const acts: Cause[] = []
        for (let step = paths.get(goal); step; step = paths.get(step[0])) acts.unshift(step[1])
        return acts
      })
  }

  private clustersIn(region: Region): Cluster[] {
    return this.clusters.filter((cluster) => {
      let isIn = cluster.isIn.get(region)
      if (isIn !== undefined) return isIn
      const near = cluster.acts.filter(
        ({ thing }) => thing && this.ground.sitesIn(region, thing, 'best').length > 0,
      )
      const isParted = near.length > 0 && near.length < cluster.acts.length
      if (isParted && this.ground.placesIn(region, 'all').length > TINY) this.ban(cluster)
      if (isParted) cluster.perches.add(region)
      cluster.isIn.set(region, (isIn = near.length > 0 && !isParted))
      return isIn
    })
  }

  private ban(cluster: Cluster): never {
    this.banned.add(cluster.facts[0])
    throw new Relearnt()
  }

  private memberOf({ facts }: Cluster, { values }: Moment): string {
    const codeOf = (value: Value): number => {
      if (!this.codes.has(value)) this.codes.set(value, this.values.push(value) - 1)
      return this.codes.get(value) ?? 0
    }
    return String.fromCharCode(...facts.map((fact) => codeOf(values[fact])))
  }

  private turned(moment: Moment, { facts }: Cluster, member: string): Moment {
    const values = moment.values.slice()
    facts.forEach((fact, at) => (values[fact] = this.values[member.charCodeAt(at)]))
    return { ...moment, values }
  }

  /** The member that the act leads to, or nothing if it does more than turn the cluster. */
  private stepOf(cluster: Cluster, moment: Moment, cause: Cause): string | undefined {
    const { model } = this
    const change = model.apply(moment, cause)
    const { values, timers, parked } = change.moment
    const isQuiet =
      model.isIdle(moment, { ...change, moment }) && timers === moment.timers && parked === moment.parked
    return isQuiet && cluster.outside.every((fact) => values[fact] === moment.values[fact])
      ? this.memberOf(cluster, change.moment)
      : undefined
  }

  private circleOf(cluster: Cluster, moment: Moment): Circle {
    const context = JSON.stringify([cluster.outside.map((fact) => moment.values[fact]), moment.parked])
    const circles = cluster.circles.get(context) ?? new Map<string, Circle>()
    const first = this.memberOf(cluster, moment)
    cluster.circles.set(context, circles)
    if (!circles.has(first)) this.findCircles(cluster, moment, first, circles)
    return circles.get(first) ?? this.ban(cluster)
  }

  private findCircles(cluster: Cluster, moment: Moment, first: string, circles: Map<string, Circle>): void {
    const { budget } = this.model.knowledge
    const { acts } = cluster
    const members = [first]
    const numbers = new Map([[first, 0]])
    /** By member and then by act: where it leads, or -1 if that is not in what is new here. */
    const steps: number[][] = []
    const successorsOf = (number: number): number[] => {
      if (members.length > MOST_MEMBERS || budget.isSpent) this.ban(cluster)
      const now = this.turned(moment, cluster, members[number])
      budget.spent += acts.length
      steps[number] = acts.map((cause) => {
        const next = this.stepOf(cluster, now, cause)
        if (next === undefined || circles.has(next)) return -1
        if (!numbers.has(next)) numbers.set(next, members.push(next) - 1)
        return numbers.get(next) ?? -1
      })
      return steps[number].filter((next) => next >= 0)
    }
    const found: number[][] = []
    new StrongComponents().find([0], successorsOf, (set) => found.push(set))
    for (const set of found) {
      const circle: Circle = { members: set.map((number) => members[number]), exits: [] }
      for (const member of circle.members) circles.set(member, circle)
      for (const number of set) {
        steps[number].forEach((next, at) => {
          if (next < 0 || circles.get(members[next]) !== circle)
            circle.exits.push({ member: members[number], cause: acts[at] })
        })
      }
      this.checkAgainstEarlier(cluster, circle, circles)
    }
  }

  /** If something outside can part settings that were taken as one, they were not alike after all. */
  private checkAgainstEarlier(cluster: Cluster, circle: Circle, circles: Map<string, Circle>): void {
    for (const others of cluster.circles.values()) {
      const earlier = others === circles ? undefined : others.get(circle.members[0])
      if (earlier?.members.some((member) => circles.get(member) !== circle)) this.ban(cluster)
    }
  }

  private findClusters(): Cluster[] {
    const { knowledge, facts } = this.model
    const { footprints, tracked, layoutFacts, causes } = knowledge
    const touchedBy = (cause: Cause): Fact[] => {
      const { reads, changes } = knowledge.footprintOf(cause)
      return [...new Set([...reads, ...changes])].filter(
        (fact) => tracked.fact(fact) && footprints.varies(fact),
      )
    }
    const isGround = (fact: Fact): boolean =>
      layoutFacts.has(fact) ||
      facts.stops.includes(fact) ||
      fact === facts.dialogue ||
      facts.hands.includes(fact) ||
      knowledge.sharing.exported.has(fact)
    const seeds = new Set<Fact>()
    for (const cause of causes.acts) {
      for (const effect of knowledge.footprintOf(cause).cases) {
        const changed = effect.writes.filter(
          (fact, at) => tracked.fact(fact) && foundBy(effect, fact) !== effect.written[at],
        )
        if (!changed.some((fact) => isGround(fact) || this.isOneWay(fact)))
          for (const fact of changed) seeds.add(fact)
      }
    }

    const all = [...footprints.of.keys()].filter((cause) => cause !== causes.start)
    const clusters: Cluster[] = []
    for (const seed of seeds) {
      const own = new Set([seed])
      const acts = new Set<Cause>()
      for (const fact of own) {
        seeds.delete(fact)
        for (const cause of all.filter((one) => !acts.has(one) && touchedBy(one).includes(fact))) {
          acts.add(cause)
          for (const other of touchedBy(cause)) if (seeds.has(other)) own.add(other)
        }
      }
      const outside = [...new Set([...acts].flatMap(touchedBy))].filter((fact) => !own.has(fact))
      if ([...acts].every(({ thing }) => thing) && ![...own].some((fact) => this.banned.has(fact)))
        clusters.push({
          facts: [...own],
          acts: [...acts],
          outside,
          circles: new Map(),
          isIn: new Map(),
          perches: new Set(),
        })
    }
    return clusters
  }

  /** Whether it only ever goes on to values that were found later, as with an item that is taken. */
  private isOneWay(fact: Fact): boolean {
    const { footprints } = this.model.knowledge
    let isOneWay = this.oneWay.get(fact)
    if (isOneWay !== undefined) return isOneWay
    const values = footprints.values[fact]
    const goesBack = ({ changes, cases }: Footprint): boolean =>
      changes.has(fact) &&
      cases.some((effect) => {
        const at = effect.writes.indexOf(fact)
        return (
          at >= 0 &&
          values.indexOf(effect.written[at]) <
            values.indexOf(foundBy(effect, fact) ?? values[values.length - 1])
        )
      })
    this.oneWay.set(fact, (isOneWay = ![...footprints.of.values()].some(goesBack)))
    return isOneWay
  }
}
