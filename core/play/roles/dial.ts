import { centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import { transformPoint, type Transform } from '../../geometry/transform.ts'
import { fromTriple, length, normalize, toTriple } from '../../geometry/vec3.ts'
import { ticksIn } from '../ticks.ts'
import { LOOSE, USED, type Behaviour, type Game, type ThingWith, type Way } from './behaviour.ts'

type Dial = ThingWith<'dial'>

/** From one position to the next. */
const TURN = ticksIn(0.2)

/** Its positions are the stops of a round track, so wires and scripts treat it as they do a lift. */
export const dial: Behaviour<Dial> = {
  traits: { ...LOOSE, events: { arrive: 'reaches a position', ...USED } },
  simulation: () => 2,
  motion: {
    way: dialWay,
    start: ({ role }) => ({ stop: role.start % role.positions }),
    send: (game, thing, _, stop) => turn(game, thing, stop),
    arrive: (game, { id }, { stop }) => game.signal({ when: 'arrive', from: id, stop }),
  },
  prompt({ state }, { role: { symbols }, track }) {
    const symbol = symbols.length > 0 && track !== undefined && symbols.at(state.movers[track].stop)
    return symbol ? `Turn from ${symbol}` : 'Turn'
  },
  describeUse: (_, { id }) => `turn ${id}`,
  use: (game, thing) => turn(game, thing),
}

function turn({ state }: Game, { role: { positions }, track }: Dial, to?: number): void {
  if (track === undefined) return
  const mover = state.movers[track]
  mover.stop = Math.min(to ?? (mover.stop + 1) % positions, positions - 1)
}

/** It turns about its thinnest side, clockwise as seen from the positive end of that axis. */
function dialWay({ positions }: Dial['role'], transform: Transform, bounds: Bounds): Way {
  const axes = [transform.x, transform.y, transform.z]
  const sides = sizeOf(bounds).map((side, axis) => side * length(axes[axis]))
  // Sides that differ only by rounding count as equal, and then Z comes first.
  const thinnest = sides.findLastIndex((side) => side <= Math.min(...sides) + 1e-6)
  return {
    stops: Array.from({ length: positions }, (_, position) => position * TURN),
    lap: positions * TURN,
    path: {
      type: 'hinge',
      pivot: toTriple(transformPoint(transform, fromTriple(centreOf(bounds)))),
      axis: toTriple(normalize(axes[thinnest])),
      angle: -360 / positions,
    },
  }
}
