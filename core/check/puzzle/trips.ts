import { centreOf } from '../../geometry/bounds.ts'
import { toTriple } from '../../geometry/vec3.ts'
import type { Stance, Thing } from '../../play/baked.ts'
import { insideOnArrival } from '../../play/crossing.ts'
import type { Journey, MoveCause } from '../../play/events.ts'
import { yawTowards } from '../../play/input.ts'
import { FELL, NONE, STUCK, type Edge, type Ground, type Place } from '../ground/ground.ts'
import type { Layout } from '../ground/layouts.ts'
import type { Change, Model, Moment } from './model.ts'
import { withChange, type Story } from './story.ts'
import type { Time } from './time.ts'

/** The player standing again, or else at `NONE`. Things may still be under way. */
export interface Arrival {
  moment: Moment
  place: Place
  story: Story
  /** If they were put there, the layout that they were put into. */
  putInto?: Layout
}

/** Of a player who has been put somewhere: the zones that they were in, and why. */
interface Arriving {
  left: readonly number[]
  cause: MoveCause | 'entrance'
}

/** Journeys that set each other off, past which the player is taken never to stand again. */
const MOST_JOURNEYS = 12

/** Takes the puzzle along an edge: through its zones, and through any fall or teleport that it leads to. */
export class Trips {
  private readonly model: Model
  private readonly time: Time
  private readonly ground: Ground

  constructor(model: Model, time: Time, ground: Ground) {
    this.model = model
    this.time = time
    this.ground = ground
  }

  follow(moment: Moment, edge: Edge, story: Story, layoutOf: (moment: Moment) => Layout): Arrival {
    return this.along({ moment, place: NONE, story }, edge, undefined, layoutOf, 0)
  }

  /** Goes on from a change that came about with the player at this place. */
  after(change: Change, place: Place, before: Story, layoutOf: (moment: Moment) => Layout): Arrival {
    const { moment, journey } = change
    const story = withChange(before, change)
    if (!journey && !this.isWon(moment)) return { moment, place, story }
    const inside = place === NONE ? [] : this.ground.zonesAt(place)
    if (!journey || this.isWon(moment)) return this.end(moment, story, inside)
    return this.travel({ moment, place, story }, journey, NONE, inside, layoutOf, 0)
  }

  /** At the start, which is no journey. */
  put(
    moment: Moment,
    { position }: Stance,
    cause: Arriving['cause'],
    story: Story,
    layoutOf: (moment: Moment) => Layout,
  ): Arrival {
    const putInto = layoutOf(moment)
    const arrival = { moment, place: NONE, story: { ...story, isCarried: true }, putInto }
    return this.isWon(moment)
      ? this.end(moment, arrival.story, [])
      : this.along(arrival, this.ground.arrive(position, putInto), { left: [], cause }, layoutOf, 0)
  }

  /** After a win. In a game, the player also steps out of the zones that they are in. */
  end(moment: Moment, story: Story, inside: readonly number[]): Arrival {
    const { model } = this
    if (!model.facts.logic.inGame) return { moment, place: NONE, story }
    const change = model.apply(moment, model.knowledge.causes.quitting(inside))
    return { moment: change.moment, place: NONE, story: withChange(story, change) }
  }

  /** Facing the thing, if there is one. */
  stanceAt(place: Place, facing?: Thing): Stance {
    if (place < 0) return this.model.facts.logic.spawn ?? { position: [0, 0, 0], yaw: 0 }
    const feet = this.ground.feetAt(place)
    const [x, , z] = facing ? centreOf(facing.bounds) : [feet.x, 0, feet.z - 1]
    return { position: toTriple(feet), yaw: yawTowards(x - feet.x, z - feet.z) }
  }

  isWon({ values }: Moment): boolean {
    return values[this.model.facts.won] === true
  }

  private along(
    start: Arrival,
    edge: Edge,
    arriving: Arriving | undefined,
    layoutOf: (moment: Moment) => Layout,
    depth: number,
  ): Arrival {
    const { model } = this
    const { causes } = model.knowledge
    const { from, to, zones } = this.ground.tripOf(edge)
    let { moment, story } = start
    let inside = arriving
      ? insideOnArrival(model.facts.logic, arriving.left, zones.at(0) ?? [], arriving.cause)
      : (zones.at(0) ?? (from >= 0 ? this.ground.zonesAt(from) : []))
    const steps = zones
      .slice(1)
      .map((now, at) => ({ now, cause: causes.crossing(at === 0 ? inside : zones[at], now) }))
    for (const { now, cause } of to === FELL
      ? [...steps, { now: zones.at(-1) ?? inside, cause: causes.fall }]
      : steps) {
      const change = model.apply(moment, cause, () => this.stanceAt(to >= 0 ? to : from))
      const entered = now.filter((zone) => !inside.includes(zone))
      moment = change.moment
      story = withChange(
        entered.length > 0 ? { ...story, entered: [...story.entered, ...entered] } : story,
        change,
      )
      inside = now
      if (this.isWon(moment)) return this.end(moment, story, inside)
      if (change.journey)
        return this.travel({ moment, place: NONE, story }, change.journey, edge, inside, layoutOf, depth)
    }
    // The game then puts the player where they last stood free, which the search has been to already.
    if (to === STUCK) story = { ...story, journeys: [...story.journeys, { cause: 'stuck', edge }] }
    return { ...start, moment, story, place: Math.max(to, NONE) }
  }

  private travel(
    { moment, story }: Arrival,
    journey: Journey,
    edge: Edge,
    left: readonly number[],
    layoutOf: (moment: Moment) => Layout,
    depth: number,
  ): Arrival {
    const { time } = this
    const told = { ...story, isCarried: true, journeys: [...story.journeys, { ...journey, edge }] }
    if (depth >= MOST_JOURNEYS) {
      // What goes round and round may yet bring the floor back.
      return {
        moment,
        place: NONE,
        story: { ...told, isLimbo: !time.isUnderWay(moment) && time.waitsIn(moment).length === 0 },
      }
    }
    // Falling over and over takes time, in which whatever is under way comes to an end.
    const now = depth === MOST_JOURNEYS / 2 ? time.courseOf(moment, 0, undefined, false).moment : moment
    const putInto = layoutOf(now)
    return this.along(
      { moment: now, place: NONE, story: told, putInto },
      this.ground.arrive(journey.to.position, putInto),
      { left, cause: journey.cause },
      layoutOf,
      depth + 1,
    )
  }
}
