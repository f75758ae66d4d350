import { RigidPose } from '../collision/rigid-pose.ts'
import type { Solid } from '../collision/solid.ts'
import { createWorld, type World } from '../collision/world.ts'
import { motionOf, type Arrangement } from './arrangement.ts'
import type { BakedLevel, Logic } from './baked.ts'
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
  /** By thing. */
  readonly present: Uint8Array
  /** By thing: its place on its track when last arranged, and whether that moved it. */
  private readonly places: Float64Array
  private readonly moved: Uint8Array
  /** Flat copies, since arranging happens twice a tick: each thing's parent and track or -1, and each solid's thing. */
  private readonly parents: Int32Array
  private readonly tracks: Int32Array
  private readonly owners: Int32Array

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
    this.parents = Int32Array.from(logic.things, ({ parent }) => parent ?? -1)
    this.tracks = Int32Array.from(logic.things, ({ track }) => track ?? -1)
    this.owners = Int32Array.from(logic.solids, ({ thing }) => thing)
    for (const { track, parent } of logic.things) {
      const moves = track !== undefined || (parent !== undefined && this.motions[parent] !== undefined)
      this.motions.push(moves ? new RigidPose() : undefined)
    }
  }

  /** With `moving`, solids carry and push a walker on their way there. Without, they are just there. */
  arrange(state: Arrangement, moving = false): void {
    const { logic, motions, present, places, moved, solids, parents, tracks, owners } = this
    for (let number = 0; number < parents.length; number++) {
      const parent = parents[number]
      const place = tracks[number] < 0 ? 0 : state.movers[tracks[number]].place
      present[number] = state.things[number].absent || (parent >= 0 && !present[parent]) ? 0 : 1
      moved[number] = place !== places[number] || (parent >= 0 && moved[parent]) ? 1 : 0
      places[number] = place
      if (moved[number]) motions[number]?.copy(motionOf(logic, state, logic.things[number]))
    }
    for (let number = 0; number < solids.length; number++) {
      const thing = owners[number]
      const motion = motions[thing]
      solids[number].enabled = present[thing] === 1
      if (motion && !moving) solids[number].placeAt(motion)
      else if (motion && moved[thing]) solids[number].moveTo(motion)
    }
  }
}
