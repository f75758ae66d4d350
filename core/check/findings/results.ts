import { toTriple, type Triple } from '../../geometry/vec3.ts'
import type { Logic, Stance } from '../../play/baked.ts'
import type { Replay } from '../../play/replay.ts'
import type { Budget } from '../budget.ts'
import { fromStart, type Origin } from '../evidence/origins.ts'
import type { Paths } from '../evidence/paths.ts'
import type { Evidence, Playable, Replays } from '../evidence/replays.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import type { Survey } from '../ground/survey.ts'
import type { Search, SearchGraph } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import type { Races } from '../races/races.ts'
import type { Finding } from '../report.ts'
import type { Roamed } from '../roaming/roam.ts'
import type { Overview } from './overview.ts'

/** One level, searched by itself. */
export interface Searched extends Omit<Playable, 'search'> {
  own: Search
  races: Races | undefined
  /** Whether the level has a goal, or anything else that wins. */
  winning: 'yes' | 'no' | 'perhaps'
  /** What stopped the search, if it did not finish. `game` is too many states of all the levels together. */
  limit: 'budget' | 'area' | 'states' | 'game' | undefined
  budget: Budget
}

/** A level's finished search, and the means to question it. */
export interface Results extends Searched {
  overview: Overview
  /** In a game, its place and path there. Alone, it is at 0. */
  level: number
  path: string | undefined
  /** Its part of the search of the whole. */
  search: SearchGraph
  logic: Logic
  spawn: Stance
  survey: Survey
  paths: Paths
  replays: Replays
  hasGoal: boolean
  /** Of the budget, before any finding was looked for. */
  steps: number
  /** Even if every race that may be won is. */
  doomed: Set<Situation>
  /** The islands that are in any situation's region. */
  islands: Set<Place>
  /** Its part of the walkthrough, with the first stay in it if there is one. */
  walkthrough?: Pick<Evidence, 'steps' | 'values' | 'margins'> & { first: Evidence | undefined }
  /** In a game, how random play and recordings come into it. */
  home?: Origin
  roamed?: Roamed
  untriedPlaytests?: number
  /** What could happen to a crate that the search did not follow. With any, it cannot say that there is no way on. */
  doubts?: Finding[]
  /** Those nearest to the start first. */
  waysWhere(test: (way: Way) => boolean): Way[]
}

export interface Found {
  results: Results
  finding: Finding
}

/** Rows of one kind, past which nobody reads on. */
export const MOST_ROWS = 12

export function resultsOf(searched: Searched, overview: Overview, level: number): Results {
  const { ground, game } = searched
  const { graphs, tour, hasGoal, prospects } = overview
  const search = graphs[level]
  const { root, situations } = search
  return {
    ...searched,
    overview,
    level,
    path: root.ways.at(0)?.doing.entry?.path,
    search,
    logic: game.logic,
    spawn: search.parts.outcomes.trips.stanceAt(NONE),
    survey: ground.survey,
    paths: tour.paths,
    replays: tour.replays[level],
    hasGoal,
    steps: searched.budget.spent,
    doomed: prospects.doomedIn(search),
    islands: new Set(ground.islandsIn(new Set(situations.map(({ region }) => region)))),
    waysWhere: (test) =>
      tour.paths.shortestFirst([root, ...situations].flatMap(({ ways }) => ways.filter(test))),
  }
}

/** In a game, as the walkthrough first comes into the level, or else as the shortest path does. */
export function homeOf({ walkthrough, search, paths, overview }: Results): Origin | undefined {
  const [entrance] = paths.shortestFirst(search.root.ways) as (Way | undefined)[]
  const entry = entrance?.doing.entry
  return walkthrough?.first?.origin ?? (entry && overview.tour.origins.of(entrance, entry))
}

/** For inputs that were played from its `home`, unless from another origin. */
export function replayFromStart({ home }: Results, own: Replay, origin = home): Replay {
  return fromStart(origin, own)
}

export function positionOf({ survey }: Results, place: Place): Triple {
  return toTriple(survey.feetAt(place))
}

/** Where the player last stands before a way is taken. */
export function whereOf(results: Results, { start, from }: Way): Triple {
  const place = start.edge === undefined ? (start.from ?? start.place) : results.survey.startOf(start.edge)
  const known = place >= 0 ? place : from.region.main
  return known >= 0 ? positionOf(results, known) : results.spawn.position
}

/** A way that ends with this edge, for a replay of getting somewhere within a situation. */
export function wayAlong({ survey }: Results, from: Situation, edge: Edge): Way {
  const place = survey.endOf(edge)
  const story = { journeys: [], entered: [], errors: [] }
  return {
    from,
    to: undefined,
    doing: { exit: { edges: [[edge]] } },
    state: from.state,
    place,
    start: { place, edge },
    story,
    run: undefined,
    wins: false,
  }
}

/** What these places stand on or against, the commonest first. */
export function objectsAt({ survey, logic }: Results, places: Place[], most = 4): string[] {
  const counts = new Map<number, number>()
  for (const place of places)
    counts.set(survey.objectAt(place), (counts.get(survey.objectAt(place)) ?? 0) + 1)
  return [...counts]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .flatMap(([object]) => logic.objectIds[object] ?? [])
    .slice(0, most)
}

/** Such as `"a", "b" and "c"`. */
export function listed(ids: string[]): string {
  const quoted = ids.map((id) => `"${id}"`)
  return quoted.length > 1 ? `${quoted.slice(0, -1).join(', ')} and ${quoted.at(-1)}` : quoted.join('')
}

/** To a figure that is worth reading. */
export function about(value: number): string {
  return value < 9.95 ? value.toFixed(1) : value.toFixed(0)
}
