import type { TriangleMesh } from '../../../../core/geometry/triangle-mesh.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LoadCollider } from '../../../../core/play/bake.ts'
import type { SafePatch } from '../../../../core/play/baked.ts'

export type ToPatchWorker =
  { type: 'level'; level: Level } | { type: 'collider'; ticket: number; mesh: TriangleMesh | undefined }

export type FromPatchWorker =
  | { type: 'patches'; patches: SafePatch[] }
  | { type: 'failed'; message: string }
  | { type: 'needs'; ticket: number; collider: Parameters<LoadCollider> }
