import { tidy } from '../../level/edits/objects.ts'
import { tilesOf, type PaintedCell } from '../../level/shapes/painted.ts'
import { NONE, type Place } from '../ground/ground.ts'
import { isJump, MOVE, SPOT } from '../ground/move.ts'
import { clustersOf, Places } from '../places.ts'
import { Prospects } from '../puzzle/prospects.ts'
import { rounded, type SafeSuggestion } from '../report.ts'
import { soundIslands } from './coverage.ts'
import { fallsIntoHazards } from './long-falls.ts'
import { positionOf, type Results } from './results.ts'

/** The band that is painted runs between these distances from a fall, in the player's radii. */
const NEAREST = 3.3
const FURTHEST = 8.5
const FEWEST_SQUARES = 3

/** A band of ground on each bank of each hazard, unless it has a safe volume already. */
export function suggestSafePoints(results: Results): SafeSuggestion[] {
  const { survey, logic, search, hasGoal, overview } = results
  const { radius, spacing } = survey.gauge
  const brinks = brinksIn(results)
  if (brinks.size === 0) return []
  // A safe point where a hazard is the only way out would make a trap.
  const own = new Set(search.situations)
  const doomed = new Prospects(
    overview.graphs,
    hasGoal,
    ({ from, story }) => !own.has(from) || story.journeys.every(({ cause }) => cause === 'teleport'),
  ).doomedIn(search)
  const sound = soundIslands(results, doomed)
  const tooNear = new Places<true>(NEAREST * radius)
  for (const place of brinks.keys()) tooNear.add(survey.feetAt(place), true)

  const isSafe = (place: Place): boolean =>
    survey.zonesAt(place).some((zone) => logic.zones[zone].patch !== undefined)
  const isSound = (place: Place): boolean =>
    survey.spotAt(place) === SPOT.lattice &&
    survey.zonesAt(place).every((zone) => !search.parts.states.liveZones[zone]) &&
    sound.has(results.ground.islandAt(place)) &&
    !survey.carrierAt(place) &&
    tooNear.near(survey.feetAt(place)).length === 0

  const ground = walkFrom(results, [...brinks.keys()], (FURTHEST * radius) / spacing)
  const banks = clustersOf(
    [...ground.keys()].filter((place) => isSafe(place) || isSound(place)),
    (place) => survey.feetAt(place),
    spacing * 1.5,
  )
  return banks
    .filter((bank) => bank.length >= FEWEST_SQUARES && !bank.some(isSafe))
    .map((bank) => ({
      hazard: brinks.get(ground.get(bank[0]) ?? NONE) ?? '',
      position: rounded(positionOf(results, bank[0])),
      cell: tidy(spacing / 2),
      tiles: tilesOf(bank.flatMap((place) => quartersOf(positionOf(results, place), spacing))),
    }))
}

/** By place, the hazard that a step from it leads into. */
function brinksIn(results: Results): Map<Place, string> {
  const brinks = new Map<Place, string>()
  for (const { edges, hazard } of fallsIntoHazards(results))
    for (const edge of edges)
      if (!isJump(results.survey.moveOf(edge).kind)) brinks.set(results.survey.startOf(edge), hazard.id)
  return brinks
}

/** For each place within this many walking moves of a start, that start. */
function walkFrom({ survey }: Results, starts: Place[], moves: number): Map<Place, Place> {
  const reached = new Map(starts.map((place) => [place, place]))
  let wave = starts
  for (let move = 0; move < moves; move++) {
    const next: Place[] = []
    for (const place of wave) {
      for (const edge of survey.edgesFrom(place)) {
        const to = survey.endOf(edge)
        if (to < 0 || reached.has(to) || survey.moveOf(edge).kind !== MOVE.walk) continue
        reached.set(to, reached.get(place) ?? place)
        next.push(to)
      }
    }
    wave = next
  }
  return reached
}

function quartersOf([x, y, z]: number[], spacing: number): PaintedCell[] {
  const [column, row] = [x, z].map((value) => 2 * Math.round(value / spacing))
  return [0, 1, 2, 3].map((n) => ({ x: column - (n & 1), z: row - (n >> 1), y: tidy(y - 0.005, 2) }))
}
