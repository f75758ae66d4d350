import type { Replay } from '../../play/replay.ts'
import type { Exit, Place, Region } from '../ground/ground.ts'
import type { Cause } from './causes.ts'
import type { Run, Start } from './outcomes.ts'
import type { State } from './states.ts'
import type { Story } from './story.ts'
import type { Wait } from './time.ts'

/** The puzzle at rest in a state, with the player somewhere in a region. */
export interface Situation {
  number: number
  state: State
  region: Region
  /** With a dialogue open, everywhere that the player might be held. */
  held?: Start[]
  /** What the partial-order reduction is leaving undone. */
  forgone: readonly string[]
  ways: Way[]
  /** Something here was not explored, so it gets the benefit of the doubt. */
  isOpen: boolean
  /** The races from here in which not everything was tried. */
  partlyRaced?: Set<string>
}

/** What the player does to go on: an act, a move out of the region, a wait, or what was recorded. */
export interface Doing {
  cause?: Cause
  exit?: Exit
  wait?: Wait
  /** Real inputs from the spawn. */
  recorded?: Replay
  /** The state that it is done in, if that is another of the situation's reversible cluster. */
  turnedTo?: State
  /** Of the partial-order reduction: an act done at once, one that had been left undone, or the choice to leave one. */
  order?: 'eager' | 'belated' | 'skip'
}

export interface Way {
  from: Situation
  /** Absent after a win, or if the player never comes to stand anywhere. */
  to: Situation | undefined
  doing: Doing
  /** As it ends, before any reversible cluster is put in order. */
  state: State
  place: Place
  start: Start
  story: Story
  run: Run | undefined
  wins: boolean
  /** Other runs that lead to the same, for when this one cannot be played. */
  others?: Way[]
}
