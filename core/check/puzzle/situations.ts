import type { Destination } from '../../level/game/destinations.ts'
import type { Stance } from '../../play/baked.ts'
import type { Carried } from '../../play/campaign/travel.ts'
import type { Replay } from '../../play/replay.ts'
import type { Exit, Place, Region } from '../ground/ground.ts'
import type { Cause } from './causes.ts'
import type { Moment } from './model.ts'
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

/** One way of coming into a level of a game. */
export interface Entry {
  key: string
  /** The level's place in the game's list, and its path there. */
  level: number
  path: string
  /** As the level was left, with what is carried. */
  moment: Moment
  /** The object that the player arrives at, if not the spawn, and where that is. */
  at?: string
  stance: Stance
  isFirst: boolean
  /** One of the things that a player who comes in so may have with them. */
  carried: Carried
}

/** One way of going out of a level of a game. */
export interface Departure {
  from: number
  /** The id of the goal, if it is one that names where it leads. */
  exit?: string
  to: Destination
  /** Only what makes a difference from here on. */
  carried: Carried
}

/** What the player does to go on: an act, a move out of the region, a wait, or what was recorded. */
export interface Doing {
  cause?: Cause
  exit?: Exit
  wait?: Wait
  /** Of a way from the root, in a game. */
  entry?: Entry
  /** Real inputs from the spawn, or from the entry. */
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
  /** In a game, this may only end the visit. */
  wins: boolean
  /** The puzzle as it wins, if things are still under way. Otherwise `state` has it. */
  ending?: Moment
  departure?: Departure
  /** In a game, the ways from the next level's root that follow this one, and the ways that such a one follows. */
  onward?: Way[]
  exits?: Way[]
  /** Other runs that lead to the same, for when this one cannot be played. */
  others?: Way[]
}
