import type { Replay } from '../../play/replay.ts'
import { withoutRepeats } from '../crates/order.ts'
import { NONE, type Edge, type Ground, type Region } from '../ground/ground.ts'
import type { Cause } from './causes.ts'
import type { Clusters } from './clusters.ts'
import { LiftLimits } from './lift-limits.ts'
import type { Change, Model, Moment } from './model.ts'
import { ANYWHERE, type Outcome, type Outcomes } from './outcomes.ts'
import type { PartialOrder } from './partial-order.ts'
import type { Doing, Entry, Situation, Way } from './situations.ts'
import type { State, States } from './states.ts'
import { isPlain, UNEVENTFUL } from './story.ts'
import type { Time } from './time.ts'
import type { Arrival } from './trips.ts'

export interface SearchParts {
  model: Model
  time: Time
  states: States
  ground: Ground
  outcomes: Outcomes
  /** Called now and then. It may throw, to cancel. */
  onProgress?: () => void
}

export interface SearchLimits {
  situations: number
  clusters?: Clusters
  /** With the most acts, or kinds of act, that are left undone at once. */
  order?: { reduction: PartialOrder; mostForgone: number }
}

/** A place and state that real play came to, which the search goes on from. */
export interface Recording {
  replay: Replay
  entry?: Entry
  /** The edge leads from the real body to a place. A win has none. */
  rest: () => { moment: Moment; edge: Edge } | Arrival | undefined
  /** The one that it was played on from. */
  after?: Recording
}

/** What a search has found. In a game, each level's situations are repeated for each state of the other levels. */
export type SearchGraph = Pick<
  Search,
  'root' | 'situations' | 'situationsIn' | 'parts' | 'limits' | 'liftLimits' | 'isBounded'
>

/** Each takes about a hundred bytes. */
const MOST_WAYS = 2_500_000
const MOST_OTHERS = 5
const NOTHING_FORGONE: readonly string[] = []

/** Every situation that the player can get into, and the ways between. It knows the ground only by its interface. */
export class Search {
  /** Before the game begins. It is not among the situations. */
  readonly root: Situation
  readonly situations: Situation[] = []
  readonly liftLimits: LiftLimits
  /** It stopped at its limit on situations or ways. */
  isOverflowed = false
  /** Some act was done at once that could not also be left undone. */
  isBounded = false

  readonly parts: SearchParts
  readonly limits: SearchLimits
  private readonly known = new Map<State, Situation[]>()
  private readonly doings = new Map<Cause, Doing>()
  private expanded = 0
  private wayCount = 0

  constructor(parts: SearchParts, limits: SearchLimits) {
    this.parts = parts
    this.limits = limits
    this.liftLimits = new LiftLimits(parts.model)
    const state = parts.states.of(parts.model.beforeStart)
    const region = { ...state.setting, number: -1, main: NONE, exits: [], isExplored: true, has: () => false }
    this.root = { number: -1, state, region, forgone: NOTHING_FORGONE, ways: [], isOpen: false }
  }

  get isComplete(): boolean {
    return (
      this.expanded === this.situations.length && this.situations.every(({ region }) => region.isExplored)
    )
  }

  /** In a game it can be run again, with further entries. */
  async run(recordings: Recording[] = [], entries: (Entry | undefined)[] = [undefined]): Promise<this> {
    const { outcomes } = this.parts
    for (const entry of entries) await this.add(this.root, { entry }, await outcomes.ofStart(entry))
    await this.expandAll()
    const joined = new Map<Recording | undefined, Situation>()
    for (const recording of recordings) {
      const { replay: recorded, after, entry } = recording
      const from = joined.get(after) ?? this.root
      const rest = recording.rest()
      const ends = !rest
        ? []
        : 'edge' in rest
          ? await outcomes.ofEdge(rest.moment, rest.edge)
          : [{ ...rest, start: ANYWHERE }]
      const plain = ends.filter((end) => !('run' in end && end.run?.takesSkill))
      const [way] = await this.add(from, { recorded, entry }, plain.slice(0, 1))
      joined.set(recording, (way as Way | undefined)?.to ?? from)
    }
    await this.expandAll()
    return this
  }

  /** With any acts left undone. */
  situationsIn(state: State): Situation[] {
    return this.known.get(state) ?? []
  }

  private async expandAll(): Promise<void> {
    const { situations, parts, limits } = this
    const { budget } = parts.model.knowledge
    // Ground that a limit has left unexplored still has its leaks told, so the first situations are always expanded.
    for (; this.expanded < situations.length && (!budget.isSpent || this.expanded < 64); this.expanded++) {
      this.isOverflowed = situations.length > limits.situations || this.wayCount > MOST_WAYS
      if (this.isOverflowed) return
      if (this.expanded % 256 === 255) parts.onProgress?.()
      await this.expand(situations[this.expanded])
    }
  }

  private async expand(situation: Situation): Promise<void> {
    const { model, states, outcomes, time, ground } = this.parts
    const { clusters, order } = this.limits
    const { region, held, forgone } = situation
    const moment = states.momentOf(situation.state)
    const { acts } = model.knowledge.causes
    model.knowledge.budget.spent += 1 + (acts.length >> 2)
    situation.isOpen = !region.isExplored

    // From the edge of a floor, only what cannot be done on the floor itself is tried.
    const floor = held ? undefined : await ground.floorBeside(region)
    const isLeftToFloor = ({ thing }: Cause): boolean =>
      floor !== undefined && (!thing || ground.sitesIn(floor, thing, 'best').length > 0)
    const all: [Cause, Change][] = []
    for (const cause of acts) {
      const change = model.apply(moment, cause)
      if (model.isIdle(moment, change) || isLeftToFloor(cause)) continue
      if (held || !clusters?.covers(region, cause)) all.push([cause, change])
    }
    const possible = withoutRepeats(all, { facts: model.facts, ground, region, values: moment.values })
    if (order && !held && (await this.expandEagerly(situation, moment, possible))) return
    const kinds = new Set<string>()
    for (const [cause, change] of possible) {
      const kind = forgone.length > 0 ? order?.reduction.kindOf(cause) : undefined
      if (kind && forgone.includes(kind) && order?.reduction.mayBeEager(moment, cause, change)) {
        kinds.add(kind)
        continue
      }
      const left = forgone.includes(cause.key) ? forgone.filter((name) => name !== cause.key) : forgone
      const doing = left.length < forgone.length ? { cause, order: 'belated' as const } : this.doingOf(cause)
      await this.add(situation, doing, await outcomes.ofAct(moment, region, cause, change, held), left)
    }
    if (held) return
    // Acts of one kind are taken up again in their one order.
    for (const kind of kinds)
      await this.stay(
        situation,
        forgone.filter((name) => name !== kind),
      )
    for (const { moment: turned, cause } of clusters?.exitsOf(moment, region) ?? [])
      await this.add(
        situation,
        { cause, turnedTo: states.of(turned) },
        await outcomes.ofAct(turned, region, cause, model.apply(turned, cause)),
      )
    for (const exit of region.exits)
      await this.add(situation, { exit }, await outcomes.ofExit(moment, region, exit))
    for (const wait of floor ? [] : this.liftLimits.among(time.waitsIn(moment), moment))
      await this.add(situation, { wait }, await outcomes.ofWait(moment, region, wait))
  }

  /** Does the first act that can only help, and also leaves it undone if it may. False if there is none. */
  private async expandEagerly(
    situation: Situation,
    moment: Moment,
    possible: [Cause, Change][],
  ): Promise<boolean> {
    const { outcomes, states, ground } = this.parts
    const { region, forgone } = situation
    if (!this.limits.order) return false
    const { reduction, mostForgone } = this.limits.order
    for (const [cause, change] of possible) {
      const kind = reduction.kindOf(cause)
      if (
        forgone.includes(cause.key) ||
        (kind && forgone.includes(kind)) ||
        !reduction.mayBeEager(moment, cause, change)
      )
        continue
      const outcome = (await outcomes.ofAct(moment, region, cause, change)).at(0)
      if (!outcome || outcome.place === NONE) continue
      const { layout, access } = states.of(outcome.moment).setting
      const after =
        layout === region.layout && access === region.access && !outcome.story.isCarried
          ? region
          : await ground.regionAt(outcome.place, layout, access)
      if (!reduction.isGain(region, after, cause, outcome)) continue

      const [{ to }] = await this.add(situation, { cause, order: 'eager' }, [outcome])
      // Acts that make each other possible for ever would keep everything else from being tried.
      for (let next = to; next; next = next.ways.find(({ doing }) => doing.order === 'eager')?.to)
        if (next === situation) return false
      if (forgone.length >= mostForgone) return (this.isBounded = true)
      for (const name of kind ? [cause.key, kind] : [cause.key])
        await this.stay(situation, [...forgone, name].sort())
      return true
    }
    return false
  }

  /** Changes only what is being left undone. */
  private stay(situation: Situation, forgone: string[]): Promise<Way[]> {
    const moment = this.parts.states.momentOf(situation.state)
    return this.add(
      situation,
      SKIP,
      [{ moment, place: situation.region.main, start: ANYWHERE, story: UNEVENTFUL }],
      forgone,
    )
  }

  private doingOf(cause: Cause): Doing {
    const doing = this.doings.get(cause) ?? { cause }
    this.doings.set(cause, doing)
    return doing
  }

  /** Of outcomes that come to the same, the first is the way. */
  private async add(
    from: Situation,
    doing: Doing,
    outcomes: Outcome[],
    forgone = from.forgone,
  ): Promise<Way[]> {
    const { states, ground, model, time } = this.parts
    const ways: Way[] = []
    const endings = new Map<Way, string>()
    // The outcomes of a race share a few moments.
    const statesOf = new Map<Moment, State>()
    const stateOf = (moment: Moment): State =>
      statesOf.get(moment) ?? statesOf.set(moment, states.of(moment)).get(moment) ?? from.state
    for (const { moment, place, start, story, run, held, partOf } of outcomes) {
      if (partOf) (from.partlyRaced ??= new Set()).add(partOf)
      const wins = moment.values[model.facts.won] === true
      // Where the player stands nowhere, things may still be under way, and that is no state.
      const state =
        place === NONE && (!(wins || story.isLimbo) || time.isUnderWay(moment)) ? from.state : stateOf(moment)
      const { layout, access } = state.setting
      const isHere =
        layout === from.region.layout &&
        access === from.region.access &&
        place !== NONE &&
        from.region.has(place)
      const region =
        place === NONE ? undefined : isHere ? from.region : await ground.regionAt(place, layout, access)
      const isHeld = moment.values[model.facts.dialogue] !== -1
      const to =
        region && this.situationAt(moment, state, region, forgone, isHeld ? (held ?? [{ place }]) : undefined)
      if (to === from && isPlain(story)) continue

      const way: Way = { from, to, doing, state, place, start, story, run, wins }
      if (wins && time.isUnderWay(moment)) way.ending = moment
      if (wins) endings.set(way, model.endingKeyOf(moment))
      const causes = story.journeys.map(({ cause }) => cause).join()
      const twin =
        to || wins
          ? ways.find(
              (one) => one.to === to && endings.get(one) === endings.get(way) && isAlike(one, way, causes),
            )
          : undefined
      if (!twin) ways.push(way)
      else if (run && (twin.others ??= []).length < MOST_OTHERS) twin.others.push(way)
    }
    this.wayCount += ways.length
    from.ways.push(...ways)
    return ways
  }

  private situationAt(
    moment: Moment,
    reached: State,
    region: Region,
    forgone: readonly string[],
    held: Situation['held'],
  ): Situation {
    const { clusters } = this.limits
    const state = clusters && !held ? this.parts.states.of(clusters.inOrder(moment, region)) : reached
    const others = this.known.get(state) ?? []
    const isSame = (one: Situation): boolean =>
      one.region === region &&
      one.held?.[0].place === held?.[0].place &&
      one.forgone.length === forgone.length &&
      one.forgone.every((name, at) => name === forgone[at])
    let situation = others.find(isSame)
    if (situation) return situation
    situation = { number: this.situations.length, state, region, held, forgone, ways: [], isOpen: true }
    this.situations.push(situation)
    this.known.set(state, [...others, situation])
    return situation
  }
}

/** The puzzle as a way ends. */
export function momentAfter({ parts }: SearchGraph, { ending, state }: Way): Moment {
  return ending ?? parts.states.momentOf(state)
}

const SKIP: Doing = { order: 'skip' }

function isAlike(one: Way, other: Way, causes: string): boolean {
  const [a, b] = [one.story, other.story]
  const isSameTale =
    a.errors.length === b.errors.length &&
    a.askedForPlayer === b.askedForPlayer &&
    a.isCut === b.isCut &&
    a.beyond === b.beyond
  return isSameTale && a.journeys.map(({ cause }) => cause).join() === causes
}
