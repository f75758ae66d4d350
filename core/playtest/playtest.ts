import type { Triple } from '../geometry/vec3.ts'
import type { Carried } from '../play/campaign/travel.ts'
import { cutAt, lengthOf, type Replay, type Run } from '../play/replay.ts'
import { ticksIn } from '../play/ticks.ts'

export const PLAYTEST_FORMAT = 'foothold-playtest'
export const PLAYTEST_VERSION = 1
export const PLAYTEST_SUFFIX = '.playtest.json'
/** In a project. */
export const PLAYTESTS_FOLDER = 'playtests'

/** Of one file. The recorder keeps within them, and the reader refuses what is past them. */
export const LIMITS = {
  bytes: 64 * 1024 * 1024,
  ticks: ticksIn(12 * 3600),
  visits: 2000,
  events: 50_000,
  remarks: 500,
  remarkLength: 500,
  /** Of the ids that tell one level from another. */
  objects: 64,
}

/** All that one player did. */
export interface Playtest {
  format: typeof PLAYTEST_FORMAT
  version: typeof PLAYTEST_VERSION
  /** Random. Each file that the player saves as they go on has the same. */
  id: string
  /** Of the game. */
  name: string
  /** When the recording began, as in "2026-03-14T09:30:00Z". */
  date: string
  levels: PlayedLevel[]
  attempts: Attempt[]
}

/** Enough of a level to know it again after it has changed. */
export interface PlayedLevel {
  name: string
  /** As the game file has it. */
  path?: string
  /** Some of its objects' ids. */
  objects: string[]
}

/** Unbroken play, from the start of the game or from a saved game. */
export interface Attempt {
  visits: Visit[]
  /** Only of play from the start of the game. In very long play, it ends before the visits do. */
  replay?: Replay
}

/** `interrupted` play went on from a saved game, in the next attempt. */
export const ENDINGS = ['won', 'left', 'restarted', 'interrupted', 'stopped'] as const
export type Ending = (typeof ENDINGS)[number]

/** One stay in a level. Its ticks count from its own start. */
export interface Visit {
  /** Its place in `levels`. */
  level: number
  /** What the player came in with, if that was anything. */
  carried?: Carried
  ticks: number
  ending: Ending
  endsAt: Triple
  events: PlaytestEvent[]
  remarks: Remark[]
  /** See `trail.ts`. */
  trail: number[]
}

/** The ways to be put back. The event is where the player last stood. */
export const MISHAPS = ['fell', 'hazard', 'stuck'] as const
export type Mishap = (typeof MISHAPS)[number]

export interface PlaytestEvent {
  tick: number
  /** A reader passes over a type that it does not know. */
  type: EventType
  at: Triple
  object?: string
  item?: string
}

export type EventType =
  | Mishap
  | 'teleport'
  /** A use that the game turned down, as of a locked door, is `tried`. */
  | 'used'
  | 'tried'
  | 'entered-code'
  | 'combined'
  | 'entered'
  | 'on'
  | 'off'
  | 'gained'
  | 'lost'
  | 'set-down'

export interface Remark {
  tick: number
  at: Triple
  text: string
}

export function isMishap(type: string): type is Mishap {
  return MISHAPS.includes(type as Mishap)
}

/** The same for each time that the same thing happens. */
export function eventKey({ type, object, item }: Omit<PlaytestEvent, 'tick' | 'at'>): string {
  return JSON.stringify([type, object, item])
}

export function ticksOf({ attempts }: Pick<Playtest, 'attempts'>): number {
  return attempts.flatMap(({ visits }) => visits).reduce((sum, { ticks }) => sum + ticks, 0)
}

/** The tick of its attempt at which a visit began. */
export function startOf({ visits }: Attempt, visit: number): number {
  return visits.slice(0, visit).reduce((sum, { ticks }) => sum + ticks, 0)
}

/** As much of one visit's inputs as was kept. */
export function inputsOfVisit(attempt: Attempt, visit: number): Replay | undefined {
  const { replay, visits } = attempt
  let toSkip = startOf(attempt, visit)
  if (!replay || lengthOf(replay) <= toSkip) return undefined
  const inputs: Run[] = []
  for (const run of replay.inputs) {
    const [ticks, forward, right, yaw, pitch, buttons] = run
    if (toSkip <= 0) inputs.push(run)
    else if (ticks > toSkip) inputs.push([ticks - toSkip, forward, right, yaw, pitch, buttons])
    toSkip -= ticks
  }
  return cutAt({ ...replay, inputs }, visits[visit].ticks)
}

export function formatPlaytest(playtest: Playtest): string {
  return `${JSON.stringify(playtest)}\n`
}
