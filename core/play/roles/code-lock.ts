import { flip, LOOSE, USED, type Behaviour, type ThingWith } from './behaviour.ts'

/** Capitals, and spaces at either end, do not matter. */
const plain = (text: string): string => text.trim().toLowerCase()

export const codeLock: Behaviour<ThingWith<'code-lock'>, { on: boolean }> = {
  traits: { ...LOOSE, events: { on: 'is solved', ...USED }, alsoTells: ['off'] },
  start: () => ({ on: false }),
  turn: flip,
  prompt: (_, __, { on }) => (on ? undefined : 'Enter code'),
  use(game, { id, role }, { on }) {
    if (!on) game.emit({ type: 'ask-code', object: id, digits: /^\d+$/.test(role.code) })
  },
  enterCode(game, thing, own, code) {
    if (plain(code) !== plain(thing.role.code)) return game.notice('That is not the code.')
    game.notice('That is the code.')
    flip(game, thing, own, true)
  },
  codeOf: ({ code }) => code,
  isCodeKnown(game, { role }, { on }) {
    if (on) return false
    const clue = game.find(role.clue ?? '')
    const state = clue && game.state.things[clue.number]
    return !state || !('read' in state) || state.read === true
  },
}
