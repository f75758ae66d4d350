import { distance, toTriple, vec3 } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { baseOf, crateMotion } from '../../play/crates/crate.ts'
import type { Scripts } from '../../play/puzzle.ts'
import { Simulation, type Snapshot } from '../../play/simulation.ts'
import { Stage } from '../../play/stage.ts'
import { loadState } from '../../play/stored-state.ts'
import type { CheckOptions } from '../check-baked.ts'
import type { Results } from '../findings/results.ts'
import { playSolutions } from '../findings/solutions.ts'
import { Investigation, type InvestigationOptions } from '../investigate.ts'
import { createCheckMemory } from '../memory.ts'
import { hasJourney } from '../puzzle/story.ts'
import { warning, type Finding } from '../report.ts'
import { playThrough } from '../roaming/recordings.ts'
import { replayOf, type Cell } from '../roaming/roam.ts'
import { doubtsAbout, scriptReads } from './doubts.ts'
import { likenessOf } from './likeness.ts'
import { Planner } from './planner.ts'
import { Sandbox } from './sandbox.ts'
import { withSpots } from './spots.ts'
import { isOnSpots, spotUnder } from './states.ts'
import { Territory } from './territory.ts'

const MOST_ROUNDS = 12
/** Rounds that take spots from real play, and how many from one win. */
const MOST_LESSONS = 2
const MOST_FROM_A_WIN = 6

/** Searches a level that has crates, again and again, until a search shows no further spot at which one matters. */
export async function investigateCrates(
  baked: BakedLevel,
  scripts: Scripts | undefined,
  options: InvestigationOptions & Pick<CheckOptions, 'accepted'>,
): Promise<Results> {
  const sandbox = new Sandbox(baked)
  const memory = createCheckMemory()
  let likeness = likenessOf(sandbox, scripts, false)
  let planner = new Planner(sandbox, likeness)
  let [spent, lessons] = [0, 0]
  for (let round = 1; ; round++) {
    const game = new Simulation(new Stage(withSpots(baked, planner.plans, likeness)), scripts)
    const { rests } = playSolutions(game, options.solutions ?? [])
    memory.surprises = []
    // Other threads have the level without its spots.
    const investigation = new Investigation(game, scripts, {
      ...options,
      memory,
      rests,
      spent,
      expandAll: undefined,
    })

    let results = await investigation.run('roughly')
    if (results.limit) return results
    if (new Set(likeness.kinds.values()).size < likeness.kinds.size && scriptReads(results, 'carried')) {
      planner = new Planner(sandbox, (likeness = likenessOf(sandbox, scripts, true)))
      continue
    }
    // Beyond a leak there is no end of places for a crate, and the level fails anyway.
    const leaks =
      round > 1 &&
      !options.accepted?.some(({ kind }) => kind === 'leak') &&
      results.waysWhere(({ story }) => hasJourney(story, 'fell')).length > 0
    const isLast = leaks || round >= MOST_ROUNDS
    let hasLearnt = !isLast && planner.learnFrom(results)
    if (!hasLearnt) {
      results = await investigation.run()
      if (results.limit) return results
      const territory = new Territory(results)
      const stray = strayIn(results, territory)
      const win = winOffSpots(
        results,
        rests.flatMap(({ snapshot }) => snapshot ?? []),
      )
      hasLearnt = planner.learnFrom(results)
      if (!hasLearnt && !leaks && lessons++ < MOST_LESSONS)
        hasLearnt = learnFromPlay(results, planner, sandbox, stray ? [stray.snapshot] : win)
      if (!hasLearnt || isLast) {
        const doubts = doubtsAbout(results, territory, planner.restless)
        const { position } = results.spawn
        if (hasLearnt || win.length > 0)
          doubts.push(warning({ kind: 'undecided', message: leaks ? LEAKING : UNFINISHED, position }))
        else if (stray) doubts.push(describeStray(stray))
        return { ...results, doubts }
      }
    }
    spent = results.budget.spent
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
  return [...recorded, ...random.flatMap(({ snapshot }) => snapshot ?? []).reverse()].filter(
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

function describeStray({ snapshot, trail }: Cell): Finding {
  return warning({
    kind: 'undecided',
    message:
      'Random play got here with the help of a crate, and the search could not, so what lies beyond is unchecked. Put it out of range, or build a way here.',
    position: toTriple(vec3(...snapshot.body.slice(0, 3))),
    replay: replayOf(trail),
  })
}
