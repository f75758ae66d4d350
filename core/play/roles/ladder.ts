import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const ladder: Behaviour<ThingWith<'ladder'>> = {
  traits: { ...VOLUME, seen: true },
  simulation: () => 2,
  climbSpeed: ({ speed }) => speed,
}
