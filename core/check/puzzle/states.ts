import type { Arrangement } from '../../play/arrangement.ts'
import { AT_START, isCrate } from '../../play/crates/crate.ts'
import { endingOf } from '../../play/crossing.ts'
import type { Access, Ground, Place } from '../ground/ground.ts'
import type { Layout } from '../ground/layouts.ts'
import { summaryOf } from './cases.ts'
import type { Fact, Value, Values } from './facts.ts'
import type { Model, Moment, Parked } from './model.ts'

/** How the ground is in a state. */
export interface Setting {
  layout: Layout
  access: Access
}

/** The puzzle at rest. */
export interface State {
  number: number
  /** A character for each tracked fact that varies, and then what is parked. */
  key: string
  setting: Setting
}

/** A fact that takes more values than this in a search is followed as a counter. */
const MANY_VALUES = 64
const NO_TIMERS: Moment['timers'] = []
const NOTHING_PARKED: Moment['parked'] = []

/** Numbers the states of one search, and keeps each small. */
export class States {
  /** Those that decide the setting come first. */
  readonly facts: Fact[]
  /** By zone: whether going in or out of it can have any effect. */
  readonly liveZones: boolean[]
  private readonly model: Model
  private readonly ground: Ground
  private readonly layoutCount: number
  private readonly settingCount: number
  /** By place in `facts`. */
  private readonly codes: Map<Value, number>[]
  private readonly values: Value[][]
  private readonly known = new Map<string, State>()
  private readonly layouts = new Map<string, Layout>()
  private readonly settings = new Map<string, Setting>()
  private readonly accesses = new Map<string, Access>()
  private last: { state: State; moment: Moment } | undefined

  constructor(model: Model, ground: Ground) {
    const { knowledge } = model
    const { causes, footprints, tracked, layoutFacts } = knowledge
    this.model = model
    this.ground = ground
    const zoneCauses = causes.enter.map((enter, zone) => [enter, causes.leave[zone]])
    this.liveZones = zoneCauses.map((pair) =>
      pair.some(
        (cause) =>
          !footprints.isClosed(cause) ||
          knowledge.footprintOf(cause).cases.some((effect) => summaryOf(effect, tracked) !== ''),
      ),
    )
    const zoneFacts = zoneCauses.flatMap((pair, zone) =>
      this.liveZones[zone]
        ? pair.flatMap((cause) => [
            ...knowledge.footprintOf(cause).reads,
            ...knowledge.footprintOf(cause).changes,
          ])
        : [],
    )
    const kept = (facts: Iterable<Fact>): Fact[] =>
      [...new Set(facts)].filter((fact) => tracked.fact(fact) && footprints.varies(fact))
    this.layoutCount = kept(layoutFacts).length
    this.settingCount = kept([...layoutFacts, ...zoneFacts]).length
    this.facts = kept([...layoutFacts, ...zoneFacts, ...tracked.facts])
    this.codes = this.facts.map(() => new Map<Value, number>())
    this.values = this.facts.map(() => [])
  }

  get size(): number {
    return this.known.size
  }

  /** How many values the fact has had in a state. */
  countOf(fact: Fact): number {
    return this.values[this.facts.indexOf(fact)]?.length ?? 1
  }

  /** Of a moment at rest. */
  of(moment: Moment): State {
    if (moment === this.last?.moment) return this.last.state
    const { values, parked } = moment
    const key = this.keyOf(values, this.facts.length) + (parked.length > 0 ? JSON.stringify(parked) : '')
    let state = this.known.get(key)
    if (!state)
      this.known.set(key, (state = { number: this.known.size, key, setting: this.settingOf(moment, key) }))
    return state
  }

  momentOf(state: State): Moment {
    if (state === this.last?.state) return this.last.moment
    const values = this.model.facts.initial.slice()
    this.facts.forEach((fact, at) => (values[fact] = this.values[at][state.key.charCodeAt(at)]))
    const rest = state.key.slice(this.facts.length)
    const moment = {
      values,
      timers: NO_TIMERS,
      parked: rest === '' ? NOTHING_PARKED : (JSON.parse(rest) as Parked[]),
    }
    this.last = { state, moment }
    return moment
  }

  valueIn({ key }: State, fact: Fact): Value {
    const at = this.facts.indexOf(fact)
    return at < 0 ? this.model.facts.initial[fact] : this.values[at][key.charCodeAt(at)]
  }

  /** Doors and lifts may be anywhere on their tracks. */
  layoutOf(values: Values): Layout {
    let key = ''
    for (let at = 0; at < this.layoutCount; at++) key += `${values[this.facts[at]]} `
    let layout = this.layouts.get(key)
    if (!layout) this.layouts.set(key, (layout = this.ground.layoutOf(this.arrangementOf(values))))
    return layout
  }

  /** Whether going in and out of the zone would change nothing now. */
  isPassable(moment: Moment, zone: number): boolean {
    const { model } = this
    const { enter, leave } = model.knowledge.causes
    return (
      !this.liveZones[zone] ||
      [enter[zone], leave[zone]].every((cause) => model.isIdle(moment, model.apply(moment, cause)))
    )
  }

  private keyOf(values: Values, count: number): string {
    const codes = new Array<number>(count)
    for (let at = 0; at < count; at++)
      codes[at] = this.codes[at].get(values[this.facts[at]]) ?? this.addValue(at, values[this.facts[at]])
    return String.fromCharCode(...codes)
  }

  private addValue(at: number, value: Value): number {
    const code = this.values[at].push(value) - 1
    this.codes[at].set(value, code)
    if (code === MANY_VALUES) this.model.knowledge.noticeCounter(this.facts[at])
    return code
  }

  private arrangementOf(values: Values): Arrangement {
    const { facts, knowledge } = this.model
    return {
      things: facts.fields.map(({ absent, carried }, thing) => {
        if (isCrate(facts.logic.things[thing]))
          return knowledge.layoutFacts.has(carried) && values[carried] ? IN_HAND : ON_A_SPOT
        return knowledge.layoutFacts.has(absent) && values[absent] ? ABSENT : PRESENT
      }),
      movers: facts.places.map((fact) => ({ stop: 0, place: Number(values[fact]), wait: 0 })),
    }
  }

  private settingOf(moment: Moment, key: string): Setting {
    // Whether a zone that stops a timer does anything depends on what is parked.
    const part = key.slice(0, this.settingCount) + key.slice(this.facts.length)
    let setting = this.settings.get(part)
    if (setting) return setting
    const layout = this.layoutOf(moment.values)
    this.settings.set(part, (setting = { layout, access: this.accessOf(moment, layout) }))
    return setting
  }

  private accessOf(moment: Moment, layout: Layout): Access {
    const { model, ground } = this
    const { enter, leave } = model.knowledge.causes
    const passable = enter.map((_, zone) => this.isPassable(moment, zone))
    const isPad = (zone: number): boolean =>
      endingOf(model.facts.logic, zone) === 'teleport' &&
      model.isIdle(moment, model.apply(moment, leave[zone]))
    const portals = new Map<number, Place>()
    enter.forEach((cause, zone) => {
      if (passable[zone] || !isPad(zone)) return
      const { journey, ...change } = model.apply(moment, cause)
      if (!journey || !model.isIdle(moment, change)) return
      const { to, zones } = ground.tripOf(ground.arrive(journey.to.position, layout))
      if (to >= 0 && zones.flat().every((one) => passable[one] || isPad(one))) portals.set(zone, to)
    })
    const key = `${passable.map(Number).join('')} ${[...portals].join(' ')}`
    if (!this.accesses.has(key)) this.accesses.set(key, { key, passable, portals })
    return this.accesses.get(key) ?? { key, passable, portals }
  }
}

const ABSENT = { absent: true }
const PRESENT = { absent: false }
// The stage has a crate only as the body of a spot.
const ON_A_SPOT = { ...ABSENT, ...AT_START, rides: '', carried: false }
const IN_HAND = { ...ON_A_SPOT, carried: true }
