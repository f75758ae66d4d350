import type { Level } from '../../level/schema/level.ts'
import { animationSchema } from '../../level/schema/object.ts'
import type { Animated } from '../baked.ts'
import type { Cast } from './cast.ts'

/** The objects that have an animation, and those on which a wire or a dialogue plays a clip. */
export function animationsOf({ dialogues = [] }: Level, { members, wires }: Cast): Animated[] {
  const actions = [...wires, ...dialogues.flatMap(({ choices = [] }) => choices)].flatMap(
    (one) => one.do ?? [],
  )
  const played = new Set(actions.flatMap((action) => (action.type === 'animate' ? action.object : [])))
  return members
    .filter(({ id, object }) => object.animation ?? played.has(id))
    .map(({ id, object }) => ({ object: id, ...animationSchema.parse(object.animation ?? {}) }))
}
