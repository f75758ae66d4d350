import type { ShownPatch } from '../../../../core/play/bake.ts'
import type { PatchFault } from '../../../../core/play/baked.ts'
import { levelStore } from '../../document/per-level.ts'

/** The patches of the open level's safe volumes. They follow an edit after a moment. */
export const safePatches = levelStore<{ patches: ShownPatch[] }>({ patches: [] })

export const FAULT_TEXTS: Record<PatchFault, string> = {
  'no-floor': 'No floor for a return point',
  'no-room': 'No room for a return point',
  'in-hazard': 'The return point is in a hazard',
}
