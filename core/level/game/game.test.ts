import { expect, it } from 'vitest'
import { emptyLevel, type Level } from '../schema/level.ts'
import { findLevel } from './destinations.ts'
import { exitsOf } from './exits.ts'
import { formatGame, parseGame } from './game-file.ts'
import { documentsInGame } from './in-game.ts'
import { newGame } from './schema.ts'

const textWith = (fields: string) => `{\n"format": "foothold-game", "version": 1,\n${fields}\n}`

it('reads a game as people type it, and saves it with its unknown fields', () => {
  const text = textWith('// Ours\n"levels": ["./a.level.json", "two\\tower.level.json",], "studio": "Café",')
  const wide = new Uint8Array(Uint16Array.from(`\uFEFF${text}`, (sign) => sign.charCodeAt(0)).buffer)
  const { game, hasComments } = parseGame(wide, 'saga.game.json')
  expect(game).toMatchObject({ levels: ['a.level.json', 'two/tower.level.json'], studio: 'Café' })
  expect(hasComments).toBe(true)
  expect(parseGame(formatGame(game), '').game).toEqual(game)
})

it.each([
  ['"name": "Saga"', 'levels is missing'],
  ['"levels": []', 'at least one level'],
  ['"levels": ["a.level.json", "./A.level.json"]', 'saga:3:28: "A.level.json" is listed twice'],
  ['"levels": ["x/../../a.level.json"]', "levels[0] must be a path inside the game's folder"],
  ['"levels": ["C:\\games\\a.level.json"]', "inside the game's folder"],
  [`"levels": [${'"a",'.repeat(501)}]`, 'at most 500 levels'],
])('refuses %.60s', (fields, message) => {
  expect(() => parseGame(textWith(fields), 'saga')).toThrow(message)
})

it('asks for an update to read a newer game', () => {
  expect(() => parseGame(textWith('').replace('1', '2'), 'saga')).toThrow('Update Foothold')
})

it('finds a level by any name that can mean only it', () => {
  const paths = ['hub.level.json', 'one/cave.level.json', 'one/end.level.json', 'two/end.level.json']
  const names = ['.\\One\\cave.level.json', 'hub', '../hub.level.json', 'end.level.json', 'cave', 'attic']
  expect(names.map((name) => findLevel(paths, 3, name))).toEqual([1, 0, 0, 3, 1, undefined])
  expect(findLevel(paths, 0, 'end')).toBeUndefined()
})

const withGoals = (...ways: object[]): Level => ({
  ...emptyLevel(''),
  objects: ways.map((way, at) => ({ id: `g${at}`, role: { type: 'goal', ...way } })),
})

it('says where each goal leads, and which are broken', () => {
  const levels = [
    withGoals({ arriveAt: 'g1' }, { leadsTo: 'z' }),
    withGoals({}, { leadsTo: 'a', arriveAt: 'x' }),
  ]
  expect(exitsOf(newGame('', 'id', ['a', 'b']), levels).map(({ to, broken }) => [to, broken?.field])).toEqual(
    [
      [{ type: 'level', level: 1, at: 'g1' }, undefined],
      [{ type: 'nowhere' }, 'leadsTo'],
      [{ type: 'win' }, undefined],
      [{ type: 'level', level: 0 }, 'arriveAt'],
    ],
  )
})

it("gives a level the game's declarations over its own, the other levels' items, and its entrances", () => {
  const game = { ...newGame('', 'id', ['a', 'b']), variables: [{ id: 'coins', value: 5 }] }
  const first = { ...withGoals({ arriveAt: 'g0' }), items: [{ id: 'key', name: 'Brass key' }] }
  const second = {
    ...withGoals({}),
    variables: [
      { id: 'coins', value: 0 },
      { id: 'lit', value: true },
    ],
  }
  const [, { level, ...rest }] = documentsInGame(
    game,
    [first, second].map((level) => ({ level, scripts: {} })),
  )
  expect(level).toMatchObject({ items: first.items, variables: [{ value: 5 }, { value: true }] })
  expect(rest).toMatchObject({ entrances: ['g0'] })
})

it("gives a level the other levels' items, without the objects that they look like there", () => {
  const items = [{ id: 'lamp', name: 'Lamp', looksLike: 'lantern' }]
  const levels = [{ ...emptyLevel('A'), items }, emptyLevel('B')].map((level) => ({ level, scripts: {} }))
  const [own, other] = documentsInGame(newGame('Saga', 'saga', ['a.level.json', 'b.level.json']), levels)
  expect([own.level.items, other.level.items]).toEqual([items, [{ id: 'lamp', name: 'Lamp' }]])
})
