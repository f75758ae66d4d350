import type { Triple } from '../../../../../core/geometry/vec3.ts'
import type { Frame } from '../../../../player/protocol.ts'

export function pointText(point: Triple): string {
  // Adding zero after rounding keeps "-0.00" from showing.
  return point.map((value) => (Math.round(value * 100) / 100 + 0).toFixed(2)).join(', ')
}

/** What a designer wants to know of one tick, as labels and values. */
export function factsOf({ feet, ground, inspection }: Frame): [label: string, value: string][] {
  const { velocity = [0, 0, 0], slope, impact } = inspection ?? {}
  const climb =
    Math.abs(velocity[1]) < 0.05
      ? ''
      : `, ${Math.abs(velocity[1]).toFixed(1)} ${velocity[1] > 0 ? 'up' : 'down'}`
  return [
    ['Ground', ground === 'none' ? 'In the air' : `Standing, slope ${slope?.toFixed(0)}°`],
    ['Speed', `${Math.hypot(velocity[0], velocity[2]).toFixed(1)} m/s${climb}`],
    ['Feet', pointText(feet)],
    ['Impact', impact ? `${impact.seconds.toFixed(2)} s, ${impact.object}` : 'None ahead'],
  ]
}
