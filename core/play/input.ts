import { atan2Degrees, cosDegrees, sinDegrees } from '../geometry/trig.ts'
import { vec3, type Vec3 } from '../geometry/vec3.ts'
import type { VariableValue } from '../level/schema/logic.ts'

/** A stick pushed all the way. */
export const FULL_TILT = 127
export const STEPS_PER_DEGREE = 100
export const FULL_TURN = 360 * STEPS_PER_DEGREE
export const MOST_PITCH = 90 * STEPS_PER_DEGREE

/** Every number is whole, so that a replay holds exactly what was played. */
export interface Movement {
  /** From -127 to 127. */
  forward: number
  right: number
  /** Hundredths of a degree about Y, from 0 (facing -Z) to 35999. */
  yaw: number
  jump: boolean
  /** Each does nothing in a level whose player cannot. */
  crouch?: boolean
  sprint?: boolean
}

/** What the player does in one tick. */
export interface Input extends Movement {
  /** Hundredths of a degree above level, from -9000 to 9000. */
  pitch: number
  command?: Command
}

export type Command =
  | { type: 'use'; object: string; item?: string }
  | { type: 'enter-code'; object: string; code: string }
  /** The crate that is carried, where the player is looking. */
  | { type: 'set-down' }
  | { type: 'combine'; item: string; with: string }
  | { type: 'inspect'; item: string }
  /** By its place among all the dialogue's choices. Any number closes a dialogue that offers none. */
  | { type: 'choose'; choice: number }
  | Override

/** A designer's hand in the state, to test a late room alone. */
export type Override =
  | { type: 'set-item'; item: string; count: number }
  | { type: 'set-variable'; variable: string; value: VariableValue }

export const IDLE: Readonly<Input> = { forward: 0, right: 0, yaw: 0, jump: false, pitch: 0 }

export function isOverride(command: Command | undefined): command is Override {
  return command?.type === 'set-item' || command?.type === 'set-variable'
}

/** Controls as a game reads them: sticks from -1 to 1, and angles in degrees. */
export type Controls = Partial<Input>

export function quantise({
  forward = 0,
  right = 0,
  yaw = 0,
  pitch = 0,
  jump = false,
  crouch,
  sprint,
  command,
}: Controls): Input {
  return {
    forward: whole(forward * FULL_TILT, FULL_TILT),
    right: whole(right * FULL_TILT, FULL_TILT),
    yaw: quantiseYaw(yaw),
    jump,
    pitch: whole(pitch * STEPS_PER_DEGREE, MOST_PITCH),
    ...(crouch && { crouch }),
    ...(sprint && { sprint }),
    ...(command && { command }),
  }
}

export function quantiseYaw(degrees: number): number {
  return (whole((degrees % 360) * STEPS_PER_DEGREE, FULL_TURN) + FULL_TURN) % FULL_TURN
}

/** Not a number counts as 0. */
function whole(value: number, limit: number): number {
  return Math.max(-limit, Math.min(limit, Math.round(value))) | 0
}

/** In degrees, of a direction on the ground. */
export function yawTowards(x: number, z: number): number {
  return atan2Degrees(-x, -z)
}

/** From degrees. */
export function directionOf(yaw: number, pitch = 0): Vec3 {
  const level = cosDegrees(pitch)
  return vec3(-sinDegrees(yaw) * level, sinDegrees(pitch), -cosDegrees(yaw) * level)
}
