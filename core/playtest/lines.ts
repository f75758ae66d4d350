import { cross, fromTriple, length, subtract, dot, type Triple } from '../geometry/vec3.ts'
import type { Trail } from './trail.ts'

/** A line may pass this far from the samples that it stands for, in metres. */
const TOLERANCE = 0.08
/** Samples in one line, at most, which bounds the work. */
const LONGEST = 16

/** A trail as few straight lines: x, y and z of both ends of each, from the origin. */
export function linesOf(trail: Trail, origin: Triple): number[] {
  const ends: number[] = []
  let from = 0
  function drawTo(to: number): void {
    const [a, b] = [trail.feetAt(from), trail.feetAt(to)]
    if (a.some((value, axis) => value !== b[axis]))
      for (const end of [a, b]) ends.push(end[0] - origin[0], end[1] - origin[1], end[2] - origin[2])
    from = to
  }
  for (let sample = 1; sample < trail.length; sample++) {
    if (!trail.isJoined(sample) || sample - from > LONGEST || !isStraight(trail, from, sample))
      drawTo(sample - 1)
    if (!trail.isJoined(sample)) from = sample
  }
  drawTo(trail.length - 1)
  return ends
}

function isStraight(trail: Trail, from: number, to: number): boolean {
  const start = fromTriple(trail.feetAt(from))
  const line = subtract(fromTriple(trail.feetAt(to)), start)
  const span = length(line)
  for (let sample = from + 1; sample < to; sample++) {
    const offset = subtract(fromTriple(trail.feetAt(sample)), start)
    const isBeside = length(cross(offset, line)) <= TOLERANCE * span
    if (!isBeside || dot(offset, line) < -TOLERANCE * span || length(offset) > span + TOLERANCE) return false
  }
  return true
}
