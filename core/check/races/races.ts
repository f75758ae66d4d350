import { centreOf } from '../../geometry/bounds.ts'
import { transformPoint } from '../../geometry/transform.ts'
import { fromTriple } from '../../geometry/vec3.ts'
import { motionOf } from '../../play/arrangement.ts'
import { append } from '../append.ts'
import { NONE, type Place, type Region } from '../ground/ground.ts'
import { lengthOf } from '../ground/heading.ts'
import { SPOT } from '../ground/move.ts'
import type { Fact } from '../puzzle/facts.ts'
import type { Moment } from '../puzzle/model.ts'
import type { Onset, Outcome, Racing, Start } from '../puzzle/outcomes.ts'
import type { Wait } from '../puzzle/time.ts'
import { opensOnly, type Heat, type RaceParts } from './heat.ts'
import { QUICK, Race, THOROUGH, TO_THE_LATTICE } from './race.ts'
import type { Step } from './steps.ts'
import { leadAt } from './timings.ts'

/** A race that has been searched, and all the facts that it looked at. With those the same, it goes the same way. */
interface Known {
  first: Heat
  read: Fact[]
  outcomes: Outcome[]
  skipped: boolean
}

const OFF_THE_LATTICE = 20

/** Searches races as the puzzle sets them off, each once. */
export class Races implements Racing {
  /** Whether anything unrelated to a race was left untried during it. */
  skipped = false
  /** Places that the player may get to, if only for a moment. */
  readonly visited = new Set<Place>()
  readonly parts: RaceParts
  /** By name and state, those that get the thorough search. */
  private readonly thorough: ReadonlySet<string>
  private readonly known = new Map<string, Known[]>()
  /** By race and thoroughness, what is left. */
  private readonly sidework = new Map<string, number>()
  private readonly byLifts = new Map<string, Place[]>()
  private readonly harmless = new Map<string, boolean>()

  constructor(parts: RaceParts, thorough: ReadonlySet<string>) {
    this.parts = parts
    this.thorough = thorough
  }

  /** How each race began. */
  get firstHeats(): Heat[] {
    return [...this.known.values()].flatMap((races) => races.map(({ first }) => first))
  }

  async onlyOpens(moment: Moment, region: Region): Promise<boolean> {
    const { model, time, states, ground } = this.parts
    const { logic, places } = model.facts
    if (
      moment.timers.length > 0 ||
      moment.values[model.facts.dialogue] !== -1 ||
      !opensOnly(this.parts, undefined, moment)
    )
      return false
    const tracks = time.movingTracks(moment)
    const values = moment.values.slice()
    for (const track of tracks)
      values[places[track]] = Number(values[places[track]]) + time.wayToGo(moment, track)
    // A door's arrival is told to nobody, so nothing follows from it.
    const layout = states.layoutOf(values)
    const doors = tracks.map((track) => logic.things[logic.tracks[track].thing])
    const key = `${tracks.join()} ${ground.survey.placeCount}`
    if (!this.harmless.has(key)) this.harmless.set(key, !doors.some((door) => ground.bearsPlayer(door)))
    if (!this.harmless.get(key)) return false
    if (!this.harmless.has(`${key} clear`))
      this.harmless.set(`${key} clear`, !doors.some((door) => ground.obstructs(door, layout)))
    if (this.harmless.get(`${key} clear`)) return true
    const stays = ground.ride(region.main, region.layout, layout) === NONE
    return stays && ground.covers(await ground.regionAt(region.main, layout, region.access), region)
  }

  placesBy({ lift }: Wait, region: Region): Place[] {
    const { ground } = this.parts
    const { jumpRange, spacing, reach } = ground.survey.gauge
    if (!lift) return ground.placesIn(region, 'all')
    const key = `${lift.number} ${region.number}`
    let near = this.byLifts.get(key)
    if (near) return near
    near = ground
      .placesNear(lift, Math.max(jumpRange, reach) + 2 * spacing)
      .filter((place) => region.has(place))
    if (near.length > 0 && !near.includes(region.main)) near.push(region.main)
    this.byLifts.set(key, near)
    return near
  }

  async run(onset: Onset): Promise<Outcome[]> {
    const { model, ground, states } = this.parts
    const { moment, starts, layout, story, before, cause, wait } = onset
    const { facts } = model
    const isLike = ({ first, read }: Known): boolean =>
      read.every((fact) => first.moment.values[fact] === moment.values[fact])
    const changed = [...moment.values.keys()].filter((fact) => moment.values[fact] !== before.values[fact])
    const name = cause?.key ?? wait?.key ?? `moves into ${story.entered.join()} and starts ${changed.join()}`
    const nameInState = (): string => `${name} ${states.facts.map((fact) => before.values[fact]).join()}`
    const thoroughness = this.thorough.size > 0 && this.thorough.has(nameInState()) ? THOROUGH : QUICK
    const key = JSON.stringify([
      name,
      thoroughness === QUICK,
      changed,
      moment.timers,
      moment.parked,
      story,
      starts.map(({ place, edge }) => edge ?? place),
    ])
    const known = this.known.get(key)?.find(isLike)
    if (known) {
      const ends = new Map(
        [...new Set(known.outcomes.map((one) => one.moment))].map((end) => [
          end,
          carriedOver(end, known, moment),
        ]),
      )
      const partOf = known.skipped ? nameInState() : undefined
      return known.outcomes.map(({ moment: end, place, start, story, run }) => {
        return { moment: ends.get(end) ?? moment, place, start, story, run, partOf }
      })
    }

    const first: Heat = {
      moment,
      tick: 0,
      layout,
      shown: this.parts.timelines.placesIn(moment),
      starts: starts.map((start) => this.stepAt(start, onset)),
      story,
      related: new Set(
        changed.filter(
          (fact) => fact !== facts.dialogue && fact !== facts.safePoint && !facts.hands.includes(fact),
        ),
      ),
      deeds: 0,
      unrelated: 0,
      isOptional: false,
    }
    const touched = (model.touched = new Set(changed))
    const account = `${name} ${thoroughness === QUICK}`
    const sidework = this.sidework.get(account) ?? thoroughness.sidework
    const race = await new Race(this.parts, thoroughness, sidework, wait?.lift !== undefined)
      .run(first)
      .finally(() => (model.touched = undefined))
    this.sidework.set(account, race.sidework)
    for (const fixture of race.fixturesRead)
      for (const fact of facts.poseFactsOf(facts.logic.things[ground.survey.fixtures[fixture].thing]))
        touched.add(fact)
    for (const place of race.visited) this.visited.add(place)
    this.skipped ||= race.skipped
    if (race.skipped) for (const outcome of race.outcomes) outcome.partOf = nameInState()
    append(this.known, key, { first, read: [...touched], outcomes: race.outcomes, skipped: race.skipped })
    return race.outcomes
  }

  private stepAt(start: Start, { layout, cause }: Onset): Step {
    const { survey } = this.parts.ground
    const { place, edge, from } = start
    const wasPut = from !== undefined
    const lead = cause?.thing && !wasPut ? leadAt(this.parts, cause.thing, layout, place) : 0
    const time =
      edge === undefined || wasPut ? -lead : Math.max(0, survey.ticksAfterCrossing(edge) - TO_THE_LATTICE)
    let difficulty =
      (survey.spotAt(place) === SPOT.lattice ? 0 : OFF_THE_LATTICE) + (start.jump ? 2 * OFF_THE_LATTICE : 0)
    if (edge !== undefined) difficulty += survey.costOf(edge) / 4
    // At the rim of a lift that is flush with the floor, a hair's breadth decides whether it carries the player.
    const carrier = survey.carrierAt(place)
    if (carrier) {
      const middle = transformPoint(
        motionOf(this.parts.model.facts.logic, layout.arrangement, carrier),
        fromTriple(centreOf(carrier.bounds)),
      )
      difficulty += lengthOf(survey.feetAt(place).x - middle.x, survey.feetAt(place).z - middle.z)
    }
    return { place, time, layout, start, edge: NONE, waited: 0, gate: -1, isHurried: false, difficulty }
  }
}

/** How a known race ended, with the facts that it never looked at as they are now. */
function carriedOver(end: Moment, { read }: Known, now: Moment): Moment {
  const values = now.values.slice()
  for (const fact of read) values[fact] = end.values[fact]
  return { ...end, values }
}
