import { NONE, type Edge, type Exit, type Ground, type Place, type Region } from '../ground/ground.ts'
import type { Layout } from '../ground/layouts.ts'
import type { Visit } from '../ground/timed-flood.ts'
import type { Cause } from './causes.ts'
import type { Change, Model, Moment } from './model.ts'
import type { Entry } from './situations.ts'
import type { States } from './states.ts'
import { UNEVENTFUL, type Story } from './story.ts'
import type { Time, Wait } from './time.ts'
import { Trips, type Arrival } from './trips.ts'

/** Where the player is just after setting something off: at a site, or at the end of an edge. */
export interface Start {
  place: Place
  edge?: Edge
  jump?: boolean
  /** If it put the player elsewhere, where they stood. */
  from?: Place
}

/** How the player gets through the time in which something is under way. */
export interface Run {
  last: Visit
  /** The tick on which all is at rest again. */
  until: number
  /** False if they need only stand still. Otherwise the run may be beyond a real player, until it has been played. */
  takesSkill: boolean
}

/** The puzzle at rest again. */
export interface Outcome {
  moment: Moment
  /** `NONE` after a win, or if the player never comes to stand anywhere. */
  place: Place
  start: Start
  story: Story
  run?: Run
  /** Names the race and the state before it, if some of what is unrelated to it was left untried. */
  partOf?: string
  /** With a dialogue open, everywhere that the player might be held. */
  held?: Start[]
  /** Nothing happened but that doors opened. */
  onlyOpens?: boolean
}

/** Something has been set off, and the player is at any of the starts. */
export interface Onset {
  moment: Moment
  /** The layout that the starts stand in. */
  layout: Layout
  story: Story
  starts: Start[]
  cause?: Cause
  wait?: Wait
  /** The moment before. */
  before: Moment
}

/** Searches what can happen while things move or a timer runs. */
export interface Racing {
  /** Whether nothing happens but that doors open which are in nobody's way. */
  onlyOpens(moment: Moment, region: Region): Promise<boolean>
  /** Those from which the player could meet a lift that always moves. */
  placesBy(wait: Wait, region: Region): Place[]
  run(onset: Onset): Promise<Outcome[]>
}

/** Rides that set each other off, past which the player is taken never to stand again. */
const MOST_RIDES = 8
/** Places from which a script that asks where the player is gets run. */
const MOST_STANCES = 12

/** The puzzle and the ground together: all that can follow from one act or one move, up to the next rest. */
export class Outcomes {
  readonly trips: Trips
  private readonly model: Model
  private readonly time: Time
  private readonly states: States
  private readonly ground: Ground
  private readonly racing: Racing | undefined
  private readonly layoutOf = ({ values }: Moment): Layout => this.states.layoutOf(values)

  constructor(
    { model, time, states, ground }: { model: Model; time: Time; states: States; ground: Ground },
    racing?: Racing,
  ) {
    this.model = model
    this.time = time
    this.states = states
    this.ground = ground
    this.racing = racing
    this.trips = new Trips(model, time, ground)
  }

  /** With no entry, the level is played alone. */
  ofStart(entry?: Entry): Promise<Outcome[]> {
    const { model, trips } = this
    const { moment: given = model.beforeStart, stance = trips.stanceAt(NONE), isFirst = true } = entry ?? {}
    const values = entry ? model.reduce(given.values) : given.values
    if (!values) {
      const beyond = [...model.knowledge.counters].find(
        ([fact, counter]) => counter.of(given.values[fact]) === undefined,
      )
      const story = { ...UNEVENTFUL, beyond: beyond?.[0] }
      return Promise.resolve([{ moment: model.beforeStart, place: NONE, start: ANYWHERE, story }])
    }
    const before = { ...given, values }
    const { moment, journey, errors, askedForPlayer }: Change = isFirst
      ? model.apply(before, model.knowledge.causes.start)
      : { moment: before, errors: [], askedForPlayer: false }
    const story = { ...UNEVENTFUL, errors, askedForPlayer }
    const arrival = trips.put(
      moment,
      journey?.to ?? stance,
      journey?.cause ?? 'entrance',
      story,
      this.layoutOf,
    )
    const starts = [{ place: arrival.place }]
    return this.from(arrival, { before, layout: this.layoutOf(moment) }, starts, () => starts)
  }

  /** The edge must start in the moment's layout. */
  ofEdge(moment: Moment, edge: Edge): Promise<Outcome[]> {
    return this.ofExit(moment, undefined, { edges: [[edge]] })
  }

  ofExit(before: Moment, region: Region | undefined, { edges }: Exit): Promise<Outcome[]> {
    const startOf = (edge: Edge): Start => ({ place: this.ground.tripOf(edge).to, edge })
    const arrival = this.trips.follow(before, edges[0][0], UNEVENTFUL, this.layoutOf)
    const starts =
      arrival.place === NONE || arrival.putInto
        ? [startOf(edges[0][0])]
        : edges.map(([edge]) => startOf(edge))
    return this.from(arrival, { before, layout: this.layoutOf(before), region }, starts, () =>
      edges.flat().map(startOf),
    )
  }

  /** `held` is where the player may be, if a dialogue holds them. */
  async ofAct(
    before: Moment,
    region: Region,
    cause: Cause,
    change: Change,
    held?: Start[],
  ): Promise<Outcome[]> {
    const { ground, model, trips } = this
    const { thing } = cause
    const startsIn = (which: 'each island' | 'all'): Start[] =>
      held ??
      (thing
        ? ground.sitesIn(region, thing, which)
        : ground.placesIn(region, which).map((place) => ({ place })))
    const context = { before, layout: region.layout, region, cause }
    if (change.askedForPlayer) {
      const all = startsIn('all')
      const outcomes: Outcome[] = []
      for (const start of all.filter((_, at) => at % Math.ceil(all.length / MOST_STANCES) === 0)) {
        const there = model.apply(before, cause, () => trips.stanceAt(start.place, thing))
        outcomes.push(
          ...(await this.from(
            trips.after(there, start.place, UNEVENTFUL, this.layoutOf),
            context,
            [start],
            () => [start],
          )),
        )
      }
      return outcomes
    }

    const { moment, journey } = change
    const isAtRest = moment.values[model.facts.dialogue] === -1 && !journey && !this.time.isUnderWay(moment)
    // Unless the ground changes, it makes no odds where in the region the player stands.
    const isAnywhere =
      isAtRest &&
      !held &&
      this.states.of(moment).setting.layout === region.layout &&
      this.states.of(moment).setting.access === region.access
    const starts = !isAnywhere
      ? startsIn('each island')
      : thing
        ? ground.sitesIn(region, thing, 'best')
        : [ANYWHERE]
    if (starts.length === 0) return []
    const place = starts[0] === ANYWHERE ? region.main : starts[0].place
    const arrival = trips.after(change, place, UNEVENTFUL, this.layoutOf)
    if (isAnywhere) return [{ moment, place: arrival.place, start: starts[0], story: arrival.story }]
    return this.from(arrival, context, starts, () => startsIn('all'))
  }

  ofWait(before: Moment, region: Region, wait: Wait): Promise<Outcome[]> {
    const { ground, racing } = this
    const arrival = { moment: this.time.resume(before, wait), place: region.main, story: UNEVENTFUL }
    const near = racing?.placesBy(wait, region)
    const startsAt = (places: Place[]): Start[] => places.map((place) => ({ place }))
    const starts = startsAt(ground.placesIn(region, 'each island'))
    if (near?.length === 0) return Promise.resolve(this.rest(arrival, region.layout, starts, 0))
    return this.from(arrival, { before, layout: region.layout, wait }, starts, () => startsAt(near ?? []))
  }

  private async from(
    arrival: Arrival,
    { region, ...context }: Pick<Onset, 'before' | 'layout' | 'cause' | 'wait'> & { region?: Region },
    starts: Start[],
    allStarts: () => Start[],
  ): Promise<Outcome[]> {
    const { racing, time } = this
    const { moment, place, story, putInto } = arrival
    if (place === NONE) return [{ moment, place, story, start: starts[0] }]
    const layout = putInto ?? context.layout
    const put = putInto && [{ ...starts[0], place, from: starts[0].place }]
    const isUnderWay = time.isUnderWay(moment)
    const onlyOpens = isUnderWay && region !== undefined && (await racing?.onlyOpens(moment, region))
    if (racing && isUnderWay && !onlyOpens)
      return racing.run({ ...context, moment, layout, story, starts: put ?? allStarts() })

    const outcomes = this.rest(arrival, layout, put ?? starts, 0)
    const [
      {
        moment: { values },
      },
    ] = outcomes
    if (values[this.model.facts.dialogue] !== -1 && outcomes.every((one) => !one.story.isCarried))
      return [{ ...outcomes[0], held: put ?? allStarts() }]
    return onlyOpens ? outcomes.map((outcome) => ({ ...outcome, onlyOpens })) : outcomes
  }

  /** With the player standing still until all is at rest. */
  private rest(arrival: Arrival, felt: Layout, starts: Start[], depth: number): Outcome[] {
    const { trips, time, ground } = this
    const isUnderWay = time.isUnderWay(arrival.moment)
    const course = isUnderWay && time.courseOf(arrival.moment, 0, trips.stanceAt(starts[0].place), false)
    const { moment, place, story, putInto } = course
      ? trips.after(course, starts[0].place, arrival.story, this.layoutOf)
      : arrival
    const onward = (next: Arrival, layout: Layout, start: Start): Outcome[] =>
      next.place === NONE || depth >= MOST_RIDES
        ? [{ moment: next.moment, place: NONE, story: next.story, start }]
        : this.rest(next, layout, [{ ...start, place: next.place }], depth + 1).map((outcome) => ({
            ...outcome,
            start,
          }))
    if (place === NONE || (course && putInto))
      return onward({ moment, place, story }, putInto ?? felt, starts[0])

    const layout = this.layoutOf(moment)
    return starts.flatMap((start) => {
      const ride = ground.ride(start.place, felt, layout)
      if (ride === NONE) return { moment, place: start.place, start, story }
      const next = trips.follow(moment, ride, { ...story, isCarried: true }, this.layoutOf)
      return onward(next, next.putInto ?? layout, start)
    })
  }
}

/** For an act that needs no thing and changes no ground. */
export const ANYWHERE: Start = { place: NONE }
