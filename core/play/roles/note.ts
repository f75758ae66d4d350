import { LOOSE, type Behaviour, type ThingWith } from './behaviour.ts'

export const note: Behaviour<ThingWith<'note'>, { read: boolean }> = {
  traits: { ...LOOSE, events: { use: 'is read' } },
  simulation: ({ picture }) => (picture ? 2 : 1),
  start: () => ({ read: false }),
  prompt: (_, { role }) => `Read ${role.title}`.trim(),
  describeUse: (_, { id, role }) => (role.title ? `read “${role.title}”` : `read ${id}`),
  use(game, { role: { title, text, picture } }, own) {
    own.read = true
    game.emit({ type: 'read', title, text, ...(picture && { picture }) })
  },
}
