import type { Triple } from '../geometry/vec3.ts'
import type { FullWire, VariableValue } from '../level/schema/logic.ts'
import type { Logic, Stance, Thing } from './baked.ts'
import { hashOf } from './hash.ts'
import { initialState } from './initial-state.ts'
import type { Mover, PuzzleState, Timer } from './puzzle-state.ts'

/** A puzzle's state by ids, not by numbers, so that it can be fitted to another version of its level. It survives JSON. */
export interface NamedState {
  /** Only those that are not as they started, so the others take on whatever an update makes of them. */
  things: NamedThing[]
  inventory: { id: string; name: string }[]
  /** `type` is that of its declaration, which an update may change. */
  variables: { id: string; type: string; value: VariableValue }[]
  timers: { ticks: number; fires: string | NamedWire }[]
  /** With `patch`, it is the return point of that patch of a safe volume, wherever that now is. */
  safePoint: (Stance & { patch?: { object: string; nth: number } }) | null
  seed: number
  dialogue?: string
  /** Absent while it is the level's first. */
  objective?: string
  won: boolean
}

interface NamedThing {
  id: string
  role?: string
  fields: Record<string, VariableValue>
  /** With the places of its track's stops. */
  mover?: Mover & { stops: number[] }
  /** Of a crate: its start, from which its place is counted. */
  base?: Triple
}

/** Wires have no ids. One is known by what sets it off, and by what it does apart from its words. */
interface NamedWire {
  cause: string
  effect: string
  nth: number
}

export function nameState(logic: Logic, state: Readonly<PuzzleState>): NamedState {
  const { things, movers } = initialState(logic)
  const { seed, won, objective, safePoint } = state
  const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other)
  const patch = logic.patches.find(({ point, fault }) => !fault && isSame(point, safePoint))
  return {
    things: logic.things.flatMap(({ id, number, role, track, box }) => {
      const hasMoved = track !== undefined && !isSame(state.movers[track], movers[track])
      if (!hasMoved && isSame(state.things[number], things[number])) return []
      const mover =
        track === undefined ? undefined : { ...state.movers[track], stops: logic.tracks[track].stops }
      return { id, role: role?.type, fields: { ...state.things[number] }, mover, base: box?.base }
    }),
    inventory: state.inventory.map((id) => ({
      id,
      name: logic.items.find((item) => item.id === id)?.name ?? id,
    })),
    variables: logic.variables.map(({ id, value }, number) => ({
      id,
      type: typeof value,
      value: state.variables[number],
    })),
    timers: state.timers.map(({ ticks, fires }) => ({
      ticks,
      fires: typeof fires === 'string' ? fires : namesOfWires(logic)[fires],
    })),
    safePoint: safePoint && {
      ...safePoint,
      patch: patch && { object: patch.object, nth: patchesOf(logic, patch.object).indexOf(patch) },
    },
    seed,
    dialogue: state.dialogue < 0 ? undefined : logic.dialogues[state.dialogue].id,
    objective: objective === logic.objective ? undefined : objective,
    won,
  }
}

/** On the logic that it was named by, it is the same state again. `unkept` has a sentence for each kind of loss. */
export function fitState(logic: Logic, named: NamedState): { state: PuzzleState; unkept: string[] } {
  const state = initialState(logic)
  const things = new Map(logic.things.map((thing) => [thing.id, thing]))
  const lostThings = named.things.filter((old) => !fitThing(logic, state, things.get(old.id), old))

  const isKnown = ({ id }: { id: string }): boolean => logic.items.some((item) => item.id === id)
  state.inventory = named.inventory.filter(isKnown).map(({ id }) => id)
  const lostItems = named.inventory.filter((item) => !isKnown(item))

  const lostVariables = named.variables.filter(({ id, type, value }, place) => {
    const number =
      logic.variables[place]?.id === id ? place : logic.variables.findIndex((one) => one.id === id)
    const fits = number >= 0 && typeof logic.variables[number].value === type
    if (fits) state.variables[number] = value
    return !fits
  })

  state.timers = named.timers.flatMap(({ ticks, fires }): Timer | [] => {
    const found = typeof fires === 'string' ? fires : findWire(logic, fires)
    return found === undefined ? [] : { ticks, fires: found }
  })
  state.safePoint = named.safePoint && fitSafePoint(logic, named.safePoint)
  state.seed = named.seed
  state.dialogue = logic.dialogues.findIndex(({ id }) => id === named.dialogue)
  state.objective = named.objective ?? logic.objective
  state.won = named.won

  const unkept = [
    listed(
      'You no longer have',
      lostItems.map(({ name }) => name),
    ),
    listed(
      'These are gone, or back as they started',
      lostThings.map(({ id }) => id),
    ),
    listed(
      'These values were not kept',
      lostVariables.map(({ id }) => id),
    ),
    state.timers.length < named.timers.length ? ['Something that was about to happen will not.'] : [],
    named.dialogue !== undefined && state.dialogue < 0 ? ['The conversation that was open is gone.'] : [],
  ]
  return { state, unkept: unkept.flat() }
}

const MOST_LISTED = 8

export function listed(heading: string, all: string[]): string[] {
  const names = [...new Set(all)]
  const more = names.length > MOST_LISTED ? `, and ${names.length - MOST_LISTED} more` : ''
  return names.length > 0 ? [`${heading}: ${names.slice(0, MOST_LISTED).join(', ')}${more}.`] : []
}

/** Gives whether it is still the same thing. */
function fitThing(logic: Logic, state: PuzzleState, thing: Thing | undefined, old: NamedThing): boolean {
  if (!thing || thing.role?.type !== old.role) return false
  if (old.base?.join() !== thing.box?.base.join() && !old.fields.carried) return false
  if (thing.track !== undefined && old.mover) {
    const { stop, place, wait } = old.mover
    const { stops, lap } = logic.tracks[thing.track]
    if (stop >= stops.length) return false
    const isSameTrack = stops.join() === old.mover.stops.join() && place <= Math.max(lap, ...stops)
    // One that was on its way still has to arrive, since wires may be waiting for that.
    const near = place === old.mover.stops[stop] ? stops[stop] : Math.abs(stops[stop] - 1)
    state.movers[thing.track] = { stop, place: isSameTrack ? place : near, wait }
  }
  const own = state.things[thing.number]
  for (const [field, value] of Object.entries(own))
    if (typeof old.fields[field] === typeof value) Reflect.set(own, field, old.fields[field])
  return true
}

function patchesOf({ patches }: Logic, volume: string): Logic['patches'] {
  return patches.filter(({ object, fault }) => object === volume && !fault)
}

function fitSafePoint(logic: Logic, { position, yaw, patch }: NonNullable<NamedState['safePoint']>): Stance {
  return (patch && patchesOf(logic, patch.object).at(patch.nth)?.point) ?? { position, yaw }
}

const wireNames = new WeakMap<FullWire[], NamedWire[]>()

function namesOfWires({ wires }: Logic): NamedWire[] {
  const counts = new Map<string, number>()
  const names =
    wireNames.get(wires) ??
    wires.map((wire) => {
      const cause = hashOf([wire.from, wire.when, wire.with, wire.stop, wire.makes, wire.delay > 0])
      const effect = hashOf(wire.do.map((action) => ('text' in action ? action.type : action)))
      const nth = counts.get(cause + effect) ?? 0
      counts.set(cause + effect, nth + 1)
      return { cause, effect, nth }
    })
  wireNames.set(wires, names)
  return names
}

/** One whose actions were changed is still found, if it is the only one with its cause. */
function findWire(logic: Logic, { cause, effect, nth }: NamedWire): number | undefined {
  const names = namesOfWires(logic)
  const alike = [...names.keys()].filter((number) => names[number].cause === cause)
  const same = alike.filter((number) => names[number].effect === effect)
  return same.at(nth) ?? (alike.length === 1 && same.length === 0 ? alike[0] : undefined)
}
