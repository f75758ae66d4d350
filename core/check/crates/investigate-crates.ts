import { distance, toTriple, vec3 } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { baseOf, crateMotion } from '../../play/crates/crate.ts'
import type { Scripts } from '../../play/puzzle.ts'
import type { Snapshot } from '../../play/simulation.ts'
import { Stage } from '../../play/stage.ts'
import { loadState } from '../../play/stored-state.ts'
import type { CheckOptions } from '../check-baked.ts'
import { replayFromStart, type Results, type Searched } from '../findings/results.ts'
import type { Inquiry } from '../inquiry.ts'
import { Investigation, type InvestigationOptions } from '../investigate.ts'
import { LevelGame } from '../level-game.ts'
import { createCheckMemory } from '../memory.ts'
import type { Knowledge } from '../puzzle/knowledge.ts'
import type { Entry } from '../puzzle/situations.ts'
import { hasJourney } from '../puzzle/story.ts'
import { warning, type Finding } from '../report.ts'
import { playThrough } from '../roaming/recordings.ts'
import { replayOf, type Cell } from '../roaming/roam.ts'
import { doubtsAbout, scriptReads } from './doubts.ts'
import { likenessOf } from './likeness.ts'
import { Planner } from './planner.ts'
import { Sandbox } from './sandbox.ts'
import { withSpots, type Likeness } from './spots.ts'
import { isOnSpots, spotUnder } from './states.ts'
import { Territory } from './territory.ts'

type CrateOptions = InvestigationOptions & Pick<CheckOptions, 'accepted'>

const MOST_ROUNDS = 12
/** Rounds that take spots from real play, and how many from one win. */
const MOST_LESSONS = 2
const MOST_FROM_A_WIN = 6

/** Searches a level that has crates, again and again, until a search shows no further spot at which one matters. */
export class CrateInvestigation implements Inquiry {
  private readonly baked: BakedLevel
  private readonly scripts: Scripts | undefined
  private readonly options: CrateOptions
  private readonly sandbox: Sandbox
  private readonly memory = createCheckMemory()
  private likeness: Likeness
  private planner: Planner
  /** Of the spots so far. */
  private current: Investigation
  /** Whether its first, rough search has been learnt from. */
  private isLearnt = false
  private isReduced = false
  private round = 1
  private lessons = 0
  /** Spots were found that there was no round left to search. */
  private isUnfinished = false

  constructor(baked: BakedLevel, scripts: Scripts | undefined, options: CrateOptions) {
    this.baked = baked
    this.scripts = scripts
    this.options = options
    this.sandbox = new Sandbox(baked)
    this.likeness = likenessOf(this.sandbox, scripts, false)
    this.planner = new Planner(this.sandbox, this.likeness)
    this.current = this.investigationAfter(0)
  }

  get game(): LevelGame {
    return this.current.game
  }

  get knowledge(): Knowledge {
    return this.current.knowledge
  }

  search(entries: (Entry | undefined)[]): Promise<Searched> {
    return this.current.search(entries)
  }

  reduce(): boolean {
    this.isReduced = true
    return this.current.reduce()
  }

  renew(): void {
    this.current.renew()
  }

  async refine(results: Results): Promise<boolean> {
    const { sandbox, scripts, likeness, isLearnt } = this
    if (results.search.situations.length === 0) return false
    this.isLearnt = true
    if (
      !isLearnt &&
      new Set(likeness.kinds.values()).size < likeness.kinds.size &&
      scriptReads(results, 'carried')
    ) {
      this.planner = new Planner(sandbox, (this.likeness = likenessOf(sandbox, scripts, true)))
      return this.nextRound(results)
    }
    if (!isLearnt && !this.isLast(results) && this.planner.learnFrom(results)) return this.nextRound(results)
    return this.current.refine(results)
  }

  async test(results: Results): Promise<boolean> {
    const { planner, sandbox, current } = this
    if (await current.test(results)) return true
    if (results.limit || results.search.situations.length === 0) return false
    const leaks = this.leaks(results)
    const territory = new Territory(results)
    const stray = strayIn(results, territory)
    const recorded = current.solved.map(({ snapshot }) => snapshot)
    const win = winOffSpots(results, recorded)
    let hasLearnt = planner.learnFrom(results) || this.isUnfinished
    if (!hasLearnt && !leaks && (stray || win.length > 0) && this.lessons++ < MOST_LESSONS)
      hasLearnt = learnFromPlay(results, planner, sandbox, stray ? [stray.snapshot] : win)
    if (hasLearnt && !this.isLast(results)) return this.nextRound(results)

    const { position } = results.spawn
    const unfinished = warning({ kind: 'undecided', message: leaks ? LEAKING : UNFINISHED, position })
    this.isUnfinished = hasLearnt
    results.doubts = doubtsAbout(results, territory, planner.restless)
    if (hasLearnt || win.length > 0) results.doubts.push(unfinished)
    else if (stray) results.doubts.push(describeStray(results, stray))
    return false
  }

  /** Beyond a leak there is no end of places for a crate, and the level fails anyway. */
  private leaks(results: Results): boolean {
    return (
      this.round > 1 &&
      !this.options.accepted?.some(({ kind }) => kind === 'leak') &&
      results.waysWhere(({ story }) => hasJourney(story, 'fell')).length > 0
    )
  }

  private isLast(results: Results): boolean {
    return this.round >= MOST_ROUNDS || this.leaks(results)
  }

  private nextRound({ budget }: Results): true {
    this.round++
    this.isLearnt = false
    this.isUnfinished = false
    this.current = this.investigationAfter(budget.spent)
    if (this.isReduced) this.current.reduce()
    return true
  }

  private investigationAfter(spent: number): Investigation {
    const { baked, scripts, memory } = this
    const game = new LevelGame(new Stage(withSpots(baked, this.planner.plans, this.likeness)), scripts)
    memory.surprises = []
    const onSteps = (steps: number): void => this.options.onSteps(steps)
    // Other threads have the level without its spots.
    return new Investigation(game, scripts, { ...this.options, memory, spent, onSteps, expandAll: undefined })
  }
}

const LEAKING =
  'Crates were not followed further once the player could fall out of the world. Mend that, and check again.'
const UNFINISHED =
  'Crates can be used in more ways here than the search could follow. Use fewer crates, or fewer ledges that they bring in range.'

/** The first moment of random play at which crates had got the player somewhere that the search did not. */
function strayIn({ roamed, logic, game, ground, islands }: Results, territory: Territory): Cell | undefined {
  const isStray = ({ snapshot }: Cell): boolean => {
    const feet = vec3(...snapshot.body.slice(0, 3))
    if (snapshot.tick === 0 || territory.isReached(feet)) return false
    // With the crates gone, a player who only stood on one comes down on known ground.
    const state = loadState(logic, snapshot.puzzle)
    if (isOnSpots(logic, state)) return false
    game.restore(snapshot)
    if (game.walker.onSolid) return false
    const things = state.things.map((own, number) =>
      logic.things[number].box ? { ...own, absent: true } : own,
    )
    const { to } = ground.tripOf(
      ground.settle(snapshot.body, snapshot.inside, ground.layoutOf({ ...state, things })),
    )
    return to >= 0 && !islands.has(ground.islandAt(to)) && !territory.isReached(ground.feetAt(to))
  }
  return roamed?.cells.toSorted((a, b) => a.snapshot.tick - b.snapshot.tick).find(isStray)
}

/** If only real play has won, the moments of it at which a crate was on no spot. */
function winOffSpots({ search, roamed, game, logic }: Results, recorded: Snapshot[]): Snapshot[] {
  if (
    [search.root, ...search.situations].some(({ ways }) =>
      ways.some(({ wins, doing }) => wins && !doing.recorded),
    )
  )
    return []
  const random = roamed?.win ? playThrough(game, replayOf(roamed.win.trail)).rests : []
  return [...recorded, ...random.map(({ snapshot }) => snapshot).reverse()].filter(
    ({ puzzle }) => !isOnSpots(logic, loadState(logic, puzzle)),
  )
}

/** Makes a spot of each place where real play had a crate near the player. */
function learnFromPlay({ logic }: Results, planner: Planner, sandbox: Sandbox, moments: Snapshot[]): boolean {
  const { length } = planner.plans
  for (const { puzzle, body } of moments) {
    const state = loadState(logic, puzzle)
    for (const placing of sandbox.placingsIn(state)) {
      const base = baseOf(placing.crate, crateMotion(logic, state, placing.crate))
      const isNear = distance(base, vec3(...body.slice(0, 3))) < 3 * logic.player.reach
      if (
        isNear &&
        !spotUnder(logic, state, placing.crate) &&
        planner.plans.length < length + MOST_FROM_A_WIN
      )
        planner.add(placing, 'step')
    }
  }
  return planner.plans.length > length
}

function describeStray(results: Results, { snapshot, trail, origin }: Cell): Finding {
  return warning({
    kind: 'undecided',
    message:
      'Random play got here with the help of a crate, and the search could not, so what lies beyond is unchecked. Put it out of range, or build a way here.',
    position: toTriple(vec3(...snapshot.body.slice(0, 3))),
    replay: replayFromStart(results, replayOf(trail), origin),
  })
}
