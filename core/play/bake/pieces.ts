import { boundsOf, centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import { fromPose } from '../../geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { CollisionMode } from '../../level/asset.ts'
import { cutsThrough, isCut, isCuttable, loadCarve, type Blockout } from '../../level/cuts.ts'
import { requireInRange } from '../../level/overflow.ts'
import type { Placed } from '../../level/placement.ts'
import { boxMesh } from '../../level/shapes/box.ts'
import {
  builtMesh,
  isBlockout,
  isConvex,
  type BuiltShape,
  type MeshShape,
} from '../../level/shapes/shapes.ts'
import type { BakeCache } from './bake-cache.ts'
import type { Cast, Member } from './cast.ts'
import { hullOf } from './hull.ts'

/** Gives a mesh shape's collider in its own space, or nothing if its file is missing. */
export type LoadCollider = (shape: MeshShape, mode: CollisionMode) => Promise<TriangleMesh | undefined>

/** The geometry of one placed object, in world space. */
export interface Piece {
  member: Member
  /** What the player bumps into. */
  collider?: TriangleMesh
  /** What they point at or enter. A thing has it even with collision turned off. */
  form?: TriangleMesh
}

export async function piecesOf(
  { members }: Pick<Cast, 'members'>,
  loadCollider: LoadCollider,
  cache?: BakeCache,
): Promise<Piece[]> {
  const cuts = (members as Placed[]).filter(isCut)
  const loaded = new Map<string, Promise<TriangleMesh | undefined>>()

  function load(shape: MeshShape, mode: CollisionMode): Promise<TriangleMesh | undefined> {
    const key = JSON.stringify([shape.source, shape.node, mode])
    if (!loaded.has(key)) loaded.set(key, loadCollider(shape, mode))
    return loaded.get(key) ?? Promise.resolve(undefined)
  }

  async function meshOf(member: Member, mode: CollisionMode): Promise<TriangleMesh | undefined> {
    const {
      id,
      transform,
      object: { shape },
    } = member
    if (!shape) return undefined
    if (shape.type === 'mesh') {
      const mesh = await load(shape, mode)
      if (!mesh || !cache) return mesh && placeMesh({ id, transform }, mesh)
      return cache.get({ id, transform, mesh: cache.numberOf(mesh) }, (at) =>
        Promise.resolve(placeMesh(at, mesh)),
      )
    }
    const through = isCuttable(member) ? cutsThrough(member, cuts) : []
    const holes = through.map((cut) => ({ transform: cut.transform, object: { shape: cut.object.shape } }))
    const inputs = { id, transform, shape, mode, holes }
    return cache ? cache.get(inputs, build) : build(inputs)
  }

  async function pieceOf(member: Member): Promise<Piece> {
    const mode = member.object.collision ?? 'mesh'
    const collider = member.body === 'solid' && mode !== 'none' ? await meshOf(member, mode) : undefined
    if (member.thing) requireInRange(member)
    if (!member.thing || member.body === 'none') return { member, collider }
    const form =
      collider ?? (await meshOf(member, mode === 'none' ? 'mesh' : mode)) ?? (await meshOf(member, 'box'))
    return { member, collider, form }
  }

  // Started together so that files load side by side, and awaited in turn so that few meshes are half made.
  for (const { object, body } of members) {
    const mode = object.collision ?? 'mesh'
    if (object.shape?.type === 'mesh' && body === 'solid' && mode !== 'none')
      load(object.shape, mode).catch(() => undefined)
  }
  const pieces: Piece[] = []
  for (const member of members) pieces.push(await pieceOf(member))
  return pieces
}

type Place = Pick<Placed, 'id' | 'transform'>

/** Cuts come last, so that a doorway stays open whatever the mode. */
async function build(
  inputs: Place & { shape: BuiltShape; mode: CollisionMode; holes: Blockout[] },
): Promise<TriangleMesh | undefined> {
  const { transform, shape, mode, holes } = inputs
  if (holes.length > 0 && isBlockout(shape)) {
    const cutShape = mode === 'box' ? { type: 'box' as const, size: shape.size } : shape
    return placeMesh(inputs, (await loadCarve())({ transform, object: { shape: cutShape } }, holes))
  }
  const mesh = builtMesh(shape)
  if (mesh.indices.length === 0) return undefined
  if (mode === 'box') return placeMesh(inputs, boxRound(boundsOf(mesh.positions)))
  return placeMesh(inputs, mode === 'hull' && !isConvex(shape) ? await hullOf(mesh) : mesh)
}

function placeMesh(place: Place, mesh: TriangleMesh): TriangleMesh | undefined {
  if (mesh.indices.length === 0) return undefined
  const placed = transformMesh(place.transform, mesh)
  requireInRange(place, placed.positions)
  return placed
}

export function boxRound(bounds: Bounds): TriangleMesh {
  return transformMesh(fromPose({ position: centreOf(bounds) }), boxMesh({ size: sizeOf(bounds) }))
}
