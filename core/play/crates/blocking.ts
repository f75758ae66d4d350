import { boundsMeet, transformBounds } from '../../geometry/bounds.ts'
import { compose, invert } from '../../geometry/transform.ts'
import { motionOf, standingCrates, type Arrangement } from '../arrangement.ts'
import type { Thing } from '../baked.ts'
import type { Stage } from '../stage.ts'
import { advanceMover, wayToGo } from '../tracks.ts'
import { belongsTo, boxOf, crateState, isCrate, liftCalled, TOUCH } from './crate.ts'
import { motionOn, solidsIn } from './queries.ts'

/**
 * Whether a door or lift must wait, since its next tick would take it into a crate, or take a crate that rides it
 * into something. So nothing ever pushes a crate. The stage must be arranged.
 */
export function isBlocked(stage: Stage, state: Arrangement, number: number): boolean {
  const { logic } = stage
  const track = logic.tracks[number]
  if (wayToGo(track, state.movers[number]) === 0) return false
  const mover = logic.things[track.thing]
  const next = { ...state.movers[number] }
  advanceMover(track, next, 1)
  const then = motionOf(logic, { things: state.things, movers: state.movers.with(number, next) }, mover)
  const step = compose(then, invert(motionOn(stage, mover)))

  function goesAlong(thing: Thing | undefined): boolean {
    if (!thing || thing === mover) return thing === mover
    if (!isCrate(thing)) return thing.parent !== undefined && goesAlong(logic.things[thing.parent])
    const lift = liftCalled(logic, crateState(state, thing).rides)
    return lift !== undefined && belongsTo(logic, lift, mover)
  }
  const swept = logic.things
    .filter(goesAlong)
    .map((thing) => transformBounds(compose(step, motionOn(stage, thing)), thing.bounds))

  return standingCrates(logic, state).some((crate) => {
    const rides = goesAlong(crate)
    if (!rides && !swept.some((bounds) => boundsMeet(bounds, stage.boundsOf(crate)))) return false
    const now = boxOf(crate, motionOn(stage, crate), TOUCH)
    // The stage stays as it is, and the crate goes the way that it would seem to from the other side.
    const after = { ...now, transform: compose(rides ? step : invert(step), now.transform) }
    const met = solidsIn(stage, crate, after).filter((thing) => goesAlong(thing) !== rides)
    return met.some((thing) => !solidsIn(stage, crate, now).includes(thing))
  })
}
