import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { roleLook } from '../../document/roles/roles.ts'

/** The fields of each part that make no difference, given its others. */
const IDLE = {
  role: ({ role }: LevelObject) => (role && roleLook(role).idleFields?.(role)) ?? [],
  light: ({ light }: LevelObject) => (light?.type === 'spot' ? [] : ['angle']),
}

/** Those that would make no difference to any of these objects. */
export function idleFields(objects: LevelObject[], part: keyof typeof IDLE): string[] {
  const [first = [], ...others] = objects.map(IDLE[part])
  return first.filter((field) => others.every((idle) => idle.includes(field)))
}
