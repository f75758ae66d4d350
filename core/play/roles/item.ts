import { LOOSE, type Behaviour, type ThingWith } from './behaviour.ts'

export const item: Behaviour<ThingWith<'item'>> = {
  traits: { ...LOOSE, events: { pickup: 'is picked up' }, changes: true },
  prompt: (game, { role }) => `Take ${game.nameOf(role.item)}`.trim(),
  describeUse: (game, { id, role }) => `take ${game.nameOf(role.item) || id}`,
  use(game, thing) {
    game.show(thing, false)
    game.give(thing.role.item)
    game.signal({ when: 'pickup', from: thing.id, item: thing.role.item })
  },
  standsFor: ({ role }) => role.item,
}
