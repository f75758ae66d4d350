import type { Bounds } from '../../geometry/bounds.ts'
import type { Transform } from '../../geometry/transform.ts'
import type { FullRole } from '../../level/schema/roles.ts'
import type { Way } from '../roles/behaviour.ts'
import { behaviourOf } from '../roles/roles.ts'

const POINT: Bounds = { min: [0, 0, 0], max: [0, 0, 0] }

/** The way that an object goes, if its role moves it. `bounds` are in its own space. */
export function trackOf(
  { role, transform }: { role?: FullRole; transform: Transform },
  bounds = POINT,
): Way | undefined {
  return role && behaviourOf({ role, lamp: false }).motion?.way(role, transform, bounds)
}
