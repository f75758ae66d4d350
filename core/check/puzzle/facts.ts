import type { VariableValue } from '../../level/schema/logic.ts'
import type { Logic, Stance, Thing } from '../../play/baked.ts'
import { cratesOf } from '../../play/crates/crate.ts'
import { initialState } from '../../play/initial-state.ts'
import type { PuzzleState, ThingState } from '../../play/puzzle-state.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import { searchedStart, searchedState } from '../crates/states.ts'

/** One thing about a puzzle's state that can be read and written, by its number. */
export type Fact = number
export type Value = VariableValue
/** By fact. */
export type Values = readonly Value[]

/** The stops of a door's track. */
export const SHUT = 0
export const OPEN = 1

/** What a fact belongs to, for messages. */
export type Owner = { thing: Thing } | { item: string } | { variable: string } | { other: string }

/** The fields of a role or a wire that name an item. */
const ITEM_FIELDS = new Set(['item', 'needs', 'takes', 'combine', 'with', 'makes'])

/** Lays a puzzle's state out as a list of facts. */
export class Facts {
  readonly logic: Logic
  readonly initial: Value[] = []
  readonly owners: Owner[] = []
  /** By thing, and then by field of its state. */
  readonly fields: Record<string, Fact>[]
  /** By track. */
  readonly stops: Fact[]
  readonly places: Fact[]
  /** By track, for one that moves nothing that the player can meet, as a dial does: its stop. Its two facts above never change. */
  readonly positions = new Map<number, Fact>()
  /** How many of each are held. */
  readonly items: Map<string, Fact>
  readonly variables: Fact[]
  /** For each crate, whether it is carried. */
  readonly hands: Fact[]
  /** For each required thing, whether it has been met. */
  readonly met: Map<Thing, Fact>
  readonly safePoint: Fact
  readonly seed: Fact
  readonly dialogue: Fact
  readonly won: Fact
  /** In a game, the goal that ended the visit, or empty. */
  readonly exit: Fact
  /** Where the player stands and looks. Only a script reads it, and it is no part of a state. */
  readonly player: Fact

  constructor(logic: Logic) {
    const state = searchedStart(logic, initialState(logic))
    const add = (owner: Owner, value: Value): Fact => (this.owners.push(owner), this.initial.push(value) - 1)
    const ownerOf = (track: number): Owner => ({ thing: logic.things[logic.tracks[track].thing] })
    this.logic = logic
    this.fields = logic.things.map((thing) =>
      Object.fromEntries(
        Object.entries(state.things[thing.number]).map(([field, value]) => [
          field,
          add({ thing }, value as Value),
        ]),
      ),
    )
    this.hands = cratesOf(logic).map(({ number }) => this.fields[number].carried)
    this.met = new Map(
      logic.things.flatMap((thing) => (thing.required ? [[thing, this.fields[thing.number].met]] : [])),
    )
    this.stops = state.movers.map(({ stop }, track) => add(ownerOf(track), stop))
    this.places = state.movers.map(({ place }, track) => add(ownerOf(track), place))
    state.movers.forEach(({ stop }, track) => {
      if (movesOnlyItself(logic, track)) this.positions.set(track, add(ownerOf(track), stop))
    })
    this.items = new Map(itemsOf(logic).map((item) => [item, add({ item }, 0)]))
    this.variables = logic.variables.map(({ id, value }) => add({ variable: id }, value))
    this.safePoint = add({ other: 'the safe point' }, stanceValue(null))
    this.seed = add({ other: 'random numbers' }, state.seed)
    this.dialogue = add({ other: 'dialogues' }, state.dialogue)
    this.won = add({ other: 'winning' }, state.won)
    this.exit = add({ other: 'winning' }, '')
    this.player = add(
      { other: 'the player' },
      stanceValue({ ...(logic.spawn ?? { position: [0, 0, 0], yaw: 0 }), pitch: 0 }),
    )
  }

  valuesOf(real: Readonly<PuzzleState>): Value[] {
    const state = searchedState(this.logic, real)
    const values = this.initial.slice()
    this.fields.forEach((fields, thing) => {
      for (const field in fields)
        values[fields[field]] = state.things[thing][field as keyof ThingState] as Value
    })
    state.movers.forEach(({ stop, place }, track) => {
      const position = this.positions.get(track)
      values[position ?? this.stops[track]] = stop
      if (position === undefined) values[this.places[track]] = place
    })
    for (const [item, fact] of this.items)
      values[fact] = state.inventory.filter((held) => held === item).length
    this.variables.forEach((fact, number) => (values[fact] = state.variables[number]))
    values[this.safePoint] = stanceValue(state.safePoint)
    values[this.seed] = state.seed
    values[this.dialogue] = state.dialogue
    values[this.won] = state.won
    values[this.exit] = state.exit ?? ''
    return values
  }

  /** With no timer running. */
  stateOf(values: Values): PuzzleState {
    const state = initialState(this.logic)
    return {
      ...state,
      things: this.fields.map((_, thing) => this.thingStateOf(values, thing)),
      movers: state.movers.map(({ wait }, track) => {
        const stop = Number(values[this.positions.get(track) ?? this.stops[track]])
        const place = this.positions.has(track)
          ? this.logic.tracks[track].stops[stop]
          : Number(values[this.places[track]])
        return { stop, place, wait }
      }),
      inventory: [...this.items]
        .flatMap(([item, fact]) => new Array<string>(Number(values[fact])).fill(item))
        .sort(),
      variables: this.variables.map((fact) => values[fact]),
      safePoint: stanceIn(values[this.safePoint]),
      seed: Number(values[this.seed]),
      dialogue: Number(values[this.dialogue]),
      won: values[this.won] === true,
      ...(values[this.exit] !== '' && { exit: String(values[this.exit]) }),
    }
  }

  thingStateOf(values: Values, thing: number): ThingState {
    const fields = Object.entries(this.fields[thing]).map(([field, fact]) => [field, values[fact]])
    return Object.fromEntries(fields) as ThingState
  }

  /** Of a door, the fact that is `OPEN` while it is open or opening. Unlike its `on`, that is always tracked. */
  gateOf({ role, track }: Thing): Fact | undefined {
    return traitsOf(role).bars && track !== undefined ? this.stops[track] : undefined
  }

  /** The facts that decide whether a thing is there, and where. */
  poseFactsOf(thing: Thing): Fact[] {
    const { number, track, parent } = thing
    const own =
      track === undefined ? [this.fields[number].absent] : [this.fields[number].absent, this.places[track]]
    if (behaviourOf(thing).climbSpeed) own.push(...this.hands)
    return parent === undefined ? own : [...own, ...this.poseFactsOf(this.logic.things[parent])]
  }
}

export function stanceValue(stance: (Stance & { pitch?: number }) | null): Value {
  return JSON.stringify(stance)
}

export function stanceIn<T extends Stance>(value: Value): T | null {
  return JSON.parse(String(value)) as T | null
}

/** Whether it goes round on the spot, with no solid, zone or other thing on it. Its turn is then taken to take no time. */
function movesOnlyItself({ tracks, things, solids, zones }: Logic, track: number): boolean {
  const { thing, lap, path } = tracks[track]
  const isMet = [...solids, ...zones].some((part) => part.thing === thing)
  return lap > 0 && path.type === 'hinge' && !isMet && !things.some(({ parent }) => parent === thing)
}

/** A role or a wire may name an item that the level does not declare. */
function itemsOf({ items, things, wires, recipes, dialogues }: Logic): string[] {
  const ids = new Set(items.map(({ id }) => id))
  JSON.stringify([things.map(({ role }) => role), wires, recipes, dialogues], (field, value: unknown) => {
    if (ITEM_FIELDS.has(field) && typeof value === 'string') ids.add(value)
    return value
  })
  return [...ids]
}
