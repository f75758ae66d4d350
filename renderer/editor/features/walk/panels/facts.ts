import type { Frame } from '../../../../player/protocol.ts'
import { pointText } from '../../../../ui/point-text.ts'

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
