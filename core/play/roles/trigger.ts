import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

/** One that fires once is `occupied` until its first visit ends, since that leaving is still told. */
export const trigger: Behaviour<ThingWith<'trigger'>, { spent: boolean; occupied: boolean }> = {
  traits: VOLUME,
  start: () => ({ spent: false, occupied: false }),
  enter(_, { role }, own) {
    if (own.spent) return 'quietly'
    if (role.once) own.spent = own.occupied = true
  },
  leave(_, { role }, own) {
    if (role.once && !own.occupied) return 'quietly'
    own.occupied = false
  },
}
