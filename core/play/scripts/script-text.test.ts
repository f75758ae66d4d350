import { expect, it } from 'vitest'
import { findHandlers, findHiddenState, handlerEventsOf, newHandlerText, stringsIn } from './script-text.ts'

it('finds top-level variables that would seem to remember, and no others', () => {
  const text = `// let inComment
let count = 0
export var total = 1
const limit = 3, text = 'let quoted {', pattern = /[{']/
const seen: string[] = []
const table = { a: 1 }
const state = { hits: [0] }
for (let n = 0; n < 3; n++) {}
on.start(() => {
  let local = table.a === 1
  seen.push('x')
  state.hits[0] += 1
})`
  expect(findHiddenState(text).map(({ name, line }) => `${name}:${line}`)).toEqual([
    'count:2',
    'total:3',
    'seen:5',
    'state:7',
  ])
  expect(findHiddenState(text)[0]).toMatchObject({
    column: 5,
    endColumn: 10,
    message: expect.stringContaining('variables.count'),
  })
})

it('finds the handlers of an object in text that does not parse', () => {
  const text = `// on.use('gate')\non.turnOn("gate", () => {\ngame.open('gate')\non.useItem('key', 'gate', (\non.use('gate-2'`
  expect(findHandlers(text, 'gate').map(({ handler, line }) => `${handler}:${line}`)).toEqual([
    'turnOn:2',
    'useItem:4',
  ])
})

it.each(['gate', `it's "odd" \\ here`, 'two\nlines'])('writes a handler for %j that it finds again', (id) => {
  const text = newHandlerText(id, 'pickup')
  expect(findHandlers(text, id)).toMatchObject([{ handler: 'pickUp', line: 1 }])
  expect(new Function('on', `return ${text}`)({ pickUp: (named: string) => named })).toBe(id)
})

it('offers the usual event first, and none for plain scenery', () => {
  expect(handlerEventsOf({ role: { type: 'door' } })).toEqual(['on', 'off', 'use'])
  expect(handlerEventsOf({})).toEqual([])
})

it('lists the strings in a script', () => {
  expect(stringsIn(`game.playSound("a.ogg") // 'no'`)).toEqual(['a.ogg'])
})
