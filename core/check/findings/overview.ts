import { traitsOf } from '../../play/roles/roles.ts'
import { Origins, staysIn } from '../evidence/origins.ts'
import { Paths } from '../evidence/paths.ts'
import { Replays, type Evidence } from '../evidence/replays.ts'
import { isFinalWin, Prospects } from '../puzzle/prospects.ts'
import { momentAfter, type SearchGraph } from '../puzzle/search.ts'
import type { Way } from '../puzzle/situations.ts'
import { resultsOf, type Results, type Searched } from './results.ts'

/** The means to play any way of a search, by the shortest path that keeps to some rule. */
export interface Tour {
  paths: Paths
  origins: Origins
  /** By level. */
  replays: Replays[]
}

/** Ways to win that are tried for a replay. */
const MOST_WINS = 8

/** The searches of all that is played as one: a level alone, or each level of a game. */
export class Overview {
  readonly levels: Results[]
  readonly graphs: SearchGraph[]
  readonly hasGoal: boolean
  readonly prospects: Prospects
  readonly tour: Tour
  walkthrough: Evidence | undefined
  private readonly searched: Searched[]

  constructor(searched: Searched[], graphs: SearchGraph[] = searched.map(({ own }) => own)) {
    const last = searched.length - 1
    this.searched = searched
    this.graphs = graphs
    this.hasGoal = searched[last].winning === 'yes' || (last > 0 && graphs[last].root.ways.length === 0)
    this.prospects = new Prospects(graphs, this.hasGoal)
    this.tour = this.tourBy()
    this.levels = searched.map((one, level) => resultsOf(one, this, level))
  }

  /** Whether the search saw everything, so that it can say what there is no way to. */
  get isSure(): boolean {
    return this.levels.every(({ limit, doubts }) => !limit && !doubts?.length)
  }

  tourBy(mayTake?: (way: Way) => boolean): Tour {
    const paths = new Paths(this.graphs, mayTake)
    const replays: Replays[] = []
    const origins = new Origins(paths, replays)
    for (const [level, searched] of this.searched.entries())
      replays.push(new Replays({ ...searched, search: this.graphs[level] }, paths, origins))
    return { paths, origins, replays }
  }

  /** Those that the tour can get to: first those that leave out nothing that is required, and then the shortest. */
  winsBy({ paths }: Tour): Way[] {
    const graph = this.graphs[this.graphs.length - 1]
    const required = [...graph.parts.model.facts.met.values()]
    const skipsOf = (way: Way): number =>
      required.filter((fact) => !momentAfter(graph, way).values[fact]).length
    const wins = [graph.root, ...graph.situations].flatMap(({ ways }) => ways.filter(isFinalWin))
    return paths
      .shortestFirst(wins.filter((way) => paths.costOf(way) < Infinity))
      .sort((a, b) => skipsOf(a) - skipsOf(b))
  }

  showWin(tour: Tour): Evidence | undefined {
    const wins = this.winsBy(tour)
    const recorded = wins.filter(({ doing }) => doing.recorded)
    for (const way of new Set([...wins.slice(0, MOST_WINS), ...recorded])) {
      const evidence = tour.replays[tour.replays.length - 1].showExit(way)
      if (evidence) return { ...evidence, steps: evidence.steps.filter((step) => !this.isShelter(step)) }
    }
    return undefined
  }

  /** It also tells each level its own part. */
  findWalkthrough(): void {
    const whole = (this.walkthrough ??= this.showWin(this.tour))
    if (!whole) return
    this.levels.forEach((results, level) => {
      const stays = staysIn(whole).filter(({ origin }) => (origin?.entry.level ?? 0) === level)
      results.walkthrough = {
        first: stays.at(0),
        steps: whole.steps.filter((step) => step.level === results.path),
        values: stays.at(-1)?.values ?? results.search.parts.model.facts.initial,
        margins: stays.flatMap(({ margins }) => margins),
      }
    })
  }

  /** Standing in a safe volume changes the state, but is no part of a solution. */
  private isShelter({ object = '', level }: Evidence['steps'][number]): boolean {
    const thing = this.levels.find(({ path }) => path === level)?.game.puzzle.find(object)
    return traitsOf(thing?.role).shelters === true
  }
}
