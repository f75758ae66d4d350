import { centreOf, transformBounds } from '../../geometry/bounds.ts'
import { add, addScaled, fromTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { isPresent, motionOf } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { DOWN } from '../../play/crates/queries.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Results } from '../findings/results.ts'
import type { Place, Region } from '../ground/ground.ts'
import { headingOf, lengthOf, turned, xOf, zOf } from '../ground/heading.ts'
import { SPOT } from '../ground/move.ts'
import type { Sandbox } from './sandbox.ts'
import { spotsOf } from './spots.ts'
import { climbOf } from './stairs.ts'
import type { Territory } from './territory.ts'

/** Somewhere that a stair might be worth building. */
export interface Foothold {
  place: Place
  region: Region
  /** Where the front of the stair would be, the best first, and the way that it would face. */
  fronts: Vec3[]
  heading: number
  /** The id of what it is beside or under. */
  by?: string
  /** What is out of reach overhead. Without either, it is for getting somewhere. */
  thing?: Thing
  zone?: number
}

/** Places from which each high thing is tried. */
const MOST_UNDER = 40

/** Beside each wall that has a top or a gap in range, at each brink, and under each ledge and thing that is in range. */
export function* footholdsOf(
  results: Results,
  territory: Territory,
  sandbox: Sandbox,
  height: number,
): Generator<Foothold> {
  const { survey, ground, logic } = results
  const { gauge } = survey
  const { radius, spacing, stepHeight } = gauge
  const { world } = sandbox.stage
  const highest = height + climbOf(gauge)
  const own = new Set(spotsOf(logic)?.all.map(({ body }) => body.objects[0]))
  const seen = new Set<string>()
  const isFirst = (kind: string, { x, y, z }: Vec3): boolean =>
    seen.size < seen.add(`${kind} ${[x, y, z].map((value) => Math.round(value / (2 * spacing))).join()}`).size
  let arranged: Region['layout'] | undefined

  for (const [island, region] of territory.carried) {
    for (const place of ground.placesOn(island)) {
      const [feet, spot, object] = [survey.feetAt(place), survey.spotAt(place), survey.objectAt(place)]
      if (own.has(object) || own.has(survey.supportAt(place))) continue
      if (arranged !== region.layout) sandbox.clear((arranged = region.layout).arrangement)
      const at = (heading: number, ahead: number, up = 0): Vec3 =>
        add(feet, vec3(xOf(heading) * ahead, up, zOf(heading) * ahead))
      const found: Pick<Foothold, 'heading' | 'fronts' | 'by'>[] = []
      if (spot === SPOT.wall) {
        const heading = turned(survey.facingAt(place), 180)
        const ahead = vec3(xOf(heading), 0, zOf(heading))
        let hasGap = false
        for (let up = highest + radius; up > stepHeight + radius && !hasGap; up -= radius)
          hasGap =
            !world.raycast(at(heading, 0, up), ahead, 2 * radius) &&
            !world.raycast(at(heading, 0, radius), vec3(0, 1, 0), up)
        if (hasGap && isFirst(`wall ${object} ${Math.round(heading / 4500)}`, feet))
          found.push({
            heading,
            fronts: [0.9, 0].map((radii) => at(heading, radii * radius)),
            by: logic.objectIds[object],
          })
      } else if (spot === SPOT.brink) {
        const heading = survey.facingAt(place)
        if (isFirst(`brink ${Math.round(heading / 4500)}`, feet))
          found.push({ heading, fronts: [0, 0.5, 1, 1.6].map((radii) => at(heading, -radii * radius)) })
      } else if (spot === SPOT.lattice) {
        const ledge = world.raycast(at(0, 0, highest + radius / 4), DOWN, highest - gauge.height)
        const ways =
          ledge && ledge.normal.y >= gauge.floorY
            ? [0, 90, 180, 270].map((degrees) => turned(0, degrees))
            : []
        for (const heading of ways) {
          const front = at(heading, -spacing - radius)
          const isOpen = !world.raycast(addScaled(front, DOWN, -radius), vec3(0, 1, 0), highest)
          const isJoined = !world.raycast(
            at(0, 0, gauge.height / 2),
            vec3(-xOf(heading), 0, -zOf(heading)),
            spacing + radius,
          )
          if (isOpen && isJoined && isFirst(`ledge ${heading}`, feet))
            found.push({ heading, fronts: [front], by: logic.objectIds[ledge?.object ?? -1] })
        }
      }
      for (const one of found) yield { place, region, ...one }
      if (found.length > 0) arranged = undefined
    }
  }
  yield* underThings(results, territory, highest)
}

function* underThings(results: Results, territory: Territory, highest: number): Generator<Foothold> {
  const { survey, ground, logic, search } = results
  const { reach, height, radius, jumpHeight } = survey.gauge
  const spots = spotsOf(logic)
  const usable = search.parts.model.knowledge.causes.acts.flatMap(({ thing }) => {
    const spot = thing && spots?.byThing.get(thing)
    return thing && (!spot || (spot.purpose === 'start' && thing === spot.body)) ? thing : []
  })
  const targets: { thing: Thing; zone?: number }[] = [
    ...[...new Set(usable)].map((thing) => ({ thing })),
    ...logic.zones.flatMap(({ thing }, zone) =>
      ground.isLive(zone) || behaviourOf(logic.things[thing]).climbSpeed
        ? { thing: logic.things[thing], zone }
        : [],
    ),
  ]
  const regions = new Set(search.situations.map(({ region }) => region))
  for (const { thing, zone } of targets) {
    const tried = new Map<Region, number>()
    const [middleX, , middleZ] = centreOf(thing.bounds)
    const gapTo = (place: Place): number =>
      lengthOf(survey.feetAt(place).x - middleX, survey.feetAt(place).z - middleZ)
    const regionsAt = new Map<Place, Region | undefined>()
    for (const place of ground
      .placesNear(thing, zone === undefined ? reach : 2 * radius)
      .sort((a, b) => gapTo(a) - gapTo(b))) {
      const [feet, island] = [survey.feetAt(place), ground.islandAt(place)]
      const over = thing.bounds.max[1] - feet.y
      if (survey.spotAt(place) !== SPOT.lattice || !territory.carried.has(island) || over < height / 2)
        continue
      if (thing.bounds.min[1] - feet.y > highest + height + (zone === undefined ? reach : 0)) continue
      if (zone !== undefined && thing.bounds.min[1] - feet.y < height + jumpHeight - radius) continue
      const lacksIt = (region: Region): boolean =>
        region.has(place) &&
        isPresent(logic, region.layout.arrangement, thing) &&
        (zone !== undefined || ground.sitesIn(region, thing, 'best').length === 0)
      if (!regionsAt.has(island)) regionsAt.set(island, [...regions].find(lacksIt))
      const region = regionsAt.get(island)
      if (!region || (tried.get(region) ?? 0) >= MOST_UNDER) continue
      tried.set(region, (tried.get(region) ?? 0) + 1)
      const bounds = transformBounds(motionOf(logic, region.layout.arrangement, thing), thing.bounds)
      const { x, z } = fromTriple(centreOf(bounds))
      const heading = lengthOf(x - feet.x, z - feet.z) < radius / 10 ? 0 : headingOf(x - feet.x, z - feet.z)
      const front = add(feet, vec3(xOf(heading) * radius, 0, zOf(heading) * radius))
      yield {
        place,
        region,
        heading,
        fronts: [front],
        by: thing.id,
        ...(zone === undefined ? { thing } : { zone }),
      }
    }
  }
}
