import { distance, fromTriple, subtract, vec3, type Triple, type Vec3 } from '../../geometry/vec3.ts'
import { ticksIn } from '../../play/ticks.ts'
import type { PlaytestEvent, Visit } from '../../playtest/playtest.ts'
import { SAMPLE_EVERY, Trail, UNDERFOOT } from '../../playtest/trail.ts'
import { fallsIn } from '../findings/falls.ts'
import { SAME_LEAK } from '../findings/leaks.ts'
import type { Results } from '../findings/results.ts'
import type { Place, Region } from '../ground/ground.ts'
import { OPEN, SHUT, type Fact, type Value, type Values } from '../puzzle/facts.ts'
import { isReduced } from '../roaming/recordings.ts'
import { firstValuesOf } from './arrivals.ts'

// Reads trails, with no simulation, for the moments that the search cannot account for.

/** A moment of a recording that seems to be out of the search's reach. Only a replay can show that it is. */
export interface Lead {
  /** The same for each recording that seems to show the same thing. */
  key: string
  tick: number
  /** The lowest is the most telling. */
  rank: number
}

export const RANK = { place: 0, fall: 0, win: 0, value: 1, state: 2 }
/** One sample stands for a square of this side and a layer of this height, in metres. */
const CELL = { side: 1, height: 0.25 }
/** A state that lasts less than this is taken to be on its way to another. */
const SETTLED = ticksIn(2)
/** Samples before a lead that are held against today's walls and floors. */
const LOOK_BACK = 15

/** A stretch in which nothing was turned, gained or lost, and each cell that was stood in during it. */
interface Phase {
  event?: PlaytestEvent
  ticks: number
  stands: { cell: string; feet: Triple; tick: number }[]
}

/** A warm check is given the same visits again. */
const knownPhases = new WeakMap<Visit, Phase[]>()

function phasesOf(visit: Visit): Phase[] {
  const known = knownPhases.get(visit)
  if (known) return known
  const trail = new Trail(visit)
  const changes = visit.events.filter(({ type }) => ['on', 'off', 'gained', 'lost'].includes(type))
  let sample = 1
  const phases = [undefined, ...changes].map((event, number): Phase => {
    const end = changes.at(number)?.tick ?? visit.ticks
    const stands = new Map<string, Phase['stands'][number]>()
    for (; sample * SAMPLE_EVERY < end; sample++) {
      if (trail.underfootAt(sample) !== UNDERFOOT.static) continue
      const feet = trail.feetAt(sample)
      const cell = cellOf(feet)
      if (!stands.has(cell)) stands.set(cell, { cell, feet, tick: sample * SAMPLE_EVERY })
    }
    return { event, ticks: end - (event?.tick ?? 0), stands: [...stands.values()] }
  })
  knownPhases.set(visit, phases)
  return phases
}

function cellOf([x, y, z]: Triple): string {
  return `${Math.floor(x / CELL.side)} ${Math.round(y / CELL.height)} ${Math.floor(z / CELL.side)}`
}

/** What one search came to, in the terms that a trail has: places, items, and what is on or off. */
export class Leads {
  private readonly results: Results
  /** By object. Whatever any player turned both ways is left out, since it may be on only while a timer runs. */
  private readonly switches = new Map<string, { fact: Fact; on: Value; off: Value }>()
  private readonly compared: Fact[]
  private readonly seen: Set<Value>[]
  private readonly regions = new Map<string, Set<Region>>()
  private readonly places = new Map<string, Place[]>()
  private readonly verdicts = new Map<string, boolean>()
  private falls: Vec3[] | undefined

  constructor(results: Results, visits: Visit[]) {
    const { situations, parts } = results.own
    const { facts, knowledge } = parts.model
    this.results = results
    const turnedBack = new Set(visits.flatMap(turnedBothWays))
    for (const thing of facts.logic.things) {
      const [gate, fact] = [facts.gateOf(thing), facts.fields[thing.number].on as Fact | undefined]
      if (turnedBack.has(thing.id) || fact === undefined) continue
      this.switches.set(
        thing.id,
        gate === undefined ? { fact, on: true, off: false } : { fact: gate, on: OPEN, off: SHUT },
      )
    }
    const all = [...[...this.switches.values()].map(({ fact }) => fact), ...facts.items.values()]
    this.compared = all.filter((fact) => knowledge.tracked.fact(fact))
    this.seen = this.compared.map(() => new Set())
    for (const { state, region } of situations) {
      const { values } = parts.states.momentOf(state)
      this.compared.forEach((fact, at) => this.seen[at].add(values[fact]))
      const key = this.compared.map((fact) => values[fact]).join()
      this.regions.set(key, (this.regions.get(key) ?? new Set()).add(region))
    }
  }

  /** Soonest first. */
  of(visit: Visit): Lead[] {
    const { search, walkthrough } = this.results
    const { model } = search.parts
    const values = firstValuesOf(this.results, visit).slice()
    const leads: Lead[] = []
    for (const { event, ticks, stands } of phasesOf(visit)) {
      if (event) this.apply(event, values)
      const reduced = ticks >= SETTLED ? model.reduce(values) : undefined
      const state = reduced && this.compared.map((fact) => reduced[fact]).join()
      const tick = event?.tick ?? 0
      // A reduced search leaves states out on purpose, so only the place and each value can be held against it.
      const isWhole = state !== undefined && !isReduced(search)
      const regions = isWhole ? this.regions.get(state) : undefined
      const novelty = reduced && this.noveltyIn(reduced)
      if (novelty) leads.push({ key: novelty, tick, rank: RANK.value })
      else if (isWhole && !regions) leads.push({ key: `state ${state}`, tick, rank: RANK.state })
      for (const { cell, feet, tick } of stands) {
        if (!this.isAmong(cell, feet)) leads.push({ key: `place ${cell}`, tick, rank: RANK.place })
        else if (regions && !this.isAmong(cell, feet, regions, state))
          leads.push({ key: `place ${cell} in ${state}`, tick, rank: RANK.value })
      }
    }
    for (const { type, tick, at } of visit.events)
      if (type === 'fell' && !this.isKnownFall(at))
        leads.push({ key: `fall ${cellOf(at)}`, tick, rank: RANK.fall })
    if (!walkthrough && (visit.ending === 'won' || visit.ending === 'left'))
      leads.push({ key: 'win', tick: visit.ticks, rank: RANK.win })
    return leads.sort((a, b) => a.tick - b.tick)
  }

  /** Names a value that no state of the search has, such as an item that it never got. */
  noveltyIn(values: Values): string | undefined {
    const fact = this.compared.find((one, at) => !this.seen[at].has(values[one]))
    return fact === undefined ? undefined : `value ${fact} ${String(values[fact])}`
  }

  isKnownFall(at: Triple): boolean {
    const { results } = this
    this.falls ??= [
      ...fallsIn(results).map((fall) => fall.at),
      ...(results.roamed?.falls ?? []).map((fall) => fromTriple(fall.at)),
    ]
    const [point, reach] = [fromTriple(at), SAME_LEAK * results.survey.gauge.radius]
    return this.falls.some((other) => distance(other, point) < reach)
  }

  /** Whether the trail goes through a wall or stands on nothing just before this tick, as one of an older level may. */
  isBlocked(visit: Visit, tick: number): boolean {
    const { world } = this.results.game.stage
    const { height, radius } = this.results.logic.player
    const trail = new Trail(visit)
    const middle = Math.floor(tick / SAMPLE_EVERY)
    const waistAt = (sample: number): Vec3 =>
      subtract(fromTriple(trail.feetAt(sample)), vec3(0, -height / 4, 0))
    const filter = { ignoreSolids: true }
    for (
      let sample = Math.max(1, middle - LOOK_BACK);
      sample <= Math.min(middle, trail.length - 1);
      sample++
    ) {
      const [from, to] = [waistAt(sample - 1), waistAt(sample)]
      const isWalk =
        trail.isJoined(sample) &&
        [sample - 1, sample].every((one) => trail.underfootAt(one) === UNDERFOOT.static)
      if (
        isWalk &&
        distance(from, to) > 0 &&
        world.raycast(from, subtract(to, from), distance(from, to), filter)
      )
        return true
      const isStanding = trail.underfootAt(sample) === UNDERFOOT.static
      if (isStanding && !world.sweepSphere(to, radius, vec3(0, -1, 0), height / 4, filter)) return true
    }
    return false
  }

  private apply({ type, object = '', item = '' }: PlaytestEvent, values: Value[]): void {
    const [turned, count] = [this.switches.get(object), this.results.search.parts.model.facts.items.get(item)]
    if (turned) values[turned.fact] = type === 'on' ? turned.on : turned.off
    if (count !== undefined) values[count] = Math.max(0, Number(values[count]) + (type === 'gained' ? 1 : -1))
  }

  /** Whether the search stood there: in these regions of that state, or else in any. */
  private isAmong(cell: string, feet: Triple, regions?: Set<Region>, state = 'any'): boolean {
    const { survey, ground, islands } = this.results
    const { spacing, stepHeight } = survey.gauge
    const key = `${cell} ${state}`
    let verdict = this.verdicts.get(key)
    if (verdict !== undefined) return verdict
    const places =
      this.places.get(cell) ??
      survey
        .placesAround(fromTriple(feet), spacing * 1.2)
        .filter((place) => Math.abs(survey.feetAt(place).y - feet[1]) < stepHeight + spacing)
    this.places.set(cell, places)
    verdict = regions
      ? [...regions].some((region) => places.some((place) => region.has(place)))
      : places.some((place) => islands.has(ground.islandAt(place)))
    this.verdicts.set(key, verdict)
    return verdict
  }
}

function turnedBothWays({ events }: Visit): string[] {
  const turned = (way: string): string[] =>
    events.flatMap(({ type, object }) => (type === way && object) || [])
  const on = new Set(turned('on'))
  return turned('off').filter((object) => on.has(object))
}
