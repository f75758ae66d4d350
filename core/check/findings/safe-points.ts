import type { Logic, PatchFault } from '../../play/baked.ts'
import { error, type Finding } from '../report.ts'

const PATCH_FAULTS: Record<PatchFault, string> = {
  'no-floor': 'has no floor to put the player back on',
  'no-room': 'has no room to put the player back in',
  'in-hazard': 'would put the player back in a hazard',
}

export function findBadSafePoints({ patches }: Logic): Finding[] {
  return patches.flatMap(({ object, point, fault }) =>
    fault
      ? error({
          kind: 'bad-safe-point',
          message: `The safe volume "${object}" ${PATCH_FAULTS[fault]} here.`,
          position: point.position,
          objects: [object],
        })
      : [],
  )
}
