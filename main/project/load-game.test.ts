import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { unknownGameFields } from '../../core/check/rules/unknown-fields.ts'
import { emptyLevel } from '../../core/level/schema/level.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { loadGame, loadLevelOrGame } from './load-game.ts'
import { loadLevel } from './load-level.ts'

const PATHS = [
  'hub.level.json',
  'Caves/cafe\u0301.level.json',
  'two/vault [2].level.json',
  'two/tower.level.json',
]
const LEVELS = Object.fromEntries(PATHS.map((path, at) => [path, JSON.stringify(emptyLevel(`Level ${at}`))]))

function gameWith(fields: string, name = 'saga.game.json') {
  const text = `{ "format": "foothold-game", "version": 1, ${fields} }`
  return join(scratchFolder({ ...LEVELS, [name]: text }), name)
}
const namesIn = async (file: string) =>
  (await loadLevelOrGame(file)).levels.map(({ document }) => document.level.name)

describe('a game file', () => {
  it('finds its levels in any case, with accents in either encoding, and without their ending', async () => {
    const file = gameWith('"levels": ["HUB.level.json", "caves/caf\u00e9.level.json", "two/tower"]')
    expect(await namesIn(file)).toEqual(['Level 0', 'Level 1', 'Level 3'])
  })

  it('reads backslashes in paths that come after a bracket or a comment', async () => {
    const file = gameWith('"levels": ["two\\vault [2].level.json", // The 12" one]\n"two\\tower.level.json"]')
    expect(await namesIn(file)).toEqual(['Level 2', 'Level 3'])
  })

  it('is known under the name that a browser gives a second download', async () => {
    const file = gameWith('"levels": ["hub.level.json"]', 'saga.game (1).json')
    expect(await namesIn(file)).toEqual(['Level 0'])
    await expect(loadLevel(file)).rejects.toThrow(
      'a game, not a level. Give it a name that ends in ".game.json".',
    )
  })

  it.each([
    ['"attic.level.json"', 'its level "attic.level.json" is missing'],
    ['"hub.level.json", "hub"', 'its level "hub" is missing'],
    ['"saga.game.json"', 'this is a game, not a level.'],
  ])('is refused with the levels %s', async (levels, message) => {
    await expect(loadGame(gameWith(`"levels": [${levels}]`))).rejects.toThrow(message)
  })

  it('gets a warning for a misspelt field', async () => {
    const { game } = await loadGame(gameWith('"levels": ["hub.level.json"], "varaibles": []'))
    expect(unknownGameFields(game).map(({ message }) => message)).toEqual([
      'The game has the unknown field "varaibles", which is kept but does nothing. Did you mean "variables"?',
    ])
  })
})
