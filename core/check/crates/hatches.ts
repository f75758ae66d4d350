import { add, distance, subtract, vec3 } from '../../geometry/vec3.ts'
import type { Crate } from '../../play/crates/crate.ts'
import { eyeOf, Sight } from '../../play/sight.ts'
import type { Results } from '../findings/results.ts'
import type { Place, Region } from '../ground/ground.ts'
import { SPOT } from '../ground/move.ts'
import { LOWERED } from './acts.ts'
import type { Sandbox } from './sandbox.ts'
import { motionOfPlacing, type Placing } from './spots.ts'
import type { Territory } from './territory.ts'

/**
 * Where a crate can be left for the player to go round with their hands free, and take it through a hatch or over a
 * fence on to a floor to which no crate has yet been brought.
 */
export function byHatch(
  { survey, ground, logic }: Results,
  territory: Territory,
  sandbox: Sandbox,
  crate: Crate,
  floor: Place,
): Placing | undefined {
  const [width, height, depth] = crate.box.size
  const reach = logic.player.reach + Math.max(width, depth) / 2
  const { world } = sandbox.stage
  const refused = new Set<Place>()
  let arranged: Region['layout'] | undefined
  for (const place of ground.placesOn(floor)) {
    const eye = eyeOf(logic.player, survey.feetAt(place))
    for (const other of survey.placesAround(eye, reach)) {
      const region = territory.carried.get(ground.islandAt(other))
      const top = add(survey.feetAt(other), vec3(0, height, 0))
      if (
        !region ||
        survey.spotAt(other) !== SPOT.lattice ||
        refused.has(other) ||
        distance(eye, top) > reach
      )
        continue
      if (arranged !== region.layout) sandbox.clear((arranged = region.layout).arrangement)
      if (world.raycast(eye, subtract(top, eye), distance(eye, top))) continue
      const placing = sandbox.drop(crate, add(survey.feetAt(other), vec3(0, LOWERED, 0)), crate.arrival.yaw)
      sandbox.remove(crate)
      if (!placing) refused.add(other)
      else if (new Sight(sandbox.stage).aimAt(eye, crate, motionOfPlacing(placing)))
        return sandbox.judged(placing)
    }
  }
  return undefined
}
