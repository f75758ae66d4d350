import { centreOf, sizeOf } from '../geometry/bounds.ts'
import { compose, IDENTITY, type Transform } from '../geometry/transform.ts'
import { fromTriple, vec3 } from '../geometry/vec3.ts'
import type { Logic, Thing } from './baked.ts'
import { directionOf } from './input.ts'
import { LOADED, ON } from './puzzle-state.ts'
import { isPresent, motionOf, type Arrangement } from './stage.ts'
import { turnAbout } from './tracks.ts'

/** How far a switch leans when it is thrown, in degrees, and a plate sinks, in metres. They are only drawn so. */
const THROW = 35
const PRESS = 0.04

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
    const on = (state.flags[thing.number] & ON) !== 0
    const motion = motionOf(logic, state, thing)
    const gesture = gestureOf(thing, on)
    return { motion: gesture ? compose(motion, gesture) : motion, shown, lit: shown && (on || !thing.lamp) }
  })

  // An item left on a plate or in a socket is drawn as the object that it was picked up as.
  for (const holder of logic.things) {
    const held = placements[holder.number].shown ? heldBy(holder, state.flags[holder.number]) : undefined
    const item =
      held &&
      logic.things.find(
        ({ role, number }) => role?.type === 'item' && role.item === held && !placements[number].shown,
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

function gestureOf({ role, bounds, arrival }: Thing, on: boolean): Transform | undefined {
  if (role?.type === 'switch' && on !== role.on)
    return turnAbout(fromTriple(centreOf(bounds)), directionOf(arrival.yaw - 90), THROW)
  if (role?.type === 'plate' && on)
    return { ...IDENTITY, origin: vec3(0, -Math.min(PRESS, sizeOf(bounds)[1] / 3), 0) }
  return undefined
}

function heldBy({ role }: Thing, flags: number): string | undefined {
  if (role?.type === 'socket' && flags & ON) return role.takes
  return role?.type === 'plate' && flags & LOADED ? role.takes : undefined
}
