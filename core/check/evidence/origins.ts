import { carriedOut, NOTHING_CARRIED, stateOnEntering, type Carried } from '../../play/campaign/travel.ts'
import type { PuzzleState } from '../../play/puzzle-state.ts'
import { cutAt, lengthOf, type Replay } from '../../play/replay.ts'
import type { Entrance } from '../level-game.ts'
import type { Entry, Way } from '../puzzle/situations.ts'
import type { Step } from '../report.ts'
import type { Paths } from './paths.ts'
import type { Evidence, Replays } from './replays.ts'

/** How a real game stands as the player comes into one of its levels. */
export interface Origin extends Entrance {
  entry: Entry
  /** The play that led here. The game's start has none. */
  before?: Evidence
  brought: Carried
  /** By level, as each was left. */
  left: (PuzzleState | undefined)[]
}

/** Ways out that may fail to be played, each to be planned round. */
const MOST_FAILURES = 24

/** Plays the levels that come before a finding's own, so that its replay can run from the start of the game. */
export class Origins {
  private readonly paths: Paths
  private readonly replays: readonly Replays[]
  private readonly exits = new Map<Way, Evidence | undefined>()
  private failures = 0

  /** `replays` has one for each level. */
  constructor(paths: Paths, replays: readonly Replays[]) {
    this.paths = paths
    this.replays = replays
  }

  /** By the shortest path to this way in. With none, the path has been changed, and another try may do better. */
  of(entrance: Way, entry: Entry): Origin | undefined {
    const { logic } = this.replays[entry.level].game
    const exit = this.paths.exitBefore(entrance)
    const before = exit && this.leave(exit)
    if (exit && !before && this.failures++ < MOST_FAILURES) this.paths.bar(exit)
    if (entrance.exits && !before) return undefined

    const left = before?.origin?.left.slice() ?? []
    let brought = before?.origin?.brought ?? NOTHING_CARRIED
    if (before?.origin) {
      const { level } = before.origin.entry
      brought = carriedOut(this.replays[level].game.logic, before.state, brought)
      left[level] = before.state
    }
    const was = left[entry.level]
    return {
      state: stateOnEntering(logic, was, brought, entry.at),
      isFirst: !was,
      entry,
      before,
      brought,
      left,
    }
  }

  /** Plays a way out of a level, as far as the next one. */
  leave(exit: Way): Evidence | undefined {
    if (!this.exits.has(exit)) this.exits.set(exit, this.replays[exit.departure?.from ?? 0].showExit(exit))
    return this.exits.get(exit)
  }
}

/** What was played in one level, with all that came before it. `won` is the tick at which the level ended, if it did. */
export function fromStart(origin: Origin | undefined, own: Replay, won = Infinity): Replay {
  if (!origin) return own
  const { inputs } = cutAt(own, won)
  return { ...own, inputs: [...(origin.before?.replay.inputs ?? []), ...inputs] }
}

export function stepsFromStart(origin: Origin | undefined, own: Step[]): Step[] {
  if (!origin) return own
  const { before, entry } = origin
  const ticks = before ? lengthOf(before.replay) : 0
  const later = own.map((step) => ({ ...step, tick: (step.tick ?? 0) + ticks, level: entry.path }))
  return [...(before?.steps ?? []), ...later]
}

/** Each stay in a level, in order. */
export function staysIn(last: Evidence): Evidence[] {
  const before = last.origin?.before
  return before ? [...staysIn(before), last] : [last]
}
