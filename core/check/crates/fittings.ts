import { boundsMeet, boundsRoundPoints, centreOf, sizeOf } from '../../geometry/bounds.ts'
import { add, addScaled, distance, fromTriple, lerp, vec3, type Vec3 } from '../../geometry/vec3.ts'
import type { Thing } from '../../play/baked.ts'
import type { Crate } from '../../play/crates/crate.ts'
import { grown } from '../../play/crates/queries.ts'
import { directionOf } from '../../play/input.ts'
import { inPosture } from '../../play/posture.ts'
import { behaviourOf, traitsOf } from '../../play/roles/roles.ts'
import type { Results } from '../findings/results.ts'
import { OPEN, SHUT } from '../puzzle/facts.ts'
import type { Place } from '../ground/ground.ts'
import { lengthOf } from '../ground/heading.ts'
import { SPOT } from '../ground/move.ts'
import { LOWERED } from './acts.ts'
import type { Sandbox } from './sandbox.ts'
import type { Placing } from './spots.ts'
import type { Territory } from './territory.ts'

// Where a crate can stand on or in the way of a plate, a door or a lift.

/** Places that are tried on or under one lift. */
const MOST_TRIED = 40
/** Of a plate's or a door's width, from its middle. */
const SHARES = [0, 0.25, -0.25, 0.5, -0.5]

/** One for each plate, and one more for each two that a crate can hold at once. */
export function onPlates(sandbox: Sandbox, crate: Crate): [Thing, Placing][] {
  const plates = sandbox.logic.things.filter(
    (thing) => thing.role && behaviourOf(thing).feelsCrates?.(thing.role),
  )
  const topOf = ({ bounds }: Thing): Vec3 => ({
    ...fromTriple(centreOf(bounds)),
    y: bounds.max[1] + 2 * LOWERED,
  })
  const first = (held: Thing[], points: Vec3[]): [Thing, Placing][] => {
    for (const over of points) {
      sandbox.clear()
      sandbox.alter(({ things }) => held.forEach(({ number }) => (things[number].absent = false)))
      const placing = sandbox.drop(crate, over, held[0].arrival.yaw)
      if (placing && held.every(({ number }) => placing.plates.includes(number))) return [[held[0], placing]]
    }
    return []
  }
  return plates.flatMap((plate, at) => {
    const [width, , depth] = sizeOf(plate.bounds)
    const points = SHARES.flatMap((x) => SHARES.map((z) => add(topOf(plate), vec3(x * width, 0, z * depth))))
    const near = plates
      .slice(at + 1)
      .filter((other) => distance(topOf(other), topOf(plate)) < width + depth + crate.box.size[0])
    return [
      ...first([plate], points),
      ...near.flatMap((other) => first([plate, other], [lerp(topOf(plate), topOf(other), 0.5)])),
    ]
  })
}

/** Whether anything but the player's own hand on it ever shuts the door. */
export function shutsItself({ search }: Results, door: Thing): boolean {
  const { knowledge, facts } = search.parts.model
  const stop = facts.stops[door.track ?? -1]
  return [...knowledge.footprints.of].some(
    ([{ thing }, { cases, changes }]) =>
      thing !== door &&
      changes.has(stop) &&
      cases.some(({ writes, written }) => written[writes.indexOf(stop)] === SHUT),
  )
}

/** Where a crate stops the door soonest and leaves room to get by. Nothing if it nowhere does. */
export function inDoorway(sandbox: Sandbox, crate: Crate, door: Thing): Placing | undefined {
  const { logic, stage } = sandbox
  const { track = 0, bounds, arrival } = door
  const { radius, height } = inPosture(logic.player, true)
  const [width, , depth] = sizeOf(bounds)
  const foot = { ...fromTriple(centreOf(bounds)), y: bounds.min[1] + logic.player.stepHeight + LOWERED }
  const span = Math.max(0, lengthOf(width, depth) - crate.box.size[0]) * 0.9
  const ways = [0, 90].map((degrees) => directionOf(arrival.yaw + degrees))
  const pose = (place: number): void => sandbox.alter(({ movers }) => (movers[track].place = place))
  const fitsAt = (feet: Vec3): boolean =>
    stage.world.overlapCapsule(
      add(feet, vec3(0, radius + LOWERED, 0)),
      add(feet, vec3(0, height - radius, 0)),
      radius,
    ).length === 0
  let best: { placing: Placing; place: number } | undefined
  for (const way of ways) {
    for (const share of SHARES) {
      sandbox.clear()
      pose(logic.tracks[track].stops[OPEN])
      const placing = sandbox.drop(crate, addScaled(foot, way, share * span), arrival.yaw)
      const places = (placing ? sandbox.wedgesOf(placing) : []).flatMap((wedge) =>
        wedge.track === track && wedge.heading < 0 ? wedge.place : [],
      )
      const place = Math.max(...places)
      if (!placing || place <= (best?.place ?? 0)) continue
      pose(place)
      const base = sandbox.baseOf(crate)
      const beside = ways.flatMap((one) =>
        Array.from({ length: 41 }, (_, n) =>
          addScaled({ ...foot, y: base.y }, one, ((n - 20) / 40) * lengthOf(width, depth)),
        ),
      )
      const wasShut = beside.filter((feet) => boundsMeet(bounds, grown(boundsRoundPoints([feet]), LOWERED)))
      if (wasShut.some((feet) => fitsAt(feet) || fitsAt(add(feet, vec3(0, crate.box.size[1], 0)))))
        best = { placing, place }
    }
  }
  return best?.placing
}

/** At the rim of the lift, which leaves the player room to ride too, in its middle, and on each floor where a crate would stop it. */
export function byLift(
  { survey, ground }: Results,
  territory: Territory,
  sandbox: Sandbox,
  crate: Crate,
  lift: Thing,
): { key: string; placing: Placing }[] {
  const found = new Map<string, Placing>()
  const tries = new Map<string, number>()
  const middle = fromTriple(centreOf(lift.bounds))
  const gapTo = (place: Place): number =>
    lengthOf(survey.feetAt(place).x - middle.x, survey.feetAt(place).z - middle.z)
  for (const place of ground.placesNear(lift, 0).sort((a, b) => gapTo(b) - gapTo(a))) {
    const region = territory.carried.get(ground.islandAt(place))
    const feet = survey.feetAt(place)
    const rides = survey.carrierAt(place) === lift
    const key = rides ? 'on' : `at ${Math.round(feet.y / survey.gauge.height)}`
    if (
      !region ||
      survey.spotAt(place) !== SPOT.lattice ||
      found.has(key) ||
      (tries.get(key) ?? 0) >= MOST_TRIED
    )
      continue
    tries.set(key, (tries.get(key) ?? 0) + 1)
    sandbox.clear(region.layout.arrangement)
    const placing = sandbox.drop(crate, add(feet, vec3(0, LOWERED, 0)), lift.arrival.yaw)
    const isFit = rides
      ? placing?.rides === lift.id
      : placing?.rides === '' && sandbox.wedgesOf(placing).some(({ track }) => track === lift.track)
    if (placing && isFit) found.set(key, placing)
  }
  // At the rim it may still be in reach when the lift has gone.
  sandbox.clear()
  const over = { ...middle, y: lift.bounds.max[1] + LOWERED }
  const central = found.has('on') ? sandbox.drop(crate, over, lift.arrival.yaw) : undefined
  if (central?.rides === lift.id) found.set('middle', central)
  return [...found].map(([key, placing]) => ({ key, placing }))
}

export function isLift({ role }: Thing): boolean {
  return traitsOf(role).carries === true
}
