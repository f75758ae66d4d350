import { standingCrates } from '../arrangement.ts'
import { AT_START, carriedIn, cratesOn, isCrate, type CrateState } from '../crates/crate.ts'
import { SOLID, type Behaviour, type ThingWith } from './behaviour.ts'

/** What needs the level's geometry, from setting it down to falling, is in `crates/`. */
export const crate: Behaviour<ThingWith<'crate'>, CrateState> = {
  traits: { ...SOLID, events: { pickup: 'is picked up' }, changes: true, portable: true },
  simulation: () => 2,
  start: () => ({ ...AT_START, rides: '', home: '', carried: false }),
  prompt: ({ logic, state }, _, { fall }) => (fall > 0 || carriedIn(logic, state) ? undefined : 'Pick up'),
  describeUse: (_, { id }) => `pick up ${id}`,
  use(game, thing, own) {
    const { logic, state } = game
    if (!isCrate(thing) || own.fall > 0 || carriedIn(logic, state)) return
    if (cratesOn(logic, state, thing, standingCrates(logic, state)).length > 0)
      return game.notice('Another crate is on it.')
    Object.assign(own, AT_START, { rides: '', carried: true })
    game.emit({ type: 'picked-up', object: thing.id })
    game.signal({ when: 'pickup', from: thing.id })
  },
}
