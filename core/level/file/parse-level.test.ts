import { expect, test } from 'vitest'
import { playerOf } from '../schema/level.ts'
import { formatLevel } from './format-level.ts'
import { parseLevel } from './parse-level.ts'

const clean = `{
  "format": "foothold-level",
  "version": 1,
  "name": "Vault \\"№1\\" 🗝",
  "scripts": [
    "scripts/tower.ts"
  ],
  "objects": [
    { "id": "hall", "shape": { "type": "mesh", "source": "assets/new/hall.fbx" } },
    { "id": "start", "position": [0, 0, 4], "role": { "type": "spawn" }, "mood": { "calm": true } }
  ],
  "studio": "ours"
}
`
const read = (text) => parseLevel(text, 'a.level.json')
const withObjects = (...objects) => JSON.stringify({ format: 'foothold-level', version: 1, objects })

test('a saved level, unknown fields and all, is saved again to the letter', () => {
  expect(formatLevel(read(clean).level)).toBe(clean)
})

test.each([
  ['a byte order mark', Buffer.from(`\uFEFF${clean}`)],
  ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ['CRLF', clean.replaceAll('\n', '\r\n')],
  ['trailing commas', clean.replace('4]', '4,]').replace('"ours"', '"ours",')],
  [
    'another key order',
    clean.replace('"id": "start", "position": [0, 0, 4]', '"position": [0, 0, 4], "id": "start"'),
  ],
  ['doubled backslashes', clean.replaceAll('/', '\\\\')],
  ['single backslashes', clean.replaceAll('/', '\\')],
  ['escaped slashes', clean.replaceAll('/', '\\/')],
  ['a roundabout path', clean.replace('assets/', './old/../assets//')],
])('a level typed with %s reads the same', (_, typed) => {
  expect(formatLevel(read(typed).level)).toBe(clean)
})

test('comments are read past, and noted', () => {
  expect(read(clean).hasComments).toBe(false)
  expect(read(clean.replace('"version"', '// why\n/* and how */ "version"'))).toEqual({
    ...read(clean),
    hasComments: true,
  })
})

test('the player has defaults', () => {
  expect(playerOf(read(clean).level)).toMatchObject({ radius: 0.3, jumpHeight: 0.9 })
})

test.each([
  ['', 'a.level.json: the file is empty.'],
  ['[1]', /not a level/],
  [clean.replace('1,', '1'), 'a.level.json:4:3: a comma is missing before this.'],
  [clean.slice(0, clean.indexOf('  ],\n  "studio"')), /cut short/],
  [clean.replace('  "name"', '<<<<<<< HEAD\n  "name"'), /:4:1: this is a merge conflict mark/],
  [clean.replace('"version": 1', '"version": 7'), /:3:14: this level is in format version 7/],
  [clean.replace('"version": 1', '"version": 1, "version": 1'), /"version" is given twice/],
  [
    clean.replace('0, 4]', '"0", 4]'),
    'a.level.json:10:38: position[1] of "start" must be a number, not "0".',
  ],
  [clean.replace('0, 4]', '1e999, 4]'), /position\[1\] of "start" must be a number, not Infinity/],
  [clean.replace('spawn', 'spwan'), /:10:.*role.type of "start" must be one of "spawn", .*not "spwan"/],
  [clean.replace('assets/', '../'), /:9:.*must be a path inside the level's folder/],
  [clean.replace('assets/', 'C:\\\\'), /must be a path inside/],
  [clean.replace('"start"', '"hall"'), /:10:13: two objects are named "hall"/],
  [
    clean.replace('"scripts"', '"player": { "radius": 1 }, "scripts"'),
    /player.height must be at least twice the radius/,
  ],
  [withObjects({ id: 'a', shape: { type: 'box' } }), /shape.size of "a" is missing/],
  [withObjects({ id: 'a', parent: 'b' }, { id: 'b', parent: 'a' }), /"a" is inside itself/],
  [withObjects({ id: 'a' }, { id: 'b', parent: 'a', instanceOf: 'a' }), /"a" is inside itself/],
  ['['.repeat(100_000), /nested more than 100 deep/],
])('wrong level %# is refused with its place and cause', (text, message) => {
  expect(() => read(text)).toThrow(message)
})

test('instances that double thirty times over are refused without being made', () => {
  const layers = Array.from({ length: 30 }, (_, n) => [
    { id: `g${n + 1}` },
    ...['a', 'b'].map((side) => ({ id: side + n, parent: `g${n + 1}`, instanceOf: `g${n}` })),
  ])
  expect(() => read(withObjects({ id: 'g0' }, ...layers.flat()))).toThrow(/more than 500000 objects/)
})
