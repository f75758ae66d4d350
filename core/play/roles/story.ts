import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const story: Behaviour<ThingWith<'story'>, { told: boolean }> = {
  traits: { ...VOLUME, sought: true, noun: 'line of story' },
  start: () => ({ told: false }),
  enter(game, { role: { text, speaker } }, own) {
    if (!own.told) game.emit({ type: 'say', text, speaker })
    own.told = true
  },
}
