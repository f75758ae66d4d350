import type { Stance, Thing } from '../../play/baked.ts'
import { isCycling, passTicks } from '../../play/clock.ts'
import { ticksIn } from '../../play/ticks.ts'
import { wayToGo } from '../../play/tracks.ts'
import { unwedgedWay } from '../crates/states.ts'
import type { Change, Model, Moment, Parked } from './model.ts'

/** A stretch of ticks in which doors and lifts move and nothing else happens. */
export interface Epoch {
  moment: Moment
  start: number
  until: number
}

/** How time passes if the player does nothing, up to a rest, a win, a journey or a dialogue. */
export interface Course extends Change {
  epochs: Epoch[]
  until: number
}

/** Letting something go on that is taken to stand still. */
export interface Wait {
  key: string
  /** A lift that always moves, or else one of the moment's parked things. */
  lift?: Thing
  parked?: Parked
}

/** A timer with longer to go is no race: the player is taken to have all the time that they need. */
export const LONGEST_RACE = ticksIn(60)
const MOST_EPOCHS = 600

/** Passes time by the game's own clock. */
export class Time {
  private readonly model: Model

  constructor(model: Model) {
    this.model = model
  }

  /** Negative if it goes backwards. It ends where a crate is in the way. */
  wayToGo({ values }: Moment, track: number): number {
    const { facts, touched, knowledge } = this.model
    const { logic, stops, places, fields } = facts
    const place = Number(values[places[track]])
    const way = wayToGo(logic.tracks[track], { stop: Number(values[stops[track]]), place, wait: 0 })
    if (!knowledge.puzzle.spots) return way
    return unwedgedWay(logic, { track, place, way }, ({ body }) => {
      touched?.add(fields[body.number].absent)
      return !values[fields[body.number].absent]
    })
  }

  movingTracks(moment: Moment): number[] {
    const { logic, stops, places } = this.model.facts
    const { values, parked } = moment
    const moving: number[] = []
    for (let track = 0; track < stops.length; track++) {
      if (values[places[track]] === logic.tracks[track].stops[Number(values[stops[track]])]) continue
      if (this.model.knowledge.puzzle.spots && this.wayToGo(moment, track) === 0) continue
      if (!parked.some((one) => 'track' in one && one.track === track)) moving.push(track)
    }
    return moving
  }

  isUnderWay(moment: Moment): boolean {
    return moment.timers.length > 0 || this.movingTracks(moment).length > 0
  }

  /** Nothing may fall due before the last of these ticks. */
  pass(moment: Moment, ticks: number, stance?: Stance): Change {
    const { causes, puzzle } = this.model.knowledge
    const tracks = this.movingTracks(moment)
    const due = [
      ...tracks.flatMap((track) =>
        Math.abs(this.wayToGo(moment, track)) <= ticks ? causes.arrive[track] : [],
      ),
      ...moment.timers.flatMap((timer) => (timer.ticks <= ticks ? causes.timer(timer.fires) : [])),
    ]
    return this.model.run(moment, due, stance, () => passTicks(puzzle, ticks, tracks))
  }

  /** `stops` says whether a dialogue holds time up. */
  courseOf(first: Moment, start: number, stance: Stance | undefined, stops: boolean): Course {
    const { won, dialogue } = this.model.facts
    const course: Course = { moment: first, epochs: [], until: start, errors: [], askedForPlayer: false }
    const seen = new Set<string>()
    for (;;) {
      const moment = (course.moment = this.park(
        course.moment,
        seen,
        course.until - start > LONGEST_RACE,
        course.epochs.length >= MOST_EPOCHS,
      ))
      const isHeld =
        moment.values[won] === true || (stops && moment.values[dialogue] !== -1) || course.journey
      if (isHeld || !this.isUnderWay(moment)) return course
      const ways = this.movingTracks(moment).map((track) => Math.abs(this.wayToGo(moment, track)))
      const ticks = Math.min(moment.timers.at(0)?.ticks ?? Infinity, ...ways)
      course.epochs.push({ moment, start: course.until, until: (course.until += ticks) })
      const change = this.pass(moment, ticks, stance)
      course.moment = change.moment
      course.journey = change.journey
      course.errors = [...course.errors, ...change.errors]
      course.askedForPlayer ||= change.askedForPlayer
      course.beyond ??= change.beyond
    }
  }

  /** Of long timers, only the first can run out next. */
  waitsIn(moment: Moment): Wait[] {
    const { logic } = this.model.facts
    const firstLong = moment.parked.find((one) => 'timer' in one && !one.repeats)
    const waits: Wait[] = moment.parked
      .filter((one) => !('timer' in one) || one.repeats || one === firstLong)
      .map((parked) => ({ key: JSON.stringify(parked), parked }))
    for (const track of this.cyclingTracks(moment)) {
      const lift = logic.things[logic.tracks[track].thing]
      if (this.wayToGo(moment, track) === 0) waits.push({ key: `lift ${lift.id}`, lift })
    }
    return waits
  }

  cyclingTracks({ values }: Moment): number[] {
    const { knowledge, facts, touched } = this.model
    const { puzzle } = knowledge
    const cycling: number[] = []
    const { reads } = puzzle.run(values, [], () => {
      for (let track = 0; track < facts.stops.length; track++)
        if (isCycling(puzzle, track)) cycling.push(track)
    })
    for (const fact of reads) touched?.add(fact)
    return cycling
  }

  /** The moment as the lift sets off, or as the timer is about to run out. */
  resume(moment: Moment, { lift, parked }: Wait): Moment {
    const { model } = this
    if (lift?.track !== undefined)
      return model.apply(moment, model.knowledge.causes.depart[lift.track]).moment
    const timers =
      parked && 'timer' in parked ? [{ fires: parked.timer, ticks: 1 }, ...moment.timers] : moment.timers
    return {
      values: moment.values,
      timers,
      parked: moment.parked.filter((one) => JSON.stringify(one) !== JSON.stringify(parked)),
    }
  }

  /** Sets aside what is very long, and what is about to do again just what it has done. */
  private park(moment: Moment, seen: Set<string>, isLate: boolean, isEndless: boolean): Moment {
    const { knowledge, facts } = this.model
    const { causes } = knowledge
    const tracks = this.movingTracks(moment)
    const next = Math.min(
      moment.timers.at(0)?.ticks ?? Infinity,
      ...tracks.map((track) => Math.abs(this.wayToGo(moment, track))),
    )
    const isRepeat = (name: string, watched: Iterable<number>): boolean => {
      const key = `${name} ${JSON.stringify([...watched].map((fact) => moment.values[fact]))}`
      return seen.size === seen.add(key).size
    }
    const more: Parked[] = []
    const timers = moment.timers.filter(({ fires, ticks }, at) => {
      const { reads, changes, timers: started } = knowledge.footprintOf(causes.timer(fires))
      const twins = moment.timers.filter((other, n) => n > at && other.fires === fires).length
      const mayRepeat = ticks === next && (started.size > 0 || facts.stops.some((fact) => changes.has(fact)))
      const repeats = mayRepeat && isRepeat(`timer ${fires} ${twins}`, [...reads, ...changes])
      if (repeats || isEndless || isLate || ticks > LONGEST_RACE) more.push({ timer: fires, repeats })
      return !more.some((one) => 'timer' in one && one.timer === fires)
    })
    for (const track of tracks) {
      const { reads, changes } = knowledge.footprintOf(causes.arrive[track])
      const setsOff = facts.logic.tracks[track].stops.includes(Number(moment.values[facts.places[track]]))
      // Only a lift that its own arrival sends on can go for ever with no timer.
      const mayRepeat = setsOff && facts.stops.some((fact) => changes.has(fact))
      if (mayRepeat && (isEndless || isRepeat(`track ${track}`, [...reads, ...changes]))) more.push({ track })
    }
    if (more.length === 0) return moment
    const parked = new Map([...moment.parked, ...more].map((one) => [nameOf(one), one]))
    return { values: moment.values, timers, parked: inOrder([...parked.values()]) }
  }
}

function nameOf(parked: Parked): string {
  return 'track' in parked ? `track ${parked.track}` : `timer ${JSON.stringify(parked.timer)}`
}

/** Long timers keep their order, and the rest have none. */
export function inOrder(parked: Parked[]): Parked[] {
  const isLong = (one: Parked): boolean => 'timer' in one && !one.repeats
  const endless = parked.filter((one) => !isLong(one)).sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))
  return [...endless, ...parked.filter(isLong)]
}
