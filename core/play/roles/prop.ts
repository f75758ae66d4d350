import { SOLID, USED, type Behaviour, type ThingWith } from './behaviour.ts'

export const prop: Behaviour<ThingWith<'prop'>> = {
  traits: { ...SOLID, events: USED, shines: true },
  prompt: (_, { role }) => role.prompt || undefined,
}
