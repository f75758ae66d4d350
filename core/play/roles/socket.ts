import { flip, SOLID, USED, type Behaviour, type ThingWith } from './behaviour.ts'

export const socket: Behaviour<ThingWith<'socket'>, { on: boolean }> = {
  traits: { ...SOLID, events: { on: 'is filled', off: 'is emptied', ...USED }, sought: true },
  start: ({ role }) => ({ on: role.filled }),
  turn: flip,
  wants: ({ role }, { on }) => (on ? undefined : role.takes),
  prompt(game, { role: { takes, givesBack } }, { on }) {
    if (on) return givesBack ? `Take ${game.nameOf(takes)}` : undefined
    return game.count(takes) > 0 ? `Put in ${game.nameOf(takes)}` : 'Examine'
  },
  describeUse: (game, { id, role: { takes } }, { on }) =>
    on ? `take ${game.nameOf(takes)} from ${id}` : `put ${game.nameOf(takes)} in ${id}`,
  use(game, thing, own) {
    const { takes, givesBack } = thing.role
    const filled = own.on
    if (filled && !givesBack) return
    if (filled) game.give(takes)
    else if (game.count(takes) > 0) game.take(takes)
    else return game.notice('Something fits here.')
    flip(game, thing, own, !filled)
  },
  holds: ({ role }, { on }) => (on ? role.takes : undefined),
}
