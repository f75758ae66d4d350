import { isCrateAct } from '../crates/acts.ts'
import { FELL, NONE, STUCK, type Place } from '../ground/ground.ts'
import { MOVE } from '../ground/move.ts'
import { costOf } from '../ground/timed-flood.ts'
import type { Cause } from '../puzzle/causes.ts'
import type { Fact } from '../puzzle/facts.ts'
import type { Change, Moment } from '../puzzle/model.ts'
import type { Outcome } from '../puzzle/outcomes.ts'
import { withChange } from '../puzzle/story.ts'
import type { Arrival } from '../puzzle/trips.ts'
import {
  isShared,
  opensOnly,
  runHeat,
  type Chance,
  type Heat,
  type HeatResult,
  type Offer,
  type RaceParts,
} from './heat.ts'
import { stepAfter, stepsTo, type Deed, type Step } from './steps.ts'
import { LATE, leadAt, timingsOf, type Timing } from './timings.ts'

/** How much of what has nothing to do with a race is tried during it. */
export interface Thoroughness {
  /** Other timers, doors and lifts that are set going at once. */
  unrelated: number
  /** Other things done on the way, such as taking an item, that could also be done once all is at rest. */
  errands: number
  heats: number
  /** The work that all searches of one race may give to heats with something unrelated in them. */
  sidework: number
}

export const QUICK: Thoroughness = { unrelated: 1, errands: 0, heats: 1000, sidework: 100_000 }
export const THOROUGH: Thoroughness = { unrelated: 3, errands: 8, heats: 2000, sidework: 300_000 }

const MOST_DEEDS = 24
/** Heats that begin alike, but with more time in hand than any before. */
const MOST_ALIKE = 3
/** Acts are this many ticks apart. */
const BETWEEN_ACTS = 6
/** A move goes on to the lattice after it has crossed a zone, which a player would not bother to. */
export const TO_THE_LATTICE = 3
const MOST_MISHAPS = 48
/** Of the moves into one goal, in case the easiest cannot be played. */
const WINS_KEPT = 4

/** All that can follow from one thing being set going: a heat for each thing that the player can do meanwhile. */
export class Race {
  readonly outcomes: Outcome[] = []
  readonly fixturesRead = new Set<number>()
  readonly visited = new Set<Place>()
  /** Whether anything unrelated was left untried. */
  skipped = false
  /** What is left of its `sidework`. */
  sidework: number
  private readonly parts: RaceParts
  private readonly thoroughness: Thoroughness
  private readonly heats: Heat[] = []
  private readonly seen = new Map<string, number[]>()
  /** Each track with each place at which some heat has had it. */
  private readonly poses = new Set<string>()
  private readonly mishaps = new Set<number>()
  /** Acts that the player could have done before it began. */
  private readonly easy = new Set<Cause>()
  private errands = 0
  /** Whether it is only the wait for a lift that always moves. */
  private readonly isFerrying: boolean

  constructor(parts: RaceParts, thoroughness: Thoroughness, sidework: number, isFerrying: boolean) {
    this.sidework = sidework
    this.parts = parts
    this.thoroughness = thoroughness
    this.isFerrying = isFerrying
  }

  async run(first: Heat): Promise<this> {
    const { heats, parts } = this
    const { budget } = parts.model.knowledge
    heats.push(first)
    for (const [number, heat] of heats.entries()) {
      if (number >= this.thoroughness.heats || (number > 0 && budget.isSpent)) {
        this.skipped = true
        const left = heats.slice(number).find(({ isOptional }) => !isOptional)
        if (left)
          this.end(
            left.starts[0],
            { moment: left.moment, place: NONE, story: { ...left.story, isCut: true } },
            left.tick,
          )
        break
      }
      const { spent } = budget
      if (heat.isOptional && this.sidework <= 0) this.skipped = true
      else if (heat.moment.values[parts.model.facts.dialogue] !== -1) this.answer(heat)
      else await this.search(heat)
      if (heat.isOptional) this.sidework -= budget.spent - spent
    }
    const rankOf = ({ run }: Outcome): number => (run ? run.last.difficulty + (run.takesSkill ? 1e6 : 0) : 0)
    this.outcomes.sort((a, b) => rankOf(a) - rankOf(b))
    return this
  }

  /** Time stands still until the player chooses. */
  private answer(heat: Heat): void {
    const { model } = this.parts
    for (const cause of model.knowledge.causes.acts.filter(({ command }) => command?.type === 'choose')) {
      const change = model.apply(heat.moment, cause, () => this.parts.trips.stanceAt(heat.starts[0].place))
      const starts = heat.starts.map((step) =>
        stepAfter(step, { type: 'act', cause, jump: false }, { ...placeOf(step), waited: 0 }),
      )
      if (!model.isIdle(heat.moment, change))
        this.goOn({ ...heat, starts, related: this.relatedBy(heat, change) }, change, cause.key)
    }
  }

  private async search(first: Heat): Promise<void> {
    const { model, trips } = this.parts
    const result = await runHeat(this.parts, first, { easy: this.easy, isNarrow: this.sidework <= 0 })
    const { course, phases, flood, chances } = result
    const heat = { ...first, related: result.related }
    for (const fixture of flood.fixturesRead) this.fixturesRead.add(fixture)
    for (const place of flood.visits.keys()) this.visited.add(place)
    for (const { shown } of phases) shown.forEach((place, track) => this.poses.add(`${track} ${place}`))
    for (const chance of chances) this.consider(heat, chance, result)

    const { layout, shown } = phases[phases.length - 1]
    const isOver = !course.journey && course.moment.values[model.facts.dialogue] === -1
    const ends = isOver || course.journey ? await flood.ends() : [...flood.visits.values()]
    if (ends.length === 0) return
    if (isOver || trips.isWon(course.moment)) {
      const { moment, until } = course
      const story = withChange(heat.story, course)
      if (!trips.isWon(moment))
        for (const last of ends) this.end(last, { moment, place: last.place, story }, until)
      else this.end(ends[0], trips.end(moment, story, this.parts.ground.zonesAt(ends[0].place)), until)
      return
    }
    const starts = ends.map((step) =>
      stepAfter(
        step,
        { type: 'stay' },
        { ...placeOf(step), time: Math.max(step.time, course.until), waited: course.until },
      ),
    )
    this.goOn({ ...heat, tick: course.until, layout, shown, starts }, course, 'held up')
  }

  private relatedBy({ related, moment }: Heat, { moment: after }: Pick<Change, 'moment'>): Set<Fact> {
    return new Set([
      ...related,
      ...[...after.values.keys()].filter(
        (fact) => after.values[fact] !== moment.values[fact] && isShared(this.parts.model, fact),
      ),
    ])
  }

  private consider(heat: Heat, chance: Chance, result: HeatResult): void {
    const { model, time, trips, ground } = this.parts
    const { cause, wait, offers } = chance
    const [{ phase, ways }] = offers
    const { moment } = phase.epoch
    if (!cause && !wait)
      for (const offer of offers) for (const { visit } of offer.ways) this.noteMishap(heat, visit, offer)
    if (heat.deeds >= MOST_DEEDS) return void (this.skipped = true)

    const { flood, phases } = result
    const lasts =
      !cause?.thing ||
      ground.sitesAmong(
        cause.thing,
        phases[phases.length - 1].layout,
        (place) => flood.visits.has(place),
        'best',
      ).length > 0
    if (chance.isAside && lasts && (this.thoroughness.errands === 0 || this.sidework <= 0))
      return void (this.skipped = true)
    if (cause && chance.isAside && model.isIdle(moment, model.apply(moment, cause))) return

    const outer = model.touched
    const touched = (model.touched = new Set<Fact>())
    const after = wait
      ? time.resume(moment, wait)
      : cause
        ? model.apply(moment, cause).moment
        : this.follow(heat, moment, ways[0].visit, phase).moment
    model.touched = outer
    for (const fact of touched) outer?.add(fact)
    if (!cause && !wait && trips.isWon(after)) {
      const ends = offers.flatMap((offer) => offer.ways.map(({ visit }) => ({ visit, offer })))
      for (const { visit, offer } of ends
        .sort((a, b) => costOf(a.visit) - costOf(b.visit))
        .slice(0, WINS_KEPT))
        this.end(visit, this.follow(heat, moment, visit, offer.phase), offer.phase.until)
      return
    }
    const startsTimer = JSON.stringify(after.timers) !== JSON.stringify(moment.timers)
    const isTimed =
      startsTimer ||
      model.facts.stops.some((fact) => after.values[fact] !== moment.values[fact]) ||
      wait !== undefined
    const stopsTimer = moment.timers.some(({ fires }) => !after.timers.some((timer) => timer.fires === fires))
    const isRelated =
      !wait &&
      (stopsTimer ||
        (isCrateAct(model.facts, cause?.thing) && !chance.isAside && !isTimed) ||
        [...touched].some((fact) => heat.related.has(fact)) ||
        after.values[model.facts.won] === true)
    const isEasy = offers.some((offer) =>
      offer.ways.some(({ visit }) => !visit.isHurried && !ground.survey.carrierAt(visit.place)),
    )
    // With no timer running, to do late what is easy is to do it at rest, which the search does anyway.
    const isAsAtRest =
      cause !== undefined &&
      isEasy &&
      lasts &&
      moment.timers.length === 0 &&
      time.movingTracks(moment).length === 1
    // With two things going at once, the quick search does each further one as soon as it can.
    const isVaried = isTimed && !isAsAtRest && (heat.unrelated === 0 || this.thoroughness !== QUICK)
    if (isRelated)
      return timingsOf(chance, isVaried).forEach((timing) => this.take(heat, chance, timing, true, 0))
    // A zone on the way has to be crossed, whatever it does.
    if (!cause && !wait) return this.take(heat, chance, timingsOf(chance, false)[0], false, 0)

    const onlyHelps = !isTimed || (!startsTimer && !wait && opensOnly(this.parts, moment, after))
    if (onlyHelps && lasts && (isEasy || !cause?.thing)) return
    if (wait?.lift && this.isFerrying) return
    if (result.isCalm && lasts && isEasy && this.thoroughness === QUICK) return void (this.skipped = true)
    const { unrelated, errands } = this.thoroughness
    if (onlyHelps ? lasts && this.errands >= errands * (heat.deeds + 1) : heat.unrelated >= unrelated)
      return void (this.skipped = true)
    if (onlyHelps) this.errands++
    const timings = timingsOf(chance, !onlyHelps)
    const tried =
      onlyHelps || this.thoroughness !== QUICK
        ? timings
        : [timings.find(({ name }) => name === 'ready') ?? timings[0]]
    const isOptional = heat.isOptional || (lasts && (isEasy || onlyHelps))
    for (const timing of tried) this.take({ ...heat, isOptional }, chance, timing, true, onlyHelps ? 0 : 1)
  }

  /** Each place where a fall or a crush begins is told, although the race goes on from only one of them. */
  private noteMishap(heat: Heat, visit: Step, { phase }: Offer): void {
    const isNew = visit.isHurried || visit.waited > 0 || heat.deeds > 0
    if ((visit.place !== FELL && visit.place !== STUCK) || !isNew || this.mishaps.size >= MOST_MISHAPS) return
    const from = this.parts.ground.feetAt(visit.before?.place ?? 0)
    const cell =
      Math.round(from.x) * 1e7 + Math.round(from.z) * 1e3 + Math.round(from.y / 4) + visit.place / 8
    if (this.mishaps.size === this.mishaps.add(cell).size) return
    const { story, moment } = this.follow(heat, phase.epoch.moment, visit, phase)
    this.end(visit, { moment, place: NONE, story: { ...story, isLimbo: false } }, visit.time)
  }

  private follow({ story }: Heat, moment: Moment, { edge }: Step, { shown }: Offer['phase']): Arrival {
    const { trips, timelines } = this.parts
    return trips.follow(moment, edge, story, (now) => timelines.layoutOf(now, shown))
  }

  private take(
    heat: Heat,
    chance: Chance,
    { name, offer, tick }: Timing,
    relates: boolean,
    unrelated: number,
  ): void {
    const { model, time, trips, ground } = this.parts
    const { cause, wait } = chance
    const { phase } = offer
    const { layout, shown, epoch } = phase
    const moment = tick > epoch.start ? time.pass(epoch.moment, tick - epoch.start).moment : epoch.moment
    const inTime = offer.ways.filter((way) => name === 'early' || way.time <= tick + 1)
    const ways = (inTime.length > 0 ? inTime : offer.ways).toSorted((a, b) => a.time - b.time)
    const waited = name === 'early' ? 0 : tick
    const next = {
      ...heat,
      tick,
      layout,
      shown,
      deeds: heat.deeds + 1,
      unrelated: heat.unrelated + unrelated,
    }
    const relatedAfter = (after: Moment): Heat['related'] =>
      relates ? this.relatedBy({ ...heat, moment }, { moment: after }) : heat.related
    // A door that is turned back on its way may get further than it has yet, and so open wider than it did at first.
    const goesFurther = (after: Moment, track: number): boolean => {
      const way = time.wayToGo(after, track)
      const end = Number(after.values[model.facts.places[track]]) + way
      return phase.headings[track] * way < 0 && !this.poses.has(`${track} ${end}`)
    }
    const turnsBack = (after: Moment): boolean => shown.some((_, track) => goesFurther(after, track))
    const keyOf = (after: Moment): string => `${chance.key} ${name} ${turnsBack(after)}`

    if (cause || wait) {
      const change: Change = wait
        ? { moment: time.resume(moment, wait), errors: [], askedForPlayer: false }
        : model.apply(moment, cause ?? model.knowledge.causes.start, () =>
            trips.stanceAt(ways[0].visit.place, cause?.thing),
          )
      const starts = ways.map(({ visit, time: soonest, jump = false }) => {
        const deed: Deed = wait
          ? { type: 'wait', wait }
          : cause?.command
            ? { type: 'act', cause, jump }
            : { type: 'stay' }
        const lead = cause?.thing ? leadAt(this.parts, cause.thing, layout, visit.place) : 0
        const isAgain = visit.deed?.type === 'act'
        return stepAfter(visit, deed, {
          place: visit.place,
          layout,
          time: Math.max(soonest, tick) + (isAgain ? BETWEEN_ACTS : -lead),
          waited: deed.type !== 'act' ? tick : turnsBack(change.moment) ? tick + BETWEEN_ACTS : waited,
        })
      })
      return this.goOn(
        { ...next, starts, related: relatedAfter(change.moment) },
        change,
        keyOf(change.moment),
      )
    }
    const arrival = this.follow(heat, moment, ways[0].visit, phase)
    const starts = ways.map(({ visit, time: crossed }) => {
      const after = Math.max(0, ground.survey.ticksAfterCrossing(visit.edge) - TO_THE_LATTICE)
      // To cross later, the player sets off later.
      const setsOff = waited > 0 ? waited - (crossed - Math.max(visit.before?.time ?? 0, phase.start)) : 0
      return { ...visit, time: Math.max(crossed, tick) + after, waited: Math.max(visit.waited, setsOff) }
    })
    this.arrive({ ...next, starts, related: relatedAfter(arrival.moment) }, arrival, keyOf(arrival.moment))
  }

  private goOn(heat: Heat, change: Change, key: string): void {
    const { trips, timelines } = this.parts
    const layoutOf = (moment: Moment): Heat['layout'] => timelines.layoutOf(moment, heat.shown)
    this.arrive(heat, trips.after(change, heat.starts[0].place, heat.story, layoutOf), key)
  }

  private arrive(heat: Heat, { moment, place, story, putInto }: Arrival, cause: string): void {
    const { model } = this.parts
    const [first] = heat.starts
    if (place === NONE)
      return story.journeys.at(-1)?.cause === 'stuck'
        ? undefined
        : this.end(first, { moment, place, story }, heat.tick)
    const starts = putInto
      ? [
          stepAfter(
            first,
            { type: 'journey' },
            { place, layout: putInto, time: Math.max(first.time, heat.tick), waited: 0 },
          ),
        ]
      : heat.starts
    // Of what the race has nothing to do with, any one state will do.
    const related = [...heat.related]
      .filter((fact) => !model.facts.places.includes(fact))
      .sort((a, b) => a - b)
    const timers = [...new Set(moment.timers.map(({ fires }) => fires))].sort()
    const values = [...related, model.facts.dialogue].map((fact) => `${fact}=${moment.values[fact]}`)
    const key = JSON.stringify([cause, putInto && place, values, timers, moment.parked, first.isHurried])
    const inHand = moment.timers.at(0)?.ticks ?? 0
    const earlier = this.seen.get(key) ?? []
    if (earlier.length >= MOST_ALIKE || earlier.some((ticks) => ticks + 2 * LATE > inHand)) return
    this.seen.set(key, [...earlier, inHand])
    this.heats.push({ ...heat, moment, story, starts, layout: putInto ?? heat.layout })
  }

  private end(last: Step, { moment, place, story }: Arrival, until: number): void {
    const { trips, ground } = this.parts
    const steps = stepsTo(last)
    const isRide = ({ edge }: Step): boolean => edge !== NONE && ground.survey.moveOf(edge).kind === MOVE.wait
    const isCarried = story.isCarried || steps.some(isRide)
    const isFeat = (step: Step): boolean =>
      step.deed
        ? step.deed.type === 'act' || step.deed.type === 'wait'
        : step.edge !== NONE && !isRide(step) && (step.place < 0 || ground.survey.crossesZones(step.edge))
    this.outcomes.push({
      moment,
      place: trips.isWon(moment) ? NONE : place,
      start: steps[0].start ?? { place },
      story: { ...story, isCarried },
      run: { last, until, takesSkill: last.isHurried || steps.some(isFeat) },
    })
  }
}

function placeOf({ place, time, layout }: Step): Pick<Step, 'place' | 'time' | 'layout'> {
  return { place, time, layout }
}
