import { centreOf } from '../../geometry/bounds.ts'
import { fromTriple } from '../../geometry/vec3.ts'
import { directionOf } from '../input.ts'
import { turnAbout } from '../tracks.ts'
import { flip, LOOSE, USED, type Behaviour, type ThingWith } from './behaviour.ts'

/** How far it is drawn leaning while it is on, in degrees. */
const THROW = 35

export const lever: Behaviour<ThingWith<'switch'>, { on: boolean; spent: boolean }> = {
  traits: { ...LOOSE, events: { on: 'is turned on', off: 'is turned off', ...USED } },
  start: ({ role }) => ({ on: role.on, spent: false }),
  turn: flip,
  prompt(_, __, own) {
    if (!own.spent) return own.on ? 'Turn off' : 'Turn on'
  },
  describeUse: (_, { id }, { on }) => `turn ${on ? 'off' : 'on'} ${id}`,
  use(game, thing, own) {
    if (own.spent) return
    own.spent = thing.role.once
    flip(game, thing, own, !own.on)
  },
  gesture: ({ bounds, arrival }, { on }) =>
    on ? turnAbout(fromTriple(centreOf(bounds)), directionOf(arrival.yaw - 90), THROW) : undefined,
}
