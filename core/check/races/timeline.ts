import { sizeOf } from '../../geometry/bounds.ts'
import { distance, fromTriple } from '../../geometry/vec3.ts'
import type { Logic, Track } from '../../play/baked.ts'
import { spotsOf, type Wedge } from '../crates/spots.ts'
import type { Layout } from '../ground/layouts.ts'
import type { Phase } from '../ground/timed-flood.ts'
import type { Moment } from '../puzzle/model.ts'
import type { States } from '../puzzle/states.ts'
import type { Course, Epoch, Time } from '../puzzle/time.ts'
import type { Facts } from '../puzzle/facts.ts'

/** A phase, with the puzzle as it then is. */
export interface TimedPhase extends Phase {
  epoch: Epoch
  /** By track, the pose that it is taken to be in: the last of its sampled poses that it has passed. */
  shown: readonly number[]
}

/** Poses on one leg of a track: enough for each to be half a body's width from the next, and for a tenth of a second. */
const MOST_POSES = 64
const MOST_POSES_FOR_TIME = 16
const TICKS_A_POSE = 6
const RADII_A_POSE = 1.5

/** Cuts the course of a race into phases, in each of which doors and lifts stand in one of their sampled poses. */
export class Timelines {
  private readonly facts: Facts
  private readonly time: Time
  private readonly states: States
  private readonly poses: number[][]
  private readonly wedges: Wedge[]

  constructor(facts: Facts, time: Time, states: States) {
    this.facts = facts
    this.time = time
    this.states = states
    this.poses = facts.logic.tracks.map((track) => sampledPlaces(facts.logic, track))
    this.wedges = spotsOf(facts.logic)?.all.flatMap(({ wedges }) => wedges) ?? []
  }

  placesIn({ values }: Moment): number[] {
    return this.facts.places.map((fact) => Number(values[fact]))
  }

  layoutOf({ values }: Moment, shown: readonly number[]): Layout {
    const posed = values.slice()
    this.facts.places.forEach((fact, track) => (posed[fact] = shown[track]))
    return this.states.layoutOf(posed)
  }

  /** The last has no length. It is how things are as the course ends. */
  phasesOf({ epochs, moment: end, until }: Course, first: readonly number[]): TimedPhase[] {
    const phases: TimedPhase[] = []
    let shown = first
    const add = (epoch: Epoch, start: number): void => {
      const last = phases.at(-1)
      const layout = this.layoutOf(epoch.moment, shown)
      const glides = last && layout !== last.layout && this.layoutOf(last.epoch.moment, shown) === layout
      if (last) last.until = start
      const headings = shown.map((_, track) => Math.sign(this.time.wayToGo(epoch.moment, track)))
      phases.push({
        epoch,
        shown,
        layout,
        headings,
        start,
        until: epoch.until,
        earliest: glides ? last.start : start,
      })
    }
    for (const epoch of epochs) {
      shown = this.caughtUp(epoch.moment, shown)
      add(epoch, epoch.start)
      for (const [tick, passed] of this.passingsIn(epoch)) {
        shown = shown.map((place, track) => passed.get(track) ?? place)
        add(epoch, tick)
      }
    }
    shown = this.caughtUp(end, shown)
    add({ moment: end, start: until, until }, until)
    return phases
  }

  private caughtUp(moment: Moment, shown: readonly number[]): number[] {
    return this.placesIn(moment).map((place, track) =>
      this.poses[track].includes(place) ||
      this.wedges.some((wedge) => wedge.track === track && wedge.place === place)
        ? place
        : shown[track],
    )
  }

  /** By tick, in order, the tracks that pass a sampled pose then. */
  private passingsIn({ moment, start, until }: Epoch): [number, Map<number, number>][] {
    const passings = new Map<number, Map<number, number>>()
    const places = this.placesIn(moment)
    for (const track of this.time.movingTracks(moment)) {
      const { lap } = this.facts.logic.tracks[track]
      const direction = Math.sign(this.time.wayToGo(moment, track))
      for (const pose of this.poses[track]) {
        const ahead = (pose - places[track]) * direction
        const tick = start + (ahead < 0 ? ahead + lap : ahead)
        if (tick > start && tick < until)
          passings.set(tick, (passings.get(tick) ?? new Map<number, number>()).set(track, pose))
      }
    }
    return [...passings].sort(([a], [b]) => a - b)
  }
}

function sampledPlaces(logic: Logic, { thing, stops, lap, path }: Track): number[] {
  const [width, , depth] = sizeOf(logic.things[thing].bounds)
  return stops.flatMap((stop, leg) => {
    const ticks = (stops[leg + 1] ?? (lap || stop)) - stop
    const length =
      path.type === 'hinge'
        ? (Math.max(width, depth) * Math.abs(path.angle) * Math.PI) / 180
        : distance(fromTriple(path.offsets[leg]), fromTriple(path.offsets[(leg + 1) % stops.length]))
    const wanted = Math.max(
      length / (RADII_A_POSE * logic.player.radius),
      Math.min(MOST_POSES_FOR_TIME, ticks / TICKS_A_POSE),
    )
    const count = Math.max(1, Math.min(MOST_POSES, ticks, Math.ceil(wanted)))
    return Array.from({ length: count }, (_, n) => stop + Math.round((ticks * n) / count))
  })
}
