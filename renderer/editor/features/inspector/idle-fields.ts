import type { LevelObject } from '../../../../core/level/schema/object.ts'

type Part = 'role' | 'light' | 'material'

/** The fields that count only with some choice in another, and when they do. */
const COUNTS: Record<Part, Record<string, (object: LevelObject) => boolean>> = {
  role: {
    angle: ({ role }) => role?.type !== 'door' || role.motion?.startsWith('hinge') === true,

    pause: ({ role }) => role?.type !== 'lift' || role.moves === 'always',
  },
  light: { angle: ({ light }) => light?.type === 'spot' },
  material: {
    grid: ({ material }) => material?.texture === undefined,
    tile: ({ material }) => material?.texture !== undefined,
  },
}

/** Those that would make no difference to any of these objects. */
export function idleFields(objects: LevelObject[], part: Part): string[] {
  return Object.entries(COUNTS[part]).flatMap(([field, counts]) => (objects.some(counts) ? [] : field))
}
