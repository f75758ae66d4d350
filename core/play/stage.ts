import { RigidPose } from '../collision/rigid-pose.ts'
import type { Solid } from '../collision/solid.ts'
import { createWorld, type World } from '../collision/world.ts'
import { transformBounds, type Bounds } from '../geometry/bounds.ts'
import { motionOf, type Arrangement } from './arrangement.ts'
import type { BakedLevel, Logic, Thing } from './baked.ts'
import { crateState, isCrate, type Crate, type CrateState } from './crates/crate.ts'
import { Zone } from './zone.ts'

/** A baked level set up for queries. It is slow to build, and holds no truth: arrange it for any state. */
export class Stage {
  readonly baked: BakedLevel
  readonly logic: Logic
  readonly world: World
  /** In the order of `logic.solids`. */
  readonly solids: Solid[]
  /** In the order of `logic.zones`. */
  readonly zones: Zone[]
  /** By thing: how it has moved from where it was baked. Absent for one that never moves. */
  readonly motions: (RigidPose | undefined)[] = []
  /** By thing. A crate that is carried is not. */
  readonly present: Uint8Array
  /** By thing: the count of `changes` when it last moved, came or went. */
  readonly changedAt: Float64Array
  changes = 0
  /** What it was last arranged for. */
  arrangement: Arrangement | undefined
  /** Whether the player holds a crate. */
  isCarrying = false
  /** By thing: its place on its track when last arranged, and whether that moved it. */
  private readonly places: Float64Array
  private readonly moved: Uint8Array
  /** By thing: whether it got where it is without passing the places between. */
  private readonly jumped: Uint8Array
  /** Flat copies, since arranging happens twice a tick: each thing's parent and track or -1, and each solid's thing. */
  private readonly parents: Int32Array
  private readonly tracks: Int32Array
  private readonly owners: Int32Array
  /** By thing. */
  private readonly portable: (Crate | undefined)[]
  private readonly crates = new Map<Crate, Pick<CrateState, 'x' | 'y' | 'z' | 'turn'>>()
  private readonly bounds: { at: number; bounds: Bounds }[] = []
  private readonly handles = new Map<number, World>()

  constructor(baked: BakedLevel) {
    const { logic, meshes } = baked
    this.baked = baked
    this.logic = logic
    this.world = createWorld(baked.collision)
    this.solids = logic.solids.map(({ mesh, object }) => this.world.addSolid({ ...meshes[mesh], object }))
    this.zones = logic.zones.map(({ mesh }) => new Zone(meshes[mesh]))
    this.present = new Uint8Array(logic.things.length).fill(1)
    this.places = new Float64Array(logic.things.length).fill(NaN)
    this.moved = new Uint8Array(logic.things.length)
    this.jumped = new Uint8Array(logic.things.length)
    this.changedAt = new Float64Array(logic.things.length)
    this.parents = Int32Array.from(logic.things, ({ parent }) => parent ?? -1)
    this.tracks = Int32Array.from(logic.things, ({ track }) => track ?? -1)
    this.owners = Int32Array.from(logic.solids, ({ thing }) => thing)
    this.portable = logic.things.map((thing) => (isCrate(thing) ? thing : undefined))
    for (const { track, parent, box } of logic.things) {
      const moves =
        track !== undefined ||
        box !== undefined ||
        (parent !== undefined && this.motions[parent] !== undefined)
      this.motions.push(moves ? new RigidPose() : undefined)
    }
  }

  /** With `moving`, solids carry and push a walker on their way there. Without, they are just there. */
  arrange(state: Arrangement, moving = false): void {
    const { logic, motions, present, places, moved, jumped, solids, parents, tracks, owners, portable } = this
    this.arrangement = state
    this.isCarrying = false
    for (let number = 0; number < parents.length; number++) {
      const parent = parents[number]
      const wasPresent = present[number]
      present[number] = state.things[number].absent || (parent >= 0 && !present[parent]) ? 0 : 1
      const crate = portable[number]
      if (crate) this.arrangeCrate(state, crate, wasPresent === 1)
      else {
        const place = tracks[number] < 0 ? 0 : state.movers[tracks[number]].place
        moved[number] = place !== places[number] || (parent >= 0 && moved[parent]) ? 1 : 0
        jumped[number] = parent < 0 ? 0 : jumped[parent]
        places[number] = place
        if (moved[number]) motions[number]?.copy(motionOf(logic, state, logic.things[number]))
      }
      if (moved[number] || present[number] !== wasPresent) this.changedAt[number] = ++this.changes
    }
    for (let number = 0; number < solids.length; number++) {
      const thing = owners[number]
      const motion = motions[thing]
      solids[number].enabled = present[thing] === 1
      if (motion && (!moving || jumped[thing])) solids[number].placeAt(motion)
      else if (motion && moved[thing]) solids[number].moveTo(motion)
    }
  }

  /** Round the thing, where it is. */
  boundsOf({ number, bounds }: Thing): Bounds {
    const [motion, at] = [this.motions[number], this.changedAt[number]]
    if (!motion) return bounds
    if (this.bounds[number]?.at !== at) this.bounds[number] = { at, bounds: transformBounds(motion, bounds) }
    return this.bounds[number].bounds
  }

  /** The mesh that the player points at to use the thing, where it was baked. */
  handleOf({ handle: mesh }: Thing): World | undefined {
    if (mesh === undefined) return undefined
    let handle = this.handles.get(mesh)
    if (!handle) this.handles.set(mesh, (handle = createWorld(this.baked.meshes[mesh])))
    return handle
  }

  private arrangeCrate(state: Arrangement, crate: Crate, wasPresent: boolean): void {
    const { number } = crate
    const { x, y, z, turn, carried } = crateState(state, crate)
    const last = this.crates.get(crate)
    const motion = motionOf(this.logic, state, crate)
    // It travels only by falling or riding. Set down or sent back, it must not sweep the player along.
    const travelled = wasPresent && last?.x === x && last.z === z && last.turn === turn && y <= last.y
    if (carried) this.present[number] = 0
    this.isCarrying ||= carried
    this.jumped[number] = travelled ? 0 : 1
    this.moved[number] = this.motions[number]?.equals(motion) ? 0 : 1
    this.motions[number]?.copy(motion)
    this.crates.set(crate, { x, y, z, turn })
  }
}
