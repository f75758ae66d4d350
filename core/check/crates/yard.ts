import { add, distance, fromTriple, scale, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Crate } from '../../play/crates/crate.ts'
import { inPosture } from '../../play/posture.ts'
import { eyeOf, Sight } from '../../play/sight.ts'
import type { Results } from '../findings/results.ts'
import type { Place } from '../ground/ground.ts'
import { SPOT } from '../ground/move.ts'
import { LOWERED } from './acts.ts'
import type { Sandbox } from './sandbox.ts'
import { baseOfPlacing, motionOfPlacing, type Placing } from './spots.ts'
import type { Territory } from './territory.ts'

/** The other yards from which a crate can be picked up, over a fence or an edge. It has a bit for each. */
export type Exposure = bigint

/** Where a crate of one shape can be left on floors that are equally easy to come back to. */
export class Yard {
  private readonly results: Results
  private readonly territory: Territory
  private readonly sandbox: Sandbox
  private readonly floor: Place
  private readonly crate: Crate
  private readonly standing = new Map<Vec3, Standing | undefined>()
  /** By floor, each with its depth. */
  private readonly points = new Map<Place, Map<Vec3, number>>()

  constructor(results: Results, territory: Territory, sandbox: Sandbox, floor: Place, crate: Crate) {
    this.results = results
    this.territory = territory
    this.sandbox = sandbox
    this.floor = floor
    this.crate = crate
  }

  /** Those of the worst places to leave a crate. What is safe in each of those is safe anywhere in the yard. */
  leastExposures(): Exposure[] {
    const all = new Set<Exposure>()
    for (const { exposure } of this.places()) {
      if (exposure === 0n) return [0n]
      all.add(exposure)
    }
    const least = [...all].filter(
      (one) => ![...all].some((other) => other !== one && (other & one) === other),
    )
    return least.length > 0 ? least : [0n]
  }

  exposureOf(placing: Placing): Exposure {
    const { sandbox, territory } = this
    const { survey, ground, logic } = this.results
    const [base, motion] = [baseOfPlacing(placing), motionOfPlacing(placing)]
    const [width, , depth] = placing.crate.box.size
    const sight = new Sight(sandbox.stage)
    const yards = [...new Set(territory.yards.values())]
    let exposure = 0n
    // Any door may be open by the time that the player comes for it.
    sandbox.clear()
    sandbox.alter(({ things }) => things.forEach((own) => (own.absent = true)))
    for (const place of survey.placesAround(base, logic.player.reach + width + depth)) {
      const yard = territory.yards.get(ground.islandAt(place))
      if (yard === undefined || yard === this.floor) continue
      const bit = 1n << BigInt(yards.indexOf(yard))
      const sees = (crouching: boolean): boolean =>
        sight.aimAt(
          eyeOf(inPosture(logic.player, crouching), survey.feetAt(place)),
          placing.crate,
          motion,
        ) !== undefined
      if ((exposure & bit) === 0n && (sees(false) || sees(true))) exposure |= bit
    }
    return exposure
  }

  /** Floor by floor, and on each as far out of the way as can be first. */
  *places(exposure?: Exposure): Generator<Standing> {
    for (const [floor, yard] of this.territory.yards) {
      if (yard !== this.floor) continue
      const points = this.points.get(floor) ?? this.pointsOn(floor)
      this.points.set(floor, points)
      for (const [point, depth] of points) {
        if (!this.standing.has(point)) this.standing.set(point, this.standAt(floor, point, depth))
        const standing = this.standing.get(point)
        if (standing && (exposure ?? standing.exposure) === standing.exposure) yield standing
      }
    }
  }

  private standAt(floor: Place, point: Vec3, depth: number): Standing | undefined {
    const { sandbox, crate } = this
    sandbox.clear(this.territory.carried.get(floor)?.layout.arrangement)
    const dropped = sandbox.drop(crate, add(point, vec3(0, LOWERED, 0)), crate.arrival.yaw)
    if (!dropped || dropped.plates.length > 0 || dropped.rides !== '' || dropped.bearers.length > 0)
      return undefined
    sandbox.remove(crate)
    return { placing: sandbox.judged(dropped), floor, depth, exposure: this.exposureOf(dropped) }
  }

  private pointsOn(floor: Place): Map<Vec3, number> {
    const { territory } = this
    const { survey, ground, spawn } = this.results
    const { reach, spacing } = survey.gauge
    const region = territory.carried.get(floor)
    const own = ground.placesOn(floor)
    const places =
      own.length > 4 * territory.crates.length ? own : survey.placesAround(survey.feetAt(floor), reach)
    const points = places
      .filter(
        (place) => survey.spotAt(place) === SPOT.lattice && !survey.carrierAt(place) && region?.has(place),
      )
      .filter((place) => own === places || territory.floorAt(survey.feetAt(place)) === floor)
      .map((place) => survey.feetAt(place))
    const middle = scale(points.reduce(add, vec3()), 1 / points.length)
    // Near a brink it could be fetched from a perch, which belongs to no yard.
    const brinks = own
      .filter((place) => survey.spotAt(place) === SPOT.brink)
      .map((place) => survey.feetAt(place))
    const depthOf = (point: Vec3): number =>
      Math.round(
        brinks.reduce((least, brink) => Math.min(least, distance(point, brink)), reach + spacing) / spacing,
      )
    return new Map(
      points
        .filter((point) => distance(point, fromTriple(spawn.position)) >= reach / 2)
        .map((point) => [point, depthOf(point)] as const)
        .sort(([a, ofA], [b, ofB]) => ofB - ofA || distance(b, middle) - distance(a, middle)),
    )
  }
}

interface Standing {
  placing: Placing
  floor: Place
  /** Lattice squares from the nearest brink, up to the player's reach. */
  depth: number
  exposure: Exposure
}
