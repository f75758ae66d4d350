import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import type { Player } from '../../level/schema/level.ts'
import { FULL_TILT } from '../../play/input.ts'
import { TICK } from '../../play/ticks.ts'
import { PARTS_OF_RADIUS } from './move.ts'

/** The sizes that exploring works to. They follow from the player's, and lengths are in metres. */
export interface Gauge extends Player {
  /** The top speed. A player who can sprint always does, and goes slower by tilting the stick less. */
  speed: number
  walkSpeed: number
  crouchHeight: number
  /** Between the lines of the lattice. It is under the player's width, so a line crosses any hole that they fit. */
  spacing: number
  /** The way made in one tick at the least tilt of the stick. */
  inch: number
  /** The tilt for walking. A fast player is held back, or they would stride past openings. */
  tilt: number
  /** The way made in one tick at that tilt. */
  stride: number
  /** Two stops at a wall this near are one place. More would join the two sides of a gap that is too narrow. */
  samePlace: number
  /** How far a jump carries on level ground. */
  jumpRange: number
  /** The least `y` of a walkable normal. */
  floorY: number
  /** The rise of the steepest walkable slope in a metre. */
  steepestRise: number
}

/** A distance as a move counts it. */
export function amountOf({ radius }: Gauge, distance: number): number {
  return Math.round((distance * PARTS_OF_RADIUS) / radius)
}

export function gaugeOf(player: Player): Gauge {
  const { radius, jumpHeight, gravity, maxSlope, sprintSpeed = 0, crouchHeight = 0 } = player
  const speed = Math.max(player.speed, sprintSpeed)
  const inch = (speed * TICK) / FULL_TILT
  const tilt = Math.max(1, Math.min(FULL_TILT, Math.floor(radius / 4 / inch)))
  return {
    ...player,
    speed,
    walkSpeed: player.speed,
    crouchHeight,
    spacing: (radius * 5) / 3,
    inch,
    tilt,
    stride: tilt * inch,
    samePlace: radius * 0.37,
    jumpRange: 2 * speed * Math.sqrt((2 * jumpHeight) / gravity),
    floorY: cosDegrees(maxSlope),
    steepestRise: sinDegrees(maxSlope) / cosDegrees(maxSlope),
  }
}
