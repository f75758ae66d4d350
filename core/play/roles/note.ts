import { LOOSE, type Behaviour, type ThingWith } from './behaviour.ts'

export const note: Behaviour<ThingWith<'note'>, { read: boolean }> = {
  traits: { ...LOOSE, events: { use: 'is read' } },
  start: () => ({ read: false }),
  prompt: (_, { role }) => `Read ${role.title}`.trim(),
  describeUse: (_, { id, role }) => (role.title ? `read “${role.title}”` : `read ${id}`),
  use(game, { role }, own) {
    own.read = true
    game.emit({ type: 'read', title: role.title, text: role.text })
  },
}
