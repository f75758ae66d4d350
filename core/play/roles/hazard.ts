import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const hazard: Behaviour<ThingWith<'hazard'>> = {
  traits: { ...VOLUME, ends: 'return' },
  enter(game) {
    game.journey = { cause: 'hazard', to: game.returnPoint }
  },
}
