import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { cutAt } from '../../core/play/replay.ts'
import { box, play, yard } from '../../core/play/testing/levels.ts'
import { formatPlaytest } from '../../core/playtest/playtest.ts'
import { playtestOf } from '../../core/playtest/testing/players.ts'
import { loadPlaytests } from '../check/load-playtests.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { addPlaytests } from './add-playtests.ts'
import { findPlaytests } from './find-playtests.ts'
import { knownLevel } from './playtest-files.ts'

async function recorded(level, id, ticks) {
  const { baked, recorder, hold } = await play(level)
  hold({ forward: 1 }, 60)
  return formatPlaytest(await playtestOf(baked, cutAt(recorder.replay(), ticks), id))
}

it('keeps the sound playtests of a project, once each, and refuses the others by name', async () => {
  const [level, beside] = [yard(), yard([box('well', [9, 0, 9], [1, 1, 1])], { name: 'Garden' })]
  const whole = await recorded(level, 'one', 60)
  const mail = scratchFolder({
    'a/early.playtest.json': await recorded(level, 'one', 30),
    'a/late.playtest (1).json': whole,
    'b/early.playtest.json': await recorded(level, 'two', 40),
    'b/garden.json': await recorded(beside, 'three', 40),
    'copy.playtest.json.txt': whole,
    'cut.playtest.json': whole.slice(0, 300),
    'foreign.playtest.json': await recorded(yard([], { name: 'Moon' }), 'four', 40),
    'photo.png': 'x',
  })
  const folder = scratchFolder({ 'garden.level.json': JSON.stringify(beside), 'playtests/junk.json': '{}' })
  const paths = await findPlaytests([mail])
  expect(await addPlaytests(folder, await knownLevel(folder, level), paths, () => {})).toEqual({
    added: ['early.playtest.json', 'early-2.playtest.json', 'garden.playtest.json'],
    known: 1,
    refused: [
      { file: 'cut.playtest.json', reason: expect.any(String) },
      { file: 'foreign.playtest.json', reason: expect.stringContaining('"Moon"') },
    ],
  })
  expect(readdirSync(join(folder, 'playtests'))).toHaveLength(4)

  const { playtests, findings } = await loadPlaytests(folder, level)
  expect(playtests.map(({ visit }) => visit.ticks).sort()).toEqual([40, 60])
  expect((await playtests[0].loadInputs()).inputs).toEqual([[playtests[0].visit.ticks, 127, 0, 0, 0, 0]])
  expect(findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    expect.stringMatching(/^warning playtests\/junk\.json: this is not a playtest/),
  ])
  // A warm check goes by this.
  expect((await loadPlaytests(folder, level)).playtests[0]).toBe(playtests[0])
})

it('leaves a kit of meshes, with JSON of its own, to be imported', async () => {
  expect(await findPlaytests([scratchFolder({ 'kit.json': '{}', 'wall.obj': 'v 0 0 0' })])).toEqual([])
})
