import { centreOf, transformBounds } from '../../geometry/bounds.ts'
import { add, addScaled, distance, fromTriple, vec3, type Vec3 } from '../../geometry/vec3.ts'
import { isPresent, motionOf } from '../../play/arrangement.ts'
import type { Thing } from '../../play/baked.ts'
import { DOWN } from '../../play/crates/queries.ts'
import { behaviourOf } from '../../play/roles/roles.ts'
import type { Results } from '../findings/results.ts'
import type { Place, Region } from '../ground/ground.ts'
import { headingOf, lengthOf, turned, xOf, zOf } from '../ground/heading.ts'
import { SPOT } from '../ground/move.ts'
import { LOWERED } from './acts.ts'
import type { Sandbox } from './sandbox.ts'
import { spotsOf } from './spots.ts'
import { climbOf, type Stair } from './stairs.ts'
import type { Territory } from './territory.ts'

/** Somewhere that a stair might be worth building. */
export interface Foothold {
  place: Place
  region: Region
  /** Where the front of the stair would be, the best first, and the way that it would face. */
  fronts: Vec3[]
  heading: number
  /** Footholds of one square are alike, so the first at which a stair can be built stands for the rest. */
  square?: string
  /** The id of what it is beside or under. */
  by?: string
  /** What is out of reach overhead. Without either, it is for getting somewhere. */
  thing?: Thing
  zone?: number
}

/** Places from which each high thing is tried. */
const MOST_UNDER = 40
const MOST_PERCHES = 8
/** How far from a wall or an edge a stair is tried, in shares of a jump's range. */
const SET_BACK = [0.08, 0.16, 0.25, 0.35, 0.45, 0.6]

/** Beside each wall that has a top or a gap in range, at each brink, and under each ledge and thing that is in range. */
export function footholdsOf(
  results: Results,
  territory: Territory,
  sandbox: Sandbox,
  height: number,
): Foothold[] {
  const { survey, ground, logic } = results
  const { gauge } = survey
  const { radius, spacing, stepHeight } = gauge
  const { world } = sandbox.stage
  const highest = height + climbOf(gauge)
  const own = new Set(spotsOf(logic)?.all.map(({ body }) => body.objects[0]))
  const squareOf = (kind: string, { x, y, z }: Vec3): string =>
    `${kind} ${[x, y, z].map((value) => Math.round(value / (2 * spacing))).join()}`
  const found: Foothold[] = []
  let arranged: Region['layout'] | undefined

  for (const [island, region] of territory.carried) {
    for (const place of ground.placesOn(island)) {
      const [feet, spot, object] = [survey.feetAt(place), survey.spotAt(place), survey.objectAt(place)]
      if (own.has(object) || own.has(survey.supportAt(place))) continue
      if (arranged !== region.layout) sandbox.clear((arranged = region.layout).arrangement)
      const at = (heading: number, ahead: number, up = 0): Vec3 =>
        add(feet, vec3(xOf(heading) * ahead, up, zOf(heading) * ahead))
      // A table or a passage may have room for a crate only between two places.
      const beside = (heading: number, ahead: number): Vec3[] =>
        [0.5, -0.5, 1, -1].map((radii) =>
          addScaled(at(heading, ahead), vec3(zOf(heading), 0, -xOf(heading)), radii * radius),
        )
      // The ground at the very edge may be a kerb or a bank, on which no crate stands.
      const behind = (heading: number): Vec3[] =>
        SET_BACK.map((share) => at(heading, -share * gauge.jumpRange))
      if (spot === SPOT.wall) {
        const heading = turned(survey.facingAt(place), 180)
        const ahead = vec3(xOf(heading), 0, zOf(heading))
        let hasGap = false
        for (let up = highest + radius + stepHeight; up > stepHeight + radius && !hasGap; up -= radius)
          hasGap =
            !world.raycast(at(heading, 0, up), ahead, 2 * radius) &&
            !world.raycast(at(heading, 0, radius), vec3(0, 1, 0), up)
        if (!hasGap) continue
        const wall = { place, region, heading, by: logic.objectIds[object] }
        const kind = `wall ${object} ${Math.round(heading / 4500)}`
        const close = [at(heading, 0.9 * radius), feet, ...beside(heading, 0.9 * radius)]
        found.push({ ...wall, fronts: [...close, ...behind(heading)], square: squareOf(kind, feet) })
        // A gutter along the wall has a rim that is too low to count as a brink.
        const higher = behind(heading).filter((point) =>
          world.raycast(addScaled(point, DOWN, -stepHeight - LOWERED), DOWN, stepHeight),
        )
        if (higher.length > 0) found.push({ ...wall, fronts: higher, square: squareOf(`rim ${kind}`, feet) })
      } else if (spot === SPOT.brink) {
        const heading = survey.facingAt(place)
        const close = [0, 0.5, 1, 1.6].map((radii) => at(heading, -radii * radius))
        const fronts = [...close, ...beside(heading, -radius), ...behind(heading).slice(2)]
        found.push({
          place,
          region,
          heading,
          fronts,
          square: squareOf(`brink ${Math.round(heading / 4500)}`, feet),
        })
      } else if (spot === SPOT.lattice && highest > gauge.height) {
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
          if (isOpen && isJoined)
            found.push({
              place,
              region,
              heading,
              fronts: [front],
              square: squareOf(`ledge ${heading}`, feet),
              by: logic.objectIds[ledge?.object ?? -1],
            })
        }
      }
    }
  }
  return [...found, ...underThings(results, territory, highest)]
}

/** Where the player gets to stand that is high and near enough for a jump on to a tower there, the nearest first. */
export function perchesBy(
  { survey, ground, islands, logic }: Results,
  front: Vec3,
  { height }: Stair,
): Vec3[] {
  const { gauge } = survey
  const crates = new Set(spotsOf(logic)?.all.map(({ body }) => body.objects[0]))
  const isPerch = (place: Place): boolean => {
    const below = front.y + height - survey.feetAt(place).y
    return (
      below > 0 &&
      below <= climbOf(gauge) &&
      islands.has(ground.islandAt(place)) &&
      !crates.has(survey.supportAt(place))
    )
  }
  return survey
    .placesAround(front, gauge.jumpRange + gauge.spacing)
    .filter(isPerch)
    .map((place) => survey.feetAt(place))
    .sort((a, b) => distance(a, front) - distance(b, front))
    .slice(0, MOST_PERCHES)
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
