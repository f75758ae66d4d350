import { expect, test } from 'vitest'
import { emptyLevel } from '../../../core/level/schema/level.ts'
import { declareVariable } from '../features/code/declare-variable.ts'
import { addScripts, findPathFault, pathFor, removeScript, renameScript } from './script-edits.ts'
import { changeBetween } from '../features/code/text-change.ts'

const documentOf = (scripts: Record<string, string>) =>
  addScripts({ level: emptyLevel(''), scripts: {} }, scripts)

test('a bare name goes in the scripts folder, and a path stays as it is', () => {
  expect(['vault', 'old.js', 'lib\\doors', './🗝 key'].map(pathFor)).toEqual([
    'scripts/vault.ts',
    'scripts/old.js',
    'lib/doors.ts',
    'scripts/🗝 key.ts',
  ])
})

test.each(['../out', '/root', 'C:\\a', 'a//b', 'what?', 'con', 'foothold.d', 'MAIN', 'x'.repeat(200)])(
  'the name %s is refused',
  (name) => expect(findPathFault(pathFor(name), ['scripts/main.ts'])).toBeDefined(),
)

test.each(['console', "it's 2", 'acts/one.two'])('the name %s is allowed', (name) =>
  expect(findPathFault(pathFor(name), ['scripts/main.ts'])).toBeUndefined(),
)

test('renaming a script keeps its place in the order, the imports of it, and its own', () => {
  const before = documentOf({
    'scripts/doors.ts': "import { x } from './shared'",
    'scripts/main.ts': `import { a } from './doors'\nimport "./doors.ts"\nimport './doorstep'`,
  })
  const { level, scripts } = renameScript(before, 'scripts/doors.ts', "lib/Bo's.ts")
  expect(level.scripts).toEqual(["lib/Bo's.ts", 'scripts/main.ts'])
  expect(scripts).toEqual({
    "lib/Bo's.ts": "import { x } from '../scripts/shared'",
    'scripts/main.ts': `import { a } from '../lib/Bo\\'s'\nimport "../lib/Bo's.ts"\nimport './doorstep'`,
  })
})

test('adding a file again keeps the unsaved text, and deleting the last script leaves no trace', () => {
  const edited = documentOf({ 'a.ts': 'new' })
  expect(addScripts(edited, { 'a.ts': 'old' })).toEqual(edited)
  expect(removeScript(edited, 'a.ts')).toStrictEqual({ level: emptyLevel(''), scripts: {} })
})

test('a change in a text splits no emoji', () => {
  expect(changeBetween('a🚪b', 'a🚫b')).toEqual({ start: 1, end: 3, inserted: '🚫' })
  expect(changeBetween('aa', 'aaa')).toEqual({ start: 2, end: 2, inserted: 'a' })
})

test('a top-level variable becomes one of the level', () => {
  const text = 'let n = -2;\r\non.start(() => console.log(n++, { n }))'
  const uses = [...text.matchAll(/\bn\b/g)].map(({ index }, order) => ({
    at: index,
    isShorthand: order === 2,
  }))
  const { level, scripts } = declareVariable(documentOf({ 'a.ts': text }), {
    path: 'a.ts',
    text,
    line: 1,
    uses,
  })
  expect(level.variables).toEqual([{ id: 'n', value: -2 }])
  expect(scripts['a.ts']).toBe('on.start(() => console.log(variables.n++, { n: variables.n }))')
})
