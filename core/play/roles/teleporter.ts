import { arrivalAt } from '../arrangement.ts'
import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const teleporter: Behaviour<ThingWith<'teleporter'>> = {
  traits: { ...VOLUME, ends: 'teleport' },
  enter(game, { role }) {
    const end = game.find(role.to)
    if (end) game.journey ??= { cause: 'teleport', to: arrivalAt(game.logic, game.state, end) }
  },
  leadsTo: ({ to }) => to,
}
