import type { Triple } from '../geometry/vec3.ts'
import type { ScriptFault, Stance } from './baked.ts'

/** Why the player was put somewhere else. `fell` is out of the world, and `stuck` is a failed push-out. */
export type MoveCause = 'teleport' | 'hazard' | 'fell' | 'stuck'

/** Where the player is to be put, and why. */
export interface Journey {
  cause: MoveCause
  to: Stance
}

/** What the simulation tells the game. Nothing that it does later depends on these. */
export type PlayEvent =
  | { type: 'say'; text: string; speaker: string }
  /** A short answer to what the player tried, such as "It is locked." */
  | { type: 'notice'; text: string }
  | { type: 'read'; title: string; text: string; picture?: string }
  /** The game is to ask for a code, and answer with an `enter-code` command. */
  | { type: 'ask-code'; object: string; digits: boolean }
  | { type: 'gained' | 'lost'; item: string }
  | { type: 'turned'; object: string; on: boolean }
  /** Of a crate. One that is lost has `returned` to its start. */
  | { type: 'picked-up' | 'set-down' | 'returned'; object: string }
  | { type: 'objective'; text: string }
  | { type: 'sound'; source: string; at?: string }
  /** With no clip, whatever was played on it stops. */
  | { type: 'animate'; object: string; clip?: string; loop: boolean }
  | { type: 'safe-point'; at: Stance }
  | { type: 'moved'; cause: MoveCause; from: Triple; to: Stance }
  /** The player has come into another level of the game. `level` is its path in the game file. */
  | { type: 'level'; level: string; name: string; to: Stance }
  /** The level is not as it was when the game was saved. Each line says what could not be kept. */
  | { type: 'unkept'; lines: string[] }
  | { type: 'won' }
  | ({ type: 'log' } & ScriptFault)
  /** A script failed, or wires or timers ran away. What was under way stops, and the game goes on. */
  | ({ type: 'error' } & ScriptFault)
