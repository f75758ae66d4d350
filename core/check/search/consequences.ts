import { centreOf } from '../../geometry/bounds.ts'
import { toTriple } from '../../geometry/vec3.ts'
import type { ScriptFault, Stance, Thing } from '../../play/baked.ts'
import type { MoveCause } from '../../play/events.ts'
import { yawTowards } from '../../play/input.ts'
import type { Explorer } from '../explore/explorer.ts'
import { ZONE } from '../explore/fixtures.ts'
import { NONE } from '../explore/graph.ts'
import { FELL, STUCK, TAKEN } from '../explore/scout.ts'
import type { Act, Model, Result, State } from './model.ts'
import type { Passable } from './terrain.ts'

/** All that follows from one move or act, until the player stands still again or has won. */
export interface Sequel {
  state: State
  /** Where they stand. `NONE` after a win, or if they never come to stand anywhere. */
  node: number
  /** Whether something carried, pushed or put them there. */
  carried: boolean
  /** Each time that they were put elsewhere, and the edge that led to it, if any. */
  journeys: { cause: MoveCause; edge: number; to?: Stance }[]
  /** The zones entered. */
  entered: number[]
  errors: ScriptFault[]
}

/** Journeys and rides that set each other off, past which the player is taken never to stand again. */
const MOST_LINKS = 12

/** The puzzle and the geometry together: it follows each cause through zones, rides, falls and teleports. */
export class Consequences {
  readonly model: Model
  private readonly explorer: Explorer
  private readonly zoneKinds: Uint8Array
  private readonly passables = new WeakMap<State, Passable>()

  constructor(model: Model, explorer: Explorer, zoneKinds: Uint8Array) {
    this.model = model
    this.explorer = explorer
    this.zoneKinds = zoneKinds
  }

  ofStart(spawn: Stance): Sequel {
    const { state, journey, errors } = this.model.start()
    const sequel = sequelOf(state)
    sequel.errors.push(...errors)
    return this.put(sequel, journey?.to ?? spawn, [], 0)
  }

  ofEdge(state: State, edge: number): Sequel {
    return this.follow(sequelOf(state), edge, 0)
  }

  ofAct(state: State, act: Act, node: number): Sequel {
    return this.take(sequelOf(state), this.resultOf(state, act, node), node, this.insideAt(node), NONE, 0)
  }

  resultOf(state: State, act: Act, node: number): Result {
    return this.model.perform(state, act, () => this.stanceAt(node, act.thing))
  }

  /** The zones that the player can go in and out of again, changing nothing but their safe point. */
  passableIn(state: State): Passable {
    let passable = this.passables.get(state)
    if (passable) return passable
    const { model, explorer, zoneKinds } = this
    const { logic } = model.puzzle
    const open = logic.zones.map(({ thing }, zone) => {
      if (zoneKinds[zone] !== ZONE.noted) return false
      const after = model.cross(state, [zone + 1, -zone - 1], () => logic.things[thing].arrival)
      return !after.journey && model.keys.areSameButForSafePoint(after.state.puzzle, state.puzzle)
    })
    const known: boolean[] = []
    passable = {
      key: open.flatMap((is, zone) => (is ? zone : [])).join(),
      allows: (list) =>
        (known[list] ??= explorer.graph.zoneLists.all[list].every(
          (crossing) => open[Math.abs(crossing) - 1],
        )),
    }
    this.passables.set(state, passable)
    return passable
  }

  private follow(sequel: Sequel, edge: number, depth: number): Sequel {
    const { graph } = this.explorer
    const [from, to] = [graph.from[edge], graph.to[edge]]
    const crossings = graph.zoneLists.all[graph.crossings[edge]]
    const before = sequel.state
    let inside = from === NONE ? [] : this.insideAt(from)
    if (crossings.length > 0) {
      const result = this.model.cross(before, crossings, () => this.stanceAt(to >= 0 ? to : from))
      for (const crossing of crossings.slice(0, result.crossed)) {
        inside = crossing > 0 ? [...inside, crossing - 1] : inside.filter((zone) => zone !== -crossing - 1)
        if (crossing > 0) sequel.entered.push(crossing - 1)
      }
      this.take(sequel, result, to, inside, edge, depth)
      if (to >= 0 || result.journey || result.state.puzzle.won) return sequel
    }
    sequel.node = Math.max(to, NONE)
    if (to === STUCK) sequel.journeys.push({ cause: 'stuck', edge })
    if (to !== FELL && to !== TAKEN) return sequel

    this.model.safePointMatters = true
    const back = sequel.state.puzzle.safePoint ?? this.model.puzzle.logic.spawn
    sequel.journeys.push({ cause: to === FELL ? 'fell' : 'hazard', edge, to: back })
    return back ? this.put(sequel, back, inside, depth) : sequel
  }

  /** Goes on from a change of state with the player at this node, or at none if it is negative. */
  private take(
    sequel: Sequel,
    result: Result,
    node: number,
    inside: readonly number[],
    edge: number,
    depth: number,
  ): Sequel {
    const before = sequel.state
    const { state, journey, errors } = result
    sequel.state = state
    sequel.node = state.puzzle.won ? NONE : Math.max(node, NONE)
    sequel.errors.push(...errors)
    if (state.puzzle.won) return sequel
    if (journey) {
      sequel.journeys.push({ ...journey, edge })
      return this.put(sequel, journey.to, inside, depth)
    }
    const moved = node >= 0 && state.layout !== before.layout && depth < MOST_LINKS
    const ride = moved ? this.explorer.ride(node, before.layout, state.layout) : NONE
    if (ride === NONE) return sequel
    sequel.carried = true
    return this.follow(sequel, ride, depth + 1)
  }

  private put(sequel: Sequel, to: Stance, inside: readonly number[], depth: number): Sequel {
    sequel.carried = true
    sequel.node = NONE
    if (depth >= MOST_LINKS || sequel.state.puzzle.won) return sequel
    if (inside.length > 0) {
      const left = this.model.cross(
        sequel.state,
        inside.map((zone) => -zone - 1),
        () => to,
      )
      this.take(sequel, left, NONE, [], NONE, depth + 1)
      if (left.journey || left.state.puzzle.won) return sequel
    }
    return this.follow(sequel, this.explorer.arrive(to.position, sequel.state.layout), depth + 1)
  }

  private insideAt(node: number): readonly number[] {
    const { graph } = this.explorer
    return graph.zoneLists.all[graph.inside[node]]
  }

  private stanceAt(node: number, facing?: Thing): Stance {
    if (node === NONE) return this.model.puzzle.returnPoint
    const feet = this.explorer.graph.feet(node)
    const [x, , z] = facing ? centreOf(facing.bounds) : [feet.x, 0, feet.z - 1]
    return { position: toTriple(feet), yaw: yawTowards(x - feet.x, z - feet.z) }
  }
}

function sequelOf(state: State): Sequel {
  return { state, node: NONE, carried: false, journeys: [], entered: [], errors: [] }
}
