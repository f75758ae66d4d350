import { withFields } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Role, RoleType } from '../../../../core/level/schema/roles.ts'
import type { RolePreset } from '../../document/roles/look.ts'
import { namedRole } from '../../document/roles/roles.ts'

/** What the Add menu makes. */
export interface Preset {
  id: string
  /** `air` floats it clear of the surface. */
  sits: RolePreset['sits'] | 'air'
  /** Given the id that it will have. */
  make: (id: string) => Omit<LevelObject, 'id'>
}

export function presetOf(type: RoleType, { sits, shape, material, fields }: RolePreset): Preset {
  const role = { type, ...fields } as Role
  return { id: type, sits, make: (id) => withFields({ shape, material, role: namedRole(role, id) }, {}) }
}

export const POINT_LIGHT: Preset = { id: 'light', sits: 'air', make: () => ({ light: {} }) }
export const SPOT_LIGHT: Preset = {
  id: 'spot',
  sits: 'air',
  make: () => ({ light: { type: 'spot', intensity: 60 }, rotation: [-90, 0, 0] }),
}
export const SOUND: Preset = { id: 'sound', sits: 'air', make: () => ({ sound: { source: '' } }) }
export const MARKER: Preset = { id: 'marker', sits: 'floor', make: () => ({}) }
