import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { hasShared, scratchFolder, sharedNote, sharedPath } from '../files/testing/folders.ts'
import { loadLevel } from '../project/load-level.ts'
import { checkProject } from './check-project.ts'
import { knownLevels, mistakesOn } from './testing/known-answers.ts'

// Each level is checked once here, every other one turned and shifted. bench/verdicts.soak.ts does both, many times.
const levels = knownLevels('verdicts').filter(({ big }) => !big)

describe.skipIf(!hasShared)(`a level whose answer is known${sharedNote}`, () => {
  for (const [number, known] of levels.entries()) {
    const seed = number % 2 === 0 || known.isFixed ? undefined : number
    it(`gets it: ${known.name}${seed === undefined ? '' : ', turned and shifted'}`, async () => {
      expect(await mistakesOn(known, seed)).toEqual([])
    })
  }

  it.each(['use-from-one-side', 'look-at-the-statue'])('passes with its solution: %s', async (name) => {
    const folder = scratchFolder()
    cpSync(sharedPath('verdicts', `${name}.replay.json`), join(folder, 'win.json'))
    const { document } = await loadLevel(sharedPath('verdicts', `${name}.level.json`))
    const level = { ...document.level, solutions: ['win.json'] }
    expect((await checkProject(folder, { ...document, level }, { threads: 1 })).report.verdict).toBe('pass')
  })
})
