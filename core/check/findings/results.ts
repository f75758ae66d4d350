import { toTriple, type Triple } from '../../geometry/vec3.ts'
import type { Logic, Stance } from '../../play/baked.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import type { Simulation } from '../../play/simulation.ts'
import type { Budget } from '../budget.ts'
import { Replays, type Evidence } from '../evidence/replays.ts'
import type { ExploredGround } from '../ground/explored-ground.ts'
import { NONE, type Edge, type Place } from '../ground/ground.ts'
import type { Survey } from '../ground/survey.ts'
import { Prospects } from '../puzzle/prospects.ts'
import type { Search } from '../puzzle/search.ts'
import type { Situation, Way } from '../puzzle/situations.ts'
import type { Races } from '../races/races.ts'
import type { Finding } from '../report.ts'
import type { Roamed } from '../roaming/roam.ts'

interface Searched {
  search: Search
  ground: ExploredGround
  races: Races | undefined
  game: Simulation
  /** Whether the level has a goal, or anything else that wins. */
  winning: 'yes' | 'no' | 'perhaps'
  /** What stopped the search, if it did not finish. */
  limit: 'budget' | 'area' | 'states' | undefined
  budget: Budget
  replayBudget: Budget
}

/** A finished search, and the means to question it. */
export interface Results extends Searched {
  logic: Logic
  spawn: Stance
  survey: Survey
  replays: Replays
  hasGoal: boolean
  /** Even if every race that may be won is. */
  doomed: Set<Situation>
  /** The islands that are in any situation's region. */
  islands: Set<Place>
  walkthrough?: Evidence
  roamed?: Roamed
  untriedPlaytests?: number
  /** What could happen to a crate that the search did not follow. With any, it cannot say that there is no way on. */
  doubts?: Finding[]
  /** Those nearest to the start first. */
  waysWhere(test: (way: Way) => boolean): Way[]
  findWalkthrough(): void
}

/** Rows of one kind, past which nobody reads on. */
export const MOST_ROWS = 12
/** Ways to win that are tried for a walkthrough. */
const MOST_WINS = 8

export function resultsOf(searched: Searched): Results {
  const { search, ground, game, winning, replayBudget } = searched
  const { root, situations } = search
  const replays = new Replays(search, ground, game, replayBudget)
  const hasGoal = winning === 'yes'
  return {
    ...searched,
    logic: game.logic,
    spawn: search.parts.outcomes.trips.stanceAt(NONE),
    survey: ground.survey,
    replays,
    hasGoal,
    doomed: new Prospects(search, hasGoal).doomed,
    islands: new Set(ground.islandsIn(new Set(situations.map(({ region }) => region)))),
    waysWhere: (test) =>
      replays.plans.shortestFirst([root, ...situations].flatMap(({ ways }) => ways.filter(test))),
    findWalkthrough() {
      const wins = this.waysWhere((way) => way.wins)
      const recorded = wins.filter(({ doing }) => doing.recorded)
      for (const way of new Set([...wins.slice(0, MOST_WINS), ...recorded]))
        this.walkthrough ??= replays.show(way, {
          isEvent: true,
          measures: true,
          shown: ({ outcome }) => outcome === 'won',
        })
      // Standing in a safe volume changes the state, but is no part of a solution.
      const shelters = game.logic.things.flatMap(({ id, role }) => (traitsOf(role).shelters ? id : []))
      if (this.walkthrough)
        this.walkthrough.steps = this.walkthrough.steps.filter(
          ({ object }) => !shelters.includes(object ?? ''),
        )
    },
  }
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
