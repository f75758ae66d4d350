import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const goal: Behaviour<ThingWith<'goal'>> = {
  traits: { ...VOLUME, ends: 'win' },
  enter: (game) => game.win(),
}
