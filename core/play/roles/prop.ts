import type { Behaviour, ThingWith } from './behaviour.ts'

export const prop: Behaviour<ThingWith<'prop'>> = {
  prompt: (_, { role }) => role.prompt || undefined,
}
