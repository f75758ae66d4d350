import { centreOf } from '../geometry/bounds.ts'
import { compose, IDENTITY, type Transform } from '../geometry/transform.ts'
import { vec3 } from '../geometry/vec3.ts'
import { isPresent, motionOf, type Arrangement } from './arrangement.ts'
import type { Logic } from './baked.ts'
import { behaviourOf } from './roles/roles.ts'

/** How a thing is to be drawn. */
export interface Placement {
  /** In world space, from where the level puts it to where it is now. */
  motion: Transform
  shown: boolean
  /** Whether its light shines and its sound plays. */
  lit: boolean
}

/** One for each thing. A mover's place may be between two ticks. */
export function placementsOf(logic: Logic, state: Arrangement): Placement[] {
  const placements = logic.things.map((thing) => {
    const shown = isPresent(logic, state, thing)
    const own = state.things[thing.number]
    const motion = motionOf(logic, state, thing)
    const gesture = behaviourOf(thing).gesture?.(thing, own)
    return {
      motion: gesture ? compose(motion, gesture) : motion,
      shown,
      lit: shown && (own.on === true || !thing.lamp),
    }
  })

  // An item left on a plate or in a socket is drawn as the object that it was picked up as.
  for (const holder of logic.things) {
    const held =
      placements[holder.number].shown && behaviourOf(holder).holds?.(holder, state.things[holder.number])
    const item =
      held &&
      logic.things.find(
        (thing) => behaviourOf(thing).standsFor?.(thing) === held && !placements[thing.number].shown,
      )
    if (!item) continue
    const [from, to] = [centreOf(item.bounds), centreOf(holder.bounds)]
    const origin = vec3(to[0] - from[0], holder.bounds.max[1] - item.bounds.min[1], to[2] - from[2])
    placements[item.number] = {
      motion: compose(placements[holder.number].motion, { ...IDENTITY, origin }),
      shown: true,
      lit: true,
    }
  }
  return placements
}
