import { RigidPose } from '../collision/rigid-pose.ts'
import type { Solid } from '../collision/solid.ts'
import { createWorld, type World } from '../collision/world.ts'
import { compose, IDENTITY, transformPoint, transformVector, type Transform } from '../geometry/transform.ts'
import { fromTriple, toTriple } from '../geometry/vec3.ts'
import type { BakedLevel, Logic, Stance, Thing } from './baked.ts'
import { directionOf, yawTowards } from './input.ts'
import { ABSENT, type PuzzleState } from './puzzle-state.ts'
import { motionAt } from './tracks.ts'
import { Zone } from './zone.ts'

/** The part of the puzzle state that decides where things are. */
export type Arrangement = Pick<PuzzleState, 'flags' | 'movers'>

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

  constructor(baked: BakedLevel) {
    const { logic, meshes } = baked
    this.baked = baked
    this.logic = logic
    this.world = createWorld(baked.collision)
    this.solids = logic.solids.map(({ mesh, object }) => this.world.addSolid({ ...meshes[mesh], object }))
    this.zones = logic.zones.map(({ mesh }) => new Zone(meshes[mesh]))
    this.present = new Uint8Array(logic.things.length).fill(1)
    for (const { track, parent } of logic.things) {
      const moves = track !== undefined || (parent !== undefined && this.motions[parent] !== undefined)
      this.motions.push(moves ? new RigidPose() : undefined)
    }
  }

  /** With `moving`, solids carry and push a walker on their way there. Without, they are just there. */
  arrange(state: Arrangement, moving = false): void {
    const { logic, motions, present } = this
    for (const thing of logic.things) {
      present[thing.number] = isPresent(logic, state, thing) ? 1 : 0
      motions[thing.number]?.copy(motionOf(logic, state, thing))
    }
    this.solids.forEach((solid, number) => {
      const { thing } = logic.solids[number]
      const motion = motions[thing]
      solid.enabled = present[thing] === 1
      if (motion && moving) solid.moveTo(motion)
      else if (motion) solid.placeAt(motion)
    })
  }
}

export function isPresent(logic: Logic, state: Arrangement, { number, parent }: Thing): boolean {
  if (state.flags[number] & ABSENT) return false
  return parent === undefined || isPresent(logic, state, logic.things[parent])
}

/** In world space, from where it was baked to where it is. */
export function motionOf(logic: Logic, state: Arrangement, { track, parent }: Thing): Transform {
  const own = track === undefined ? IDENTITY : motionAt(logic.tracks[track], state.movers[track].place)
  return parent === undefined ? own : compose(motionOf(logic, state, logic.things[parent]), own)
}

export function arrivalAt(logic: Logic, state: Arrangement, thing: Thing): Stance {
  const motion = motionOf(logic, state, thing)
  if (motion === IDENTITY) return thing.arrival
  const facing = transformVector(motion, directionOf(thing.arrival.yaw))
  return {
    position: toTriple(transformPoint(motion, fromTriple(thing.arrival.position))),
    yaw: yawTowards(facing.x, facing.z),
  }
}
