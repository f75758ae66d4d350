import { boundsOf, centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import { fromPose } from '../../geometry/transform.ts'
import { transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import type { CollisionMode } from '../../level/asset.ts'
import { cutsThrough, isCut, isCuttable, loadCarve } from '../../level/cuts.ts'
import { requireInRange } from '../../level/overflow.ts'
import type { Placed } from '../../level/placement.ts'
import { boxMesh } from '../../level/shapes/box.ts'
import { builtMesh, type BuiltShape, type MeshShape } from '../../level/shapes/shapes.ts'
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

export async function piecesOf({ members }: Cast, loadCollider: LoadCollider): Promise<Piece[]> {
  const cuts = (members as Placed[]).filter(isCut)
  const loaded = new Map<string, Promise<TriangleMesh | undefined>>()

  function load(shape: MeshShape, mode: CollisionMode): Promise<TriangleMesh | undefined> {
    const key = JSON.stringify([shape.source, shape.node, mode])
    if (!loaded.has(key)) loaded.set(key, loadCollider(shape, mode))
    return loaded.get(key) ?? Promise.resolve(undefined)
  }

  /** Cuts come last, so that a doorway stays open whatever the mode. */
  async function build(member: Placed, shape: BuiltShape, mode: CollisionMode): Promise<TriangleMesh> {
    const convex = shape.type === 'box' || shape.type === 'ramp' || shape.type === 'cylinder'
    if (isCuttable(member)) {
      const through = cutsThrough(member, cuts)
      const { size } = member.object.shape
      const cutShape = mode === 'box' ? { type: 'box' as const, size } : member.object.shape
      if (through.length > 0)
        return (await loadCarve())({ ...member, object: { ...member.object, shape: cutShape } }, through)
    }
    const mesh = builtMesh(shape)
    if (mesh.indices.length === 0) return mesh
    if (mode === 'box') return boxRound(boundsOf(mesh.positions))
    return mode === 'hull' && !convex ? hullOf(mesh) : mesh
  }

  async function meshOf(member: Member, mode: CollisionMode): Promise<TriangleMesh | undefined> {
    const { shape } = member.object
    const mesh = shape && (shape.type === 'mesh' ? await load(shape, mode) : await build(member, shape, mode))
    const placed = mesh?.indices.length ? transformMesh(member.transform, mesh) : undefined
    if (placed) requireInRange(member, placed.positions)
    return placed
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

export function boxRound(bounds: Bounds): TriangleMesh {
  return transformMesh(fromPose({ position: centreOf(bounds) }), boxMesh({ size: sizeOf(bounds) }))
}
