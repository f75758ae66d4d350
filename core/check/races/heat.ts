import { boundsMeet, type Bounds } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { reachOf } from '../../play/sight.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { rangeOf } from '../ground/fixtures.ts'
import { NONE } from '../ground/ground.ts'
import type { Layout } from '../ground/layouts.ts'
import type { Departure, TimedFlood } from '../ground/timed-flood.ts'
import type { Cause } from '../puzzle/causes.ts'
import { OPEN, type Fact } from '../puzzle/facts.ts'
import type { Model, Moment } from '../puzzle/model.ts'
import type { States } from '../puzzle/states.ts'
import type { Story } from '../puzzle/story.ts'
import type { Course, Epoch, Time, Wait } from '../puzzle/time.ts'
import type { Trips } from '../puzzle/trips.ts'
import type { Step } from './steps.ts'
import type { TimedPhase, Timelines } from './timeline.ts'

export interface RaceParts {
  model: Model
  time: Time
  states: States
  trips: Trips
  timelines: Timelines
  ground: ExploredGround
}

/** Part of a race: from one thing that the player does to the next, or to the end. */
export interface Heat {
  moment: Moment
  tick: number
  /** The layout that the starts stand in, and the poses that it has. */
  layout: Layout
  shown: readonly number[]
  starts: Step[]
  story: Story
  /** The facts that the race has to do with so far. */
  related: ReadonlySet<Fact>
  /** Things done so far: in all, and those that started something unrelated. */
  deeds: number
  unrelated: number
  /** Whether one of them could as well have been done once all was at rest. */
  isOptional: boolean
}

/** Where and when the player could do one thing, in one phase. */
export interface Offer {
  phase: TimedPhase
  /** For a move, the visit is where it leaves them. */
  ways: { visit: Step; time: number; jump?: boolean }[]
}

/** One thing that the player could do in one epoch: an act, a wait, or else a move through zones or off the ground. */
export interface Chance {
  key: string
  cause?: Cause
  wait?: Wait
  /** The act has nothing to do with the race, and may do nothing at all now. */
  isAside?: boolean
  offers: Offer[]
}

export interface HeatResult {
  course: Course
  phases: TimedPhase[]
  flood: TimedFlood
  chances: Chance[]
  /** The heat's, and all that its timers, doors and lifts read or change. */
  related: Set<Fact>
  /** Whether all that its time brings is that doors open, so that there is nothing to be in time for. */
  isCalm: boolean
}

/** A better place to do something from is worth waiting this many ticks for. */
export const WORTH_WAITING = 90

/**
 * Lets a heat run to its end with the player anywhere that they can be. With `easy`, it lists what else they could
 * have done, apart from the unrelated acts that they can get to without a hurry, which it adds there.
 * In a narrow heat, an act counts as unrelated even if it sets something going.
 */
export async function runHeat(
  parts: RaceParts,
  heat: Heat,
  { pace = 1, easy, isNarrow }: { pace?: number; easy?: Set<Cause>; isNarrow?: boolean },
): Promise<HeatResult> {
  const { model, time, states, trips, timelines, ground } = parts
  const course = time.courseOf(heat.moment, heat.tick, trips.stanceAt(heat.starts[0].place), true)
  const phases = timelines.phasesOf(course, heat.shown)
  const flood = ground.floodInTime(heat.starts, heat.layout, phases, pace)
  const related = new Set([...heat.related, ...factsOf(parts, course)])
  const acts = model.knowledge.causes.acts.map((cause) => ({
    cause,
    isAside: isApart(parts, cause, related, course) && (isNarrow || startsNothing(parts, cause)),
  }))
  const chances: Chance[] = []
  let epoch: Epoch | undefined
  let inEpoch = new Map<string, Chance>()
  let passable: boolean[] = []

  for (const [number, phase] of phases.entries()) {
    const { moment } = phase.epoch
    if (phase.epoch !== epoch) [epoch, inEpoch, passable] = [phase.epoch, new Map<string, Chance>(), []]
    const offer = (what: Omit<Chance, 'offers'>, way: Offer['ways'][number]): void => {
      const chance = inEpoch.get(what.key) ?? chances[chances.push({ ...what, offers: [] }) - 1]
      inEpoch.set(what.key, chance)
      if (chance.offers.at(-1)?.phase !== phase) chance.offers.push({ phase, ways: [] })
      chance.offers.at(-1)?.ways.push(way)
    }
    const depart = ({ to, time: tick }: Departure): void =>
      offer({ key: ground.kindOf(to.edge) }, { visit: to, time: tick })
    /** A door that reopens never pushes or crushes. */
    const meets = (visit: Step, fixtures: number[]): boolean =>
      fixtures.some((fixture) => {
        const cause = model.knowledge.causes.meet.get(
          model.facts.logic.things[ground.survey.fixtures[fixture].thing],
        )
        const answers = cause !== undefined && !model.isIdle(moment, model.apply(moment, cause))
        if (
          !answers ||
          ground.ride(visit.place, phases[number - 1]?.layout ?? heat.layout, phase.layout) === NONE
        )
          return false
        offer({ key: cause.key, cause }, { visit, time: phase.start })
        return flood.visits.delete(visit.place)
      })

    flood.shift(number, (zone) => (passable[zone] ??= states.isPassable(moment, zone)), meets).forEach(depart)
    if (phase.start === phase.until || !easy) {
      if (phase.start < phase.until) await flood.spread(number)
      continue
    }
    for (const departure of await flood.spread(number)) depart(departure)
    const isThere = (place: number): boolean => (flood.visits.get(place)?.time ?? Infinity) < phase.until
    const offerAt = (what: Omit<Chance, 'offers'>, place: number, jump?: boolean): void => {
      const visit = flood.visits.get(place)
      if (visit) offer(what, { visit, time: Math.max(visit.time, phase.start), jump })
    }
    for (const { cause, isAside } of acts) {
      const { thing, key } = cause
      if (thing ? !isInReach(parts, thing, flood.bounds) || (isAside && easy.has(cause)) : isAside) continue
      const isEasy = (place: number): boolean =>
        flood.visits.get(place)?.isHurried === false && !ground.survey.carrierAt(place)
      if (thing && isAside && ground.sitesAmong(thing, phase.layout, isEasy, 'best').length > 0) {
        easy.add(cause)
        continue
      }
      // Facts are looked at only if they have to be, since the race is searched again for each mix of their values.
      const best = thing && ground.sitesAmong(thing, phase.layout, isThere, 'best')
      if (best?.length === 0 || (!isAside && model.isIdle(moment, model.apply(moment, cause)))) continue
      const sites = best
        ? isWorthListing(inEpoch.get(key), phase)
          ? ground.sitesAmong(thing, phase.layout, isThere, 'all')
          : best
        : inEpoch.has(key)
          ? []
          : [...flood.visits.keys()].filter(isThere).map((place) => ({ place, jump: false }))
      for (const { place, jump } of sites) offerAt({ key, cause, isAside }, place, jump)
      if (thing) for (const fixture of ground.fixturesNear(thing)) flood.fixturesRead.add(fixture)
    }
    for (const wait of time.waitsIn(moment)) {
      if (inEpoch.has(wait.key) || (wait.lift && !isInReach(parts, wait.lift, flood.bounds))) continue
      const places = wait.lift
        ? ground.placesNear(wait.lift, ground.survey.gauge.spacing)
        : [...flood.visits.keys()]
      for (const place of places.filter(isThere)) offerAt({ key: wait.key, wait }, place)
    }
  }
  return { course, phases, flood, chances, related, isCalm: isCalm(parts, course) }
}

/** Whether all that the one moment sets going beyond the other is doors that open. */
export function opensOnly({ model, time }: RaceParts, before: Moment | undefined, after: Moment): boolean {
  const { logic, stops } = model.facts
  return time.movingTracks(after).every((track) => {
    const thing = logic.things[logic.tracks[track].thing]
    const isNew = before?.values[stops[track]] !== after.values[stops[track]]
    return !isNew || (model.facts.gateOf(thing) !== undefined && after.values[stops[track]] === OPEN)
  })
}

function isCalm({ model }: RaceParts, { epochs, moment: end, journey }: Course): boolean {
  const { owners, fields } = model.facts
  const staysOpen = (fact: Fact): boolean => {
    const owner = owners[fact]
    const gate = 'thing' in owner ? model.facts.gateOf(owner.thing) : undefined
    if (!('thing' in owner) || gate === undefined || fact === fields[owner.thing.number].absent) return false
    const opened = epochs.findIndex(({ moment }) => moment.values[gate] === OPEN)
    return opened >= 0 && epochs.slice(opened).every(({ moment }) => moment.values[gate] === OPEN)
  }
  const changes = (fact: Fact): boolean =>
    epochs.some(({ moment }) => moment.values[fact] !== end.values[fact])
  return !journey && [...end.values.keys()].filter(changes).every(staysOpen)
}

/** An act is done early, soon after, or at the end of an epoch. In other phases, one place to do it from is enough. */
function isWorthListing(chance: Chance | undefined, { start, until, epoch }: TimedPhase): boolean {
  if (!chance || until >= epoch.until) return true
  return start <= chance.offers[0].phase.start + WORTH_WAITING && chance.offers.length % 3 === 0
}

/** Whether the fact is one that things can have in common. */
export function isShared({ knowledge, facts }: Model, fact: Fact): boolean {
  return (
    knowledge.tracked.fact(fact) &&
    knowledge.footprints.varies(fact) &&
    fact !== facts.dialogue &&
    fact !== facts.won &&
    !facts.hands.includes(fact)
  )
}

function factsOf({ model, time }: RaceParts, { epochs }: Course): Fact[] {
  const { causes } = model.knowledge
  const pending = epochs.flatMap(({ moment }) => [
    ...moment.timers.map(({ fires }) => causes.timer(fires)),
    ...time.movingTracks(moment).map((track) => causes.arrive[track]),
  ])
  return [...new Set(pending)].flatMap((cause) => {
    const { reads, changes } = model.knowledge.footprintOf(cause)
    return [...reads, ...changes].filter((fact) => isShared(model, fact))
  })
}

/** Whether an act never touches these facts, or the timers of the course. */
function isApart(
  { model }: RaceParts,
  cause: Cause,
  related: ReadonlySet<Fact>,
  { epochs }: Course,
): boolean {
  const { reads, changes, timers } = model.knowledge.footprintOf(cause)
  const wedges = (cause.thing && model.knowledge.puzzle.spots?.byThing.get(cause.thing)?.wedges) ?? []
  if (wedges.some(({ track }) => related.has(model.facts.places[track]))) return false
  for (const fact of related) if (reads.has(fact) || changes.has(fact)) return false
  return (
    timers.size === 0 || !epochs.some(({ moment }) => moment.timers.some(({ fires }) => timers.has(fires)))
  )
}

/** Apart from doors that open. */
function startsNothing({ model }: RaceParts, cause: Cause): boolean {
  const { knowledge, facts } = model
  const { changes, timers, cases } = knowledge.footprintOf(cause)
  for (const fires of timers) if (knowledge.tracked.timer(fires)) return false
  return facts.stops.every((fact, track) => {
    if (!changes.has(fact)) return true
    const { bars } = traitsOf(facts.logic.things[facts.logic.tracks[track].thing].role)
    return bars && cases.every(({ writes, written }) => written[writes.indexOf(fact)] !== 0)
  })
}

const ranges = new WeakMap<Thing, Bounds>()

function isInReach({ model }: RaceParts, thing: Thing, visited: Bounds): boolean {
  const { logic } = model.facts
  let range = ranges.get(thing)
  if (!range) {
    const { min, max } = rangeOf(logic, thing, thing.bounds)
    const [{ height, jumpHeight }, reach] = [logic.player, reachOf(logic, thing)]
    range = {
      min: [min[0] - reach, min[1] - reach - height - jumpHeight, min[2] - reach],
      max: [max[0] + reach, max[1] + reach, max[2] + reach],
    }
    ranges.set(thing, range)
  }
  return boundsMeet(range, visited)
}
