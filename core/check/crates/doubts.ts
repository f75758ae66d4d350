import { centreOf } from '../../geometry/bounds.ts'
import type { Thing } from '../../play/baked.ts'
import { cratesOf, isCrate, type Crate } from '../../play/crates/crate.ts'
import type { Results } from '../findings/results.ts'
import { SPOT } from '../ground/move.ts'
import type { Fact } from '../puzzle/facts.ts'
import type { Way } from '../puzzle/situations.ts'
import { ranScript } from '../puzzle/watched-puzzle.ts'
import { warning, type Finding } from '../report.ts'
import { isLift } from './fittings.ts'
import { LONGEST_TRACK } from './sandbox.ts'
import { spotsOf } from './spots.ts'
import type { Territory } from './territory.ts'

/** Whether a script looks at that field of any crate's state. */
export function scriptReads({ search, logic }: Results, field: 'carried' | 'x'): boolean {
  const { knowledge, facts } = search.parts.model
  const watched = cratesOf(logic).map(({ number }) => facts.fields[number][field])
  const spots = spotsOf(logic)
  // The game itself looks at crates when one is handled or lost.
  return [...knowledge.footprints.of].some(
    ([{ thing }, { cases }]) =>
      !(field === 'x' && thing && spots?.byThing.has(thing)) &&
      cases.some(
        (effect) =>
          ranScript(effect) &&
          effect.reads.some(
            (fact) => watched.includes(fact) && (field !== 'x' || !effect.writes.includes(fact)),
          ) &&
          (field !== 'x' || !effect.journey || effect.journey.cause === 'teleport'),
      ),
  )
}

/** What could happen to a crate here that spots do not follow. */
export function doubtsAbout(results: Results, territory: Territory, restless: Crate[]): Finding[] {
  const { logic, search, ground, survey } = results
  const { model, states } = search.parts
  const { facts, knowledge } = model
  const spots = spotsOf(logic)
  const doubts: Finding[] = []
  const doubt = ({ id, bounds }: Thing, message: string): number =>
    doubts.push(warning({ kind: 'undecided', message, position: centreOf(bounds), objects: [id] }))
  const varies = (fact: Fact): boolean => knowledge.footprints.varies(fact)

  for (const crate of cratesOf(logic)) {
    const load = logic.things.find(({ parent, role }) => parent === crate.number && role)
    if (restless.includes(crate))
      doubt(
        crate,
        `"${crate.id}" never comes to rest where it starts, so it could not be searched. Stand it on something.`,
      )
    else if (facts.poseFactsOf(crate).some((fact) => varies(fact) && !facts.places.includes(fact)))
      doubt(
        crate,
        `"${crate.id}" is shown or hidden in play, which the search does not follow. Keep it behind a door instead.`,
      )
    else if (results.game.puzzle.wiring.listenersAt('use', crate.id).some(({ item }) => item !== undefined))
      doubt(
        crate,
        `An item can be used on "${crate.id}", which the search does not follow. Use it on something that stays put.`,
      )
    else if (load)
      doubt(
        load,
        `"${load.id}" goes wherever "${crate.id}" is carried, which the search does not follow. Take it out of the crate.`,
      )
  }
  if (scriptReads(results, 'x'))
    doubt(
      cratesOf(logic)[0],
      'A script asks where a crate is, which the search does not follow. Use a plate to notice it.',
    )

  const ways = search.situations.flatMap((situation) => situation.ways)
  const changes = (fact: Fact, to?: boolean): Way[] =>
    states.countOf(fact) === 1
      ? []
      : ways.filter(({ from, state }) => {
          const after = states.valueIn(state, fact)
          return states.valueIn(from.state, fact) !== after && (to === undefined || after === to)
        })
  const starts =
    spots?.all.filter(({ purpose, crate }) => purpose === 'start' && territory.crates.includes(crate)) ?? []
  const losesStart = ({ to }: Way): boolean =>
    to !== undefined &&
    starts.some(
      ({ body }) => !ground.placesNear(body, logic.player.reach / 2).some((place) => to.region.has(place)),
    )
  for (const number of new Set(logic.solids.map(({ thing }) => thing))) {
    const thing = logic.things[number]
    if (isCrate(thing) || spots?.byThing.has(thing)) continue
    const floor = ground
      .placesNear(thing, 0)
      .filter(
        (place) => survey.spotAt(place) === SPOT.lattice && territory.carried.has(ground.islandAt(place)),
      )
    const pose = facts.poseFactsOf(thing)
    const presence = pose.filter((fact) => !facts.places.includes(fact))
    const tracks = logic.tracks.filter(
      (_, track) => pose.includes(facts.places[track]) && varies(facts.places[track]),
    )
    const slips = tracks.some(
      ({ thing: mover, path }) => !isLift(logic.things[mover]) || path.type !== 'slide',
    )
    const bears =
      floor.filter((place) => thing.objects.includes(survey.supportAt(place))).length > 1 ||
      spots?.all.some(({ bearers, plates }) => bearers.includes(number) || plates.includes(number))
    const isOnFloor = (place: number): boolean =>
      survey.feetAt(place).y < thing.bounds.max[1] - logic.player.stepHeight &&
      survey.feetAt(place).y > thing.bounds.min[1] - logic.player.height
    if (bears && (slips || presence.some((fact) => changes(fact, true).length > 0)))
      doubt(
        thing,
        `A crate on "${thing.id}" would fall when that goes from under it, which the search does not follow. Try it by hand.`,
      )
    else if (floor.some(isOnFloor) && presence.some((fact) => changes(fact, false).some(losesStart)))
      doubt(
        thing,
        `"${thing.id}" can appear inside a crate and send it back to a start that is out of reach, which the search does not follow. Try it by hand.`,
      )
    else if (floor.length > 0 && tracks.some(({ stops, lap }) => Math.max(lap, ...stops) >= LONGEST_TRACK))
      doubt(
        thing,
        `"${thing.id}" is too slow for the search to follow what a crate does to it. Make it faster.`,
      )
  }
  return doubts
}
