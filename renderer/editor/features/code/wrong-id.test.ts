import { expect, test } from 'vitest'
import { scriptTypes } from '../../../../core/play/scripts/script-types.ts'
import { box, yard } from '../../../../core/play/testing/levels.ts'
import { explainWrongId } from './wrong-id.ts'

const level = yard([box('gate', [0, 1, 0], [1, 2, 1], { type: 'door' })])

test.each([
  ['on.use(', 'gaet', 'There is no object "gaet".'],
  ['on.enter(', 'gate', expect.stringContaining('"gate" never gives this event.')],
  ['on.start(() => game.open(', 'floor', expect.stringContaining('"floor" is plain scenery.')],
  ['on.useItem(', 'key', expect.stringContaining('There is no item "key".')],
  ["on.useItem('a, b',\n", 'gaet', 'There is no object "gaet".'],
  ['game.sendLift(', 'gate', '"gate" is not a lift.'],
  ['game.startDialogue(', 'hi', expect.stringContaining('There is no dialogue "hi".')],
  ["game.startTimer('a', ", '2', undefined],
  ['mine(', 'gate', undefined],
])('%s%j', (before, id, words) => {
  expect(explainWrongId(level, scriptTypes(level), before, `'${id}'`)).toEqual(words)
})
