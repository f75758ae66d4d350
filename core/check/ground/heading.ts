import { cosDegrees, sinDegrees } from '../../geometry/trig.ts'
import { FULL_TURN, quantiseYaw, STEPS_PER_DEGREE, yawTowards } from '../../play/input.ts'

// A heading is a direction on the ground, as an input has it: a whole number of hundredths of a degree.

export function headingOf(x: number, z: number): number {
  return quantiseYaw(yawTowards(x, z))
}

export function turned(heading: number, degrees: number): number {
  return (heading + Math.round(degrees * STEPS_PER_DEGREE) + FULL_TURN) % FULL_TURN
}

export function xOf(heading: number): number {
  return -sinDegrees(heading / STEPS_PER_DEGREE)
}

export function zOf(heading: number): number {
  return -cosDegrees(heading / STEPS_PER_DEGREE)
}

export function degreesBetween(one: number, other: number): number {
  const apart = Math.abs(one - other)
  return Math.min(apart, FULL_TURN - apart) / STEPS_PER_DEGREE
}

export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z)
}
