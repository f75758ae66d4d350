import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import * as library from './index.ts'
import { junkRoom, PLAYER, seeded, wanderer } from './testing/wander.ts'

const page = readFileSync(new URL('../../docs/collision.md', import.meta.url), 'utf8')
const examples = [...page.matchAll(/```ts\n(.*?)```/gs)].map(([, code]) => code).join('')
const IMPORT = /^import \{([^}]*)\} from 'foothold\/collision'$/gm

function roughly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 9)
  if (Array.isArray(value)) return value.map(roughly)
  if (typeof value !== 'object') return value
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(part)]))
}

test('the examples in the manual give the results that they show', () => {
  const program = examples
    .replace(IMPORT, 'const {$1} = library;')
    .replace(
      /^(.*) \/\/ → (.*)$/gm,
      (line, code, result) => `check(${code}, ${result}, ${JSON.stringify(line)})`,
    )
  const check = (value, shown, line) => expect({ value }, line).toMatchObject({ value: roughly(shown) })
  expect.assertions(examples.split('→').length - 1)
  new Function('library', 'check', program)(library, check)
})

test('the manual has an example of every export', () => {
  const imported = [...examples.matchAll(IMPORT)].flatMap(([, names]) => names.match(/\w+/g))
  expect(imported.sort()).toEqual(Object.keys(library).sort())
})

// When the walker is changed on purpose, stored replays no longer hold: raise the simulation's version too.
test('a long walk through junk gives the same bits as ever, on any machine', () => {
  const walker = library.createWalker(library.createWorld(junkRoom(seeded(1), 40)), PLAYER)
  const next = wanderer(seeded(2), 5)
  const hash = createHash('sha256')
  walker.teleport(0, 3, 0)
  for (let tick = 0; tick < 20_000; tick++) {
    walker.step(next(), 1 / 60)
    hash.update(JSON.stringify(walker.position))
  }
  expect(hash.digest('hex').slice(0, 16)).toMatchInlineSnapshot(`"daab21c6cc04131d"`)
})
