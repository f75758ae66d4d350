import { boundsOf } from '../geometry/bounds.ts'
import { mergeMeshes, type TriangleMesh } from '../geometry/triangle-mesh.ts'
import { isCut } from '../level/cuts.ts'
import type { LevelDocument } from '../level/patch.ts'
import { playerOf, type Level } from '../level/schema/level.ts'
import { animationsOf } from './bake/animations.ts'
import type { BakeCache } from './bake/bake-cache.ts'
import { castOf, type Cast, type Member } from './bake/cast.ts'
import { Ground } from './bake/ground.ts'
import { declarationsOf } from './bake/declarations.ts'
import { piecesOf, type LoadCollider, type Piece } from './bake/pieces.ts'
import { placePatches } from './bake/safe-points.ts'
import { arrivalOn, MeshList, thingsOf } from './bake/things.ts'
import { zonesOf } from './bake/zones.ts'
import type { BakedLevel, Logic, SafePatch, StaticCollision } from './baked.ts'
import { traitsOf } from './roles/roles.ts'

export type { LoadCollider }

/** Out of the world is this far under the lowest solid, unless the level says otherwise. */
const FALL_DEPTH = 5

/** Works out all that the simulation needs. Running the result needs none of this code. */
export async function bakeLevel(
  document: LevelDocument,
  loadCollider: LoadCollider,
  cache?: BakeCache,
): Promise<BakedLevel> {
  const { level } = document
  const baked = await bakeWithoutScripts(level, loadCollider, cache, document.entrances)
  if (!level.scripts?.length) return baked
  const { compileScripts } = await import('./scripts/compile.ts')
  return { ...baked, logic: { ...baked.logic, scripts: compileScripts(document) } }
}

export interface BakedCollision {
  collision: StaticCollision
  /** By object number: the id of each placed object, and of the level's object that a click on it selects. */
  objectIds: string[]
  owners: string[]
}

/** All that `bakeCollision` reads of a level. It survives JSON, so two can be compared. */
export interface CollisionPlan extends Omit<BakedCollision, 'collision'> {
  members: Member[]
}

/** For the editor's tools: what never moves or vanishes or, with `all`, every solid as it stands in the editor. */
export function planCollision(level: Level, which: 'static' | 'all' = 'static'): CollisionPlan {
  const { members } = castOf(level)
  const counts = (member: Member): boolean =>
    (member.body === 'solid' && (which === 'all' || member.steady)) || isCut(member)
  return {
    members: members.filter(counts).map((member) => {
      const { id, shape, collision, role } = member.object
      return { ...member, object: { id, shape, collision, role }, thing: undefined, parentThing: undefined }
    }),
    objectIds: members.map(({ id }) => id),
    owners: members.map(({ owner }) => owner),
  }
}

export async function bakeCollision(
  { members, ...names }: CollisionPlan,
  loadCollider: LoadCollider,
): Promise<BakedCollision> {
  return { collision: mergeColliders(await piecesOf({ members }, loadCollider)), ...names }
}

export type ShownPatch = SafePatch & { mesh: TriangleMesh }

/** For the editor to show: each patch of each safe volume, with its return point or its fault. */
export async function findSafePatches(level: Level, loadCollider: LoadCollider): Promise<ShownPatch[]> {
  if (!level.objects.some(({ role }) => traitsOf(role).shelters)) return []
  const { logic, meshes } = await bakeWithoutScripts(level, loadCollider)
  return logic.zones.flatMap(({ patch, mesh }) =>
    patch === undefined ? [] : { ...logic.patches[patch], mesh: meshes[mesh] },
  )
}

async function bakeWithoutScripts(
  level: Level,
  loadCollider: LoadCollider,
  cache?: BakeCache,
  entrances?: readonly string[],
): Promise<BakedLevel> {
  const cast = castOf(level, entrances)
  const pieces = await piecesOf(cast, loadCollider, cache)
  const collision = mergeColliders(pieces.filter(({ member }) => !member.changes))
  const meshes = new MeshList()
  const { things, solids, tracks } = thingsOf(cast, pieces, meshes)
  const { zones, patchShapes } = zonesOf(cast, pieces, things, meshes)
  const animations = animationsOf(level, cast)
  const logic: Logic = {
    name: level.name ?? 'Untitled',
    objective: level.objective ?? '',
    player: playerOf(level),
    objectIds: cast.members.map(({ id }) => id),
    spawn: things.find(({ role }) => traitsOf(role).starts)?.arrival,
    outOfWorld: 0,
    things,
    solids,
    zones,
    tracks,
    patches: [],
    wires: cast.wires,
    ...declarationsOf(level),
    scripts: [],
    ...(animations.length > 0 && { animations }),
    ...(entrances && { inGame: true }),
  }
  const baked = { collision, meshes: meshes.list, logic }
  logic.outOfWorld = level.outOfWorld ?? lowestOf(baked) - FALL_DEPTH

  const ground = new Ground(baked, (object) => cast.members[object].steady)
  for (const thing of things) if (isDestination(cast, thing.id)) thing.arrival = arrivalOn(thing, ground)
  logic.patches = placePatches(patchShapes, ground)
  return baked
}

function isDestination({ destinations, scripted }: Cast, id: string): boolean {
  return scripted || destinations.has(id)
}

function mergeColliders(pieces: Piece[]): StaticCollision {
  const colliders = pieces.flatMap(({ member, collider }): [number, TriangleMesh][] =>
    collider ? [[member.number, collider]] : [],
  )
  const merged = mergeMeshes(colliders.map(([, mesh]) => mesh))
  const objects = new Uint32Array(merged.indices.length / 3)
  let next = 0
  for (const [number, { indices }] of colliders) objects.fill(number, next, (next += indices.length / 3))
  return { ...merged, objects }
}

/** A lift counts at its lowest stop. With no solid at all, the spawn stands in. */
function lowestOf({ collision, meshes, logic }: BakedLevel): number {
  let lowest = boundsOf(collision.positions).min[1]
  for (const { thing, mesh } of logic.solids) {
    const { role, track } = logic.things[thing]
    const path = traitsOf(role).carries && track !== undefined ? logic.tracks[track].path : undefined
    const drop = path?.type === 'slide' ? Math.min(...path.offsets.map(([, y]) => y)) : 0
    lowest = Math.min(lowest, boundsOf(meshes[mesh].positions).min[1] + drop)
  }
  return lowest < Infinity ? lowest : (logic.spawn?.position[1] ?? 0)
}
