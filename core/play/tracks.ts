import { IDENTITY, transformVector, type Transform } from '../geometry/transform.ts'
import { cosDegrees, sinDegrees } from '../geometry/trig.ts'
import { addScaled, cross, dot, fromTriple, lerp, scale, subtract, type Vec3 } from '../geometry/vec3.ts'
import type { Track } from './baked.ts'
import type { Mover } from './puzzle-state.ts'

/** The ticks to its stop by the shorter way: negative if that is backwards. */
export function wayToGo({ stops, lap }: Track, { stop, place }: Mover): number {
  const way = stops[stop] - place
  return lap > 0 && 2 * Math.abs(way) > lap ? way - Math.sign(way) * lap : way
}

export function advanceMover(track: Track, mover: Mover, ticks: number): void {
  const way = wayToGo(track, mover)
  mover.place += Math.sign(way) * Math.min(ticks, Math.abs(way))
  if (track.lap > 0) mover.place = (mover.place + track.lap) % track.lap
}

/** The motion, in world space, from stop 0 to this place. */
export function motionAt({ stops, lap, path }: Track, place: number): Transform {
  if (place === 0) return IDENTITY
  const from = stops.findLastIndex((stop) => stop <= place)
  const span = (stops[from + 1] ?? lap) - stops[from]
  const share = place === stops[from] ? 0 : (place - stops[from]) / span
  const eased = share * share * (3 - 2 * share)
  if (path.type === 'hinge') {
    return turnAbout(fromTriple(path.pivot), fromTriple(path.axis), path.angle * (from + eased))
  }
  const [start, end] = [from, (from + 1) % stops.length].map((stop) => fromTriple(path.offsets[stop]))
  return { ...IDENTITY, origin: lerp(start, end, eased) }
}

/** `axis` is of unit length. */
export function turnAbout(pivot: Vec3, axis: Vec3, degrees: number): Transform {
  const [sine, cosine] = [sinDegrees(degrees), cosDegrees(degrees)]
  const turn = (v: Vec3): Vec3 =>
    addScaled(addScaled(scale(v, cosine), cross(axis, v), sine), axis, dot(axis, v) * (1 - cosine))
  const turned = { ...IDENTITY, x: turn(IDENTITY.x), y: turn(IDENTITY.y), z: turn(IDENTITY.z) }
  return { ...turned, origin: subtract(pivot, transformVector(turned, pivot)) }
}
