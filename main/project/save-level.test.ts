import { chmodSync, existsSync, readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { keepBackup, listBackups } from './backups.ts'
import { loadLevel } from './load-level.ts'
import { saveLevel } from './save-level.ts'
import { level, levelText, textOf } from './testing/levels.ts'

async function project(files = {}) {
  const folder = scratchFolder({
    'a.level.json': levelText({ scripts: ['scripts/a.ts'] }),
    'scripts/a.ts': 'let a\r\n',
    ...files,
  })
  const path = join(folder, 'a.level.json')
  return { path, ...(await loadLevel(path)) }
}

test('a level loads with its scripts and what they import, but nothing outside its folder', async () => {
  const folder = scratchFolder({
    'secret.ts': 'secret',
    'in/a.level.json': levelText({ scripts: ['scripts\\a.ts', 'gone.ts'] }),
    'in/scripts/a.ts': `import { b } from './b'\nimport "../lib"\nexport * from './c.js'\nimport '../../secret.ts'`,
    'in/scripts/b.ts': Buffer.from("\uFEFFimport './a.ts' // é", 'utf16le'),
    'in/scripts/c.ts': '',
    'in/scripts/unused.ts': '',
    'in/lib/index.ts': '',
  })
  const { scripts } = (await loadLevel(join(folder, 'in/a.level.json'))).document
  expect(Object.keys(scripts).sort()).toEqual([
    'lib/index.ts',
    'scripts/a.ts',
    'scripts/b.ts',
    'scripts/c.ts',
  ])
  expect(scripts['scripts/b.ts']).toBe("import './a.ts' // é")
})

test('a save rewrites only what changed, and keeps the version that it replaces', async () => {
  const { path, folder, document, baseline } = await project()
  const before = [textOf(path), statSync(join(folder, 'scripts/a.ts')).ino]
  const renamed = { ...document, level: { ...document.level, name: 'New' } }
  expect(await saveLevel(path, renamed, baseline)).toEqual({ status: 'saved' })
  await saveLevel(path, renamed, baseline)

  expect((await loadLevel(path)).document).toEqual(renamed)
  const backups = await listBackups(path)
  expect(backups).toHaveLength(1)
  expect([textOf(backups[0].path), statSync(join(folder, 'scripts/a.ts')).ino]).toEqual(before)
  expect((await loadLevel(backups[0].path)).document).toEqual(document)
})

test.each([
  ['a.level.json', '<<<<<<< HEAD'],
  ['scripts/a.ts', 'theirs'],
  ['scripts/new.ts', 'theirs'],
])('%s, written by another program, is overwritten only with consent', async (name, theirs) => {
  const { path, folder, document, baseline } = await project()
  writeFileSync(join(folder, name), theirs)
  const mine = { ...document, scripts: { 'scripts/a.ts': 'mine', 'scripts/new.ts': 'mine' } }
  expect(await saveLevel(path, mine, baseline)).toEqual({ status: 'changed-outside', paths: [name] })
  expect(textOf(folder, name)).toBe(theirs)

  await saveLevel(path, mine, baseline, { overwrite: true })
  expect(textOf(folder, name)).not.toBe(theirs)
  expect(textOf((await listBackups(path))[0].path, '..', name)).toBe(theirs)
})

test.each([
  ['goes, into the backup', {}, false],
  ['stays if another level uses it', { 'b.level.json': levelText({ scripts: ['scripts/a.ts'] }) }, true],
  ['stays if another level cannot be read', { 'b.level.json': '{' }, true],
])('the old file of a renamed script %s', async (_, files, stays) => {
  const { path, folder, baseline } = await project(files)
  await saveLevel(path, { level: level({ scripts: ['b.ts'] }), scripts: { 'b.ts': '' } }, baseline)
  expect(existsSync(join(folder, 'scripts/a.ts'))).toBe(stays)
  expect(existsSync(join((await listBackups(path))[0].path, '../scripts/a.ts'))).toBe(!stays)
})

test('a save that fails names the file and the cause, and leaves the level whole', async () => {
  const { path, document, baseline } = await project({ blocked: 'a file, not a folder' })
  const before = textOf(path)
  const attempt = (changes) => saveLevel(path, { ...document, ...changes }, baseline)
  await expect(attempt({ scripts: { 'blocked/b.ts': '' } })).rejects.toThrow(/b\.ts: could not be written/)
  await expect(attempt({ scripts: { '../b.ts': '' } })).rejects.toThrow("outside the level's folder")
  await expect(attempt({ level: level({ name: 5 }) })).rejects.toThrow('would not open again')
  expect(textOf(path)).toBe(before)
})

test.skipIf(process.getuid?.() === 0)(
  'a read-only level is reported (not as root, who may write anything)',
  async () => {
    const { path, document, baseline } = await project()
    chmodSync(path, 0o444)
    await expect(saveLevel(path, document, baseline)).rejects.toThrow('permission was denied')
  },
)

test('a save clears away the draft of one that was killed, and no other file', async () => {
  const drafts = ['.a.level.json.0123abcd.tmp', '.other.txt.0123abcd.tmp']
  const { path, folder, document, baseline } = await project(
    Object.fromEntries(drafts.map((name) => [name, ''])),
  )
  for (const name of drafts) utimesSync(join(folder, name), 0, 0)
  await saveLevel(path, document, baseline)
  expect(drafts.map((name) => existsSync(join(folder, name)))).toEqual([false, true])
})

test('backups roll: the last twenty stay, and the first of each day', async () => {
  const day = 86_400_000
  const times = [day, day + 1, ...Array.from({ length: 25 }, (_, at) => 2 * day + at)]
  for (const time of times) await keepBackup('/a.level.json', [['a.level.json', Buffer.from('')]], time)
  expect((await listBackups('/a.level.json')).map(({ time }) => time)).toEqual([
    ...times.slice(-20).reverse(),
    2 * day,
    day,
  ])
})

test('a stray file among the backups neither dates the next one nor is removed', async () => {
  const backUp = (time) => keepBackup('/b.level.json', [['b.level.json', Buffer.from('')]], time)
  await backUp(1000)
  const stray = join(dirname(dirname((await listBackups('/b.level.json'))[0].path)), '20261226120000')
  writeFileSync(stray, '')
  for (const time of [2000, 2000]) await backUp(time)
  expect((await listBackups('/b.level.json')).map(({ time }) => time)).toEqual([2001, 2000, 1000])
  expect(existsSync(stray)).toBe(true)
})

test("an outside editor can check the scripts of all of a project's levels", async () => {
  const ids = (id) => `const id: ObjectId = '${id}'`
  const { path, folder, document, baseline } = await project({
    'b.level.json': levelText({ scripts: ['b.ts'], objects: [{ id: 'marker' }] }),
    'b.ts': ids('marker'),
    'wrong.ts': ids('nothing'),
  })
  await saveLevel(path, document, baseline)
  const { fileNames, options } = ts.parseJsonConfigFileContent(
    JSON.parse(textOf(folder, 'tsconfig.json')),
    ts.sys,
    folder,
  )
  const faults = ts.createProgram(fileNames, { ...options, skipLibCheck: true }).getSemanticDiagnostics()
  expect(faults.map(({ file }) => file.fileName.split('/').at(-1))).toEqual(['wrong.ts'])
})

test("a level without scripts gets no types, and a project's own tsconfig is kept", async () => {
  const plain = scratchFolder()
  await saveLevel(join(plain, 'a.level.json'), { level: level(), scripts: {} }, new Map())
  expect(readdirSync(plain)).toEqual(['a.level.json'])

  const { path, folder, document, baseline } = await project({ 'tsconfig.json': 'ours' })
  await saveLevel(path, document, baseline)
  expect(textOf(folder, 'tsconfig.json')).toBe('ours')
})
