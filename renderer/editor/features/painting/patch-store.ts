import type { PatchFault, SafePatch } from '../../../../core/play/baked.ts'
import { createStore } from '../../../ui/store.ts'

/** The patches of the open level's safe volumes. They follow an edit after a moment. */
export const usePatches = createStore<{ patches: SafePatch[] }>({ patches: [] })

export const FAULT_TEXTS: Record<PatchFault, string> = {
  'no-floor': 'No floor for a return point',
  'no-room': 'No room for a return point',
  'in-hazard': 'The return point is in a hazard',
}
