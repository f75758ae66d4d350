import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import type { Role } from '../../../../core/level/schema/roles.ts'

/** What the Add menu makes. */
export interface Preset {
  id: string
  /** `wall` lays it flat against a wall if one is pointed at, and `air` floats it clear of the surface. */
  sits: 'floor' | 'wall' | 'air'
  /** Given the id that it will have. */
  make: (id: string) => Omit<LevelObject, 'id'>
}

const thing = (size: Triple, color: string, glow?: number): Partial<LevelObject> => ({
  shape: { type: 'box', size },
  material: { color, grid: false, ...(glow && { glow }) },
})

function preset(sits: Preset['sits'], look: Partial<LevelObject>, role: Role): Preset {
  return { id: role.type, sits, make: () => ({ ...look, role }) }
}

const volume = (size: Triple, role: Role): Preset => preset('floor', { shape: { type: 'box', size } }, role)

/** In the runs that the menu parts with lines. */
export const ROLE_PRESETS: Preset[][] = [
  [
    preset('floor', {}, { type: 'spawn' }),
    volume([2, 2, 2], { type: 'goal' }),
    volume([2, 1, 2], { type: 'safe' }),
    volume([2, 0.5, 2], { type: 'hazard' }),
    volume([2, 2, 2], { type: 'trigger' }),
    volume([2, 3, 0.25], { type: 'blocker' }),
  ],
  [
    {
      id: 'item',
      sits: 'floor',
      make: (id) => ({ ...thing([0.3, 0.2, 0.2], '#f0b429', 0.3), role: { type: 'item', item: id } }),
    },
    preset('floor', thing([1.5, 2.5, 0.2], '#8a5a36'), { type: 'door' }),
    preset('wall', thing([0.3, 0.45, 0.15], '#d9534f', 0.2), { type: 'switch' }),
    preset('floor', thing([1.2, 0.08, 1.2], '#7d8a99'), { type: 'plate' }),
    preset('wall', thing([0.45, 0.45, 0.2], '#5f7fa8'), { type: 'socket', takes: '' }),
    preset('wall', thing([0.35, 0.45, 0.1], '#46a58a', 0.2), { type: 'code-lock', code: '1234' }),
    preset('floor', thing([2, 0.2, 2], '#c08a3e'), { type: 'lift' }),
    volume([1.2, 2, 1.2], { type: 'teleporter', to: '' }),
    preset('wall', thing([0.3, 0.4, 0.02], '#f4ecd8', 0.3), { type: 'note' }),
    volume([2, 2, 2], { type: 'story' }),
    preset('floor', thing([0.8, 0.8, 0.8], '#9c8468'), { type: 'prop' }),
  ],
]

export const POINT_LIGHT: Preset = { id: 'light', sits: 'air', make: () => ({ light: {} }) }
export const SPOT_LIGHT: Preset = {
  id: 'spot',
  sits: 'air',
  make: () => ({ light: { type: 'spot', intensity: 60 }, rotation: [-90, 0, 0] }),
}
export const SOUND: Preset = { id: 'sound', sits: 'air', make: () => ({ sound: { source: '' } }) }
export const MARKER: Preset = { id: 'marker', sits: 'floor', make: () => ({}) }
