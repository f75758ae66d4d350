import type { TriangleMesh } from '../../../../core/geometry/triangle-mesh.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { findSafePatches, type LoadCollider } from '../../../../core/play/bake.ts'
import type { FromPatchWorker, ToPatchWorker } from './patch-messages.ts'

const waiting = new Map<number, (mesh: TriangleMesh | undefined) => void>()
let tickets = 0

const tell = (message: FromPatchWorker): void => postMessage(message)

const loadCollider: LoadCollider = (...collider) =>
  new Promise((resolve) => {
    waiting.set(++tickets, resolve)
    tell({ type: 'needs', ticket: tickets, collider })
  })

addEventListener('message', ({ data }: MessageEvent<ToPatchWorker>) => {
  if (data.type === 'collider') {
    waiting.get(data.ticket)?.(data.mesh)
    waiting.delete(data.ticket)
    return
  }
  findSafePatches(data.level, loadCollider).then(
    (patches) => tell({ type: 'patches', patches }),
    (error: unknown) => tell({ type: 'failed', message: messageOf(error) }),
  )
})
