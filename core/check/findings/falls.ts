import { fromTriple, type Vec3 } from '../../geometry/vec3.ts'
import { NONE, type Edge } from '../ground/ground.ts'
import { isClimb, isJump, MOVE } from '../ground/move.ts'
import type { Way } from '../puzzle/situations.ts'
import { hasJourney } from '../puzzle/story.ts'
import type { Results } from './results.ts'

/** One way out of the world. */
export interface Fall {
  way: Way
  edge: Edge
  /** Whether the edge is one of the way's own moves, and not something that follows from it. */
  isDirect: boolean
  /** Where the player last stood. */
  at: Vec3
  /** Whether it takes a jump, a climb or a run to get clear of the ground below. */
  leaps: boolean
}

export function fallsIn(results: Results): Fall[] {
  const { survey, spawn } = results
  const falls: Fall[] = []
  const seen = new Set<readonly Edge[] | Edge>()
  for (const way of results.waysWhere(({ story }) => hasJourney(story, 'fell'))) {
    const { journeys } = way.story
    const at = journeys.findIndex(({ cause }) => cause === 'fell')
    const { edge } = journeys[at]
    const lists = way.run || way.doing.exit?.edges[0][0] !== edge ? undefined : way.doing.exit.edges
    for (const list of lists ?? [[edge]]) {
      if (lists && seen.size === seen.add(list).size) continue
      for (const one of list) {
        if (seen.size === seen.add(one).size) continue
        const [from, { kind, amount }] = [survey.startOf(one), survey.moveOf(one)]
        const place =
          from === NONE ? fromTriple((journeys[at - 1]?.to ?? spawn).position) : survey.feetAt(from)
        falls.push({
          way,
          edge: one,
          isDirect: lists !== undefined,
          at: place,
          leaps: isJump(kind) || isClimb(kind) || (kind === MOVE.drop && amount > 0),
        })
      }
    }
  }
  return falls
}
