import { centreOf } from '../geometry/bounds.ts'
import { compose, fromPose, IDENTITY, invert, type Transform } from '../geometry/transform.ts'
import { add, fromTriple, scale, toTriple, vec3, type Vec3 } from '../geometry/vec3.ts'
import { isPresent, motionOf, type Arrangement } from './arrangement.ts'
import type { Logic, Stance } from './baked.ts'
import { belongsTo, boxOf, carriedIn, motionTo, type Crate } from './crates/crate.ts'
import { behaviourOf } from './roles/roles.ts'

/** How a thing is to be drawn. */
export interface Placement {
  /** In world space, from where the level puts it to where it is now. */
  motion: Transform
  shown: boolean
  /** Whether its light shines and its sound plays. */
  lit: boolean
}

/** The player's eye, with angles in degrees. */
export interface Viewpoint {
  eye: Vec3
  yaw: number
  pitch: number
}

/** A crate in hand is drawn this small and this near the eye, in metres, so that it never goes through a wall. */
const IN_HAND = { size: 0.075, at: vec3(0.1, -0.075, -0.175), turn: 20 }

/** The motion, with a scale, that draws a crate in the player's hand. */
export function motionInHand(crate: Crate, { eye, yaw, pitch }: Viewpoint): Transform {
  const { size } = crate.box
  const shrink = IN_HAND.size / Math.max(...size)
  const view = fromPose({ position: toTriple(eye), rotation: [pitch, yaw, 0] })
  const position = toTriple(add(IN_HAND.at, scale(vec3(0, -size[1] / 2, 0), shrink)))
  const held = fromPose({ position, rotation: [0, IN_HAND.turn, 0], scale: [shrink, shrink, shrink] })
  return compose(compose(view, held), invert(boxOf(crate, IDENTITY).transform))
}

/** The motion that draws a crate at its landing. */
export function motionAtLanding(crate: Crate, { position, yaw }: Stance): Transform {
  return motionTo(crate, fromTriple(position), yaw)
}

/** One for each thing. A mover's place may be between two ticks. A carried crate is shown only `from` a viewpoint. */
export function placementsOf(logic: Logic, state: Arrangement, from?: Viewpoint): Placement[] {
  const carried = carriedIn(logic, state)
  const toHand =
    carried && from && compose(motionInHand(carried, from), invert(motionOf(logic, state, carried)))
  const placements = logic.things.map((thing) => {
    const isCarried = carried !== undefined && belongsTo(logic, thing, carried)
    const shown = isPresent(logic, state, thing) && (!isCarried || from !== undefined)
    const own = state.things[thing.number]
    const place = motionOf(logic, state, thing)
    const motion = isCarried && toHand ? compose(toHand, place) : place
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
