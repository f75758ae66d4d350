import { cosDegrees, sinDegrees } from '../geometry/trig.ts'
import { refuse, requireNotNegative, requireNumber } from '../geometry/refuse.ts'
import { SLOPE_GRACE } from './tolerances.ts'

/** In metres, seconds and degrees. */
export interface WalkerSettings {
  radius: number
  /** From feet to crown. At twice the radius, the walker is a sphere. */
  height: number
  stepHeight: number
  maxSlope: number
  gravity: number
  /** 0 means no jumping. */
  jumpHeight: number
  /** From feet to crown when crouching. 0, the default, means no crouching. */
  crouchHeight?: number
  /** Whether it keeps the speed of a moving solid that it leaves. By default it does not. */
  keepsPlatformSpeed?: boolean
}

/** Any thinner, and the tolerances would be a large part of it. */
const THINNEST = 0.01

/** Settings that have been checked, with what follows from them. */
export interface Build extends Required<WalkerSettings> {
  /** The least `y` of a walkable normal. */
  floorY: number
  /** The rise of the steepest walkable slope in a metre. */
  steepestRise: number
  jumpSpeed: number
}

export function buildOf({
  radius,
  height,
  stepHeight,
  maxSlope,
  gravity,
  jumpHeight,
  crouchHeight = 0,
  keepsPlatformSpeed = false,
}: WalkerSettings): Build {
  requireNumber('radius', radius)
  requireNumber('height', height)
  requireNotNegative('stepHeight', stepHeight)
  requireNotNegative('maxSlope', maxSlope)
  requireNotNegative('gravity', gravity)
  requireNotNegative('jumpHeight', jumpHeight)
  requireNotNegative('crouchHeight', crouchHeight)
  if (radius < THINNEST) refuse('radius', `at least ${THINNEST}`, radius)
  if (height < 2 * radius) refuse('height', `at least twice the radius, ${2 * radius}`, height)
  if (stepHeight > height) refuse('stepHeight', `at most the height, ${height}`, stepHeight)
  if (crouchHeight > height || (crouchHeight > 0 && crouchHeight < 2 * radius))
    refuse(
      'crouchHeight',
      `0, or from twice the radius, ${2 * radius}, to the height, ${height}`,
      crouchHeight,
    )
  if (maxSlope >= 90) refuse('maxSlope', 'under 90 degrees', maxSlope)

  const slope = Math.min(maxSlope + SLOPE_GRACE, (maxSlope + 90) / 2)
  return {
    radius,
    height,
    stepHeight,
    maxSlope,
    gravity,
    jumpHeight,
    crouchHeight,
    keepsPlatformSpeed,
    floorY: cosDegrees(slope),
    steepestRise: sinDegrees(slope) / cosDegrees(slope),
    jumpSpeed: Math.sqrt(2 * gravity * jumpHeight),
  }
}
