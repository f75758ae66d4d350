import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const goal: Behaviour<ThingWith<'goal'>> = {
  traits: { ...VOLUME, ends: 'win' },
  wayOut: ({ leadsTo, arriveAt }) => ({ leadsTo, arriveAt }),
  enter(game, { id, role }) {
    game.win(game.logic.inGame && (role.leadsTo || role.arriveAt) ? id : undefined)
  },
}
