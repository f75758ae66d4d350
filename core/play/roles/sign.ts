import { LOOSE, type Behaviour, type ThingWith } from './behaviour.ts'

/**
 * The player only looks at a sign. If it is a lock's clue, the checker stands in for that look with a `use`,
 * which needs it in sight and near enough to read.
 */
export const sign: Behaviour<ThingWith<'sign'>, { read: boolean }> = {
  traits: { ...LOOSE, passive: true },
  simulation: () => 2,
  start: () => ({ read: false }),
  prompt: ({ logic }, { id }) =>
    logic.things.some(({ role }) => role && 'clue' in role && role.clue === id) ? 'Read' : undefined,
  describeUse: (_, { id }) => `read ${id}`,
  use(_, __, own) {
    own.read = true
  },
}
