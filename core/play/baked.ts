import type { Bounds } from '../geometry/bounds.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { Triple } from '../geometry/vec3.ts'
import type { Player } from '../level/schema/level.ts'
import type { Dialogue, FullWire, Recipe, VariableValue } from '../level/schema/logic.ts'
import type { FullRole } from '../level/schema/roles.ts'

/** What is walked, checked and shipped. All geometry is in world space, as it stands before anything moves. */
export interface BakedLevel {
  collision: StaticCollision
  /** Those of the solids, the zones and what can be used, which name them by their place here. */
  meshes: TriangleMesh[]
  logic: Logic
}

export interface StaticCollision extends TriangleMesh {
  /** For each triangle, its place in `objectIds`. */
  objects: Uint32Array
}

/** All but the geometry. It survives JSON. */
export interface Logic {
  name: string
  objective: string
  player: Player
  /** Of every placed object, by its object number. */
  objectIds: string[]
  /** Absent if the level has none. */
  spawn?: Stance
  /** Feet below this height have fallen out. */
  outOfWorld: number
  things: Thing[]
  solids: BakedSolid[]
  zones: BakedZone[]
  tracks: Track[]
  patches: SafePatch[]
  wires: FullWire[]
  items: Item[]
  recipes: Recipe[]
  variables: { id: string; value: VariableValue }[]
  dialogues: Dialogue[]
  scripts: CompiledScript[]
  /** Absent if the level has none. */
  animations?: Animated[]
  /** It was baked as one level of a game, so its goals may lead to others. */
  inGame?: true
}

/** Where the feet are, and which way the player faces: degrees about Y, from -Z. */
export interface Stance {
  position: Triple
  yaw: number
}

/** An object that takes part in the puzzle: it has a role, a light or a sound, or something refers to it. */
export interface Thing {
  /** Its place in `things`. */
  number: number
  id: string
  role?: FullRole
  /** The object numbers of itself and of the plain children that move and vanish with it. */
  objects: number[]
  /** The thing that it moves and vanishes with. It comes earlier in the list. */
  parent?: number
  absent: boolean
  /** The designer means every win to go by way of it. */
  required?: true
  /** Turning it off puts out its light or sound, and leaves its shape. */
  lamp: boolean
  sound?: { source: string; volume: number; range: number }
  bounds: Bounds
  /** Where a player who is sent to it arrives. */
  arrival: Stance
  /** The mesh that the player points at to use it. */
  handle?: number
  track?: number
  /** Of a thing that can be carried: the upright box round it, facing as `arrival` does, by the middle of its base. */
  box?: { base: Triple; size: Triple }
}

/** A collider that can move or vanish. */
export interface BakedSolid {
  thing: number
  object: number
  mesh: number
}

/** A space that notices the player: a volume, one patch of a safe volume, or the top of a plate. */
export interface BakedZone {
  thing: number
  mesh: number
  /** Any touch of the capsule counts, or only standing with the legs inside. */
  by: 'touch' | 'standing'
  patch?: number
}

/** The way that a door or lift goes. A place on it is a count of ticks from stop 0. */
export interface Track {
  thing: number
  /** The place of each stop. */
  stops: number[]
  /** The ticks to go all the way round to stop 0 again, or 0 if it goes back the way it came. */
  lap: number
  path: { type: 'slide'; offsets: Triple[] } | { type: 'hinge'; pivot: Triple; axis: Triple; angle: number }
}

export type PatchFault = 'no-floor' | 'no-room' | 'in-hazard'

/** A connected piece of a safe volume. */
export interface SafePatch {
  /** The id of the volume. */
  object: string
  /** Its return point. With a fault, only where to show that. */
  point: Stance
  /** The place in the role's `returnPoints`, if it was moved by hand. */
  moved?: number
  /** A patch with a fault never becomes the safe point. */
  fault?: PatchFault
}

/** The clips that a placed object plays. They are for whoever draws it: the simulation knows nothing of them. */
export interface Animated {
  object: string
  loop?: string
  on?: string
  off?: string
  speed: number
}

export interface Item {
  id: string
  name: string
  description: string
  /** The id of an object. */
  looksLike?: string
}

export interface CompiledScript {
  path: string
  /** JavaScript, line for line as it was written. Empty if there is a fault. */
  code: string
  fault?: ScriptFault
}

export interface ScriptFault {
  message: string
  file?: string
  line?: number
  column?: number
}
