import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { diff } from '../../core/level/patch.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { userFolder } from '../files/user-folders.ts'
import { loadLevel } from '../project/load-level.ts'
import { floorObj, level, levelText, meshObject, textOf, TEXTURED_FLOOR } from '../project/testing/levels.ts'
import { asNewUser, connect, startBackend } from './testing/page.ts'

beforeEach(asNewUser)

const named = (name) => ({ level: level({ name }), scripts: {} })
const levelFile = (files = {}) =>
  join(scratchFolder({ 'a.level.json': levelText(), ...files }), 'a.level.json')

describe('starting', () => {
  test('opens a sample the first time, then whatever was open last', async () => {
    const { call, openLevel } = startBackend()
    const [first] = await call('samples.list')
    expect(await call('start')).toMatchObject({ sample: first.id })
    const path = levelFile()
    const { projectId } = await openLevel(path)
    expect(await startBackend().call('start')).toMatchObject({ path })
    await call('level.close', { projectId, isLast: true })
    expect(Object.keys(await startBackend().call('start'))).toEqual(['extensions'])
  })

  test('a file asked for before the page has started is its first, and one after is an event', async () => {
    const { call, next, open } = startBackend()
    const [early, late] = [levelFile(), levelFile()]
    open(early)
    expect(await call('start')).toMatchObject({ path: early })
    open(late)
    expect((await call('level.open', await next('open-requested'))).project.path).toBe(late)
  })

  test('recent levels are newest first, without those that have gone', async () => {
    const { call, openLevel } = startBackend()
    const [a, b, gone] = [levelFile(), levelFile(), levelFile()]
    for (const path of [a, b, gone, a]) await openLevel(path)
    rmSync(gone)
    expect((await call('recent.list')).map(({ path }) => path)).toEqual([a, b])
  })

  test('a sample opens as a never-saved copy, which closing removes', async () => {
    const { call, close } = startBackend()
    const [{ id, path }] = await call('samples.list')
    const { project, document } = await call('samples.open', { id })
    expect(project.path).toBeUndefined()
    expect(document).toEqual((await loadLevel(path)).document)
    await close()
    expect(readdirSync(join(userFolder('data'), 'unsaved'))).toEqual([])
  })
})

describe('unsaved work', () => {
  test('of a never-saved level comes back with its scripts and meshes, once its editor has gone', async () => {
    const first = startBackend()
    const { project, document } = await first.call('level.new', { name: 'Draft' })
    const projectId = project.id
    const mesh = await first.job('copy-in', {
      projectId,
      path: await first.pick(join(scratchFolder(TEXTURED_FLOOR), 'floor.obj')),
    })
    const withScript = { ...document, scripts: { 'gone.ts': '' } }
    const edited = { level: level({ objects: [meshObject(mesh.path)] }), scripts: { 'a.ts': 'work' } }
    await first.call('level.journal', { projectId, document: withScript })
    await first.call('level.journal', { projectId, patch: diff(withScript, edited) })

    const second = startBackend()
    expect(await second.call('unsaved.list')).toEqual([])
    await first.close()
    const [work] = await second.call('unsaved.list')
    expect((await second.call('unsaved.restore', work)).document).toEqual(edited)
    const { info } = await second.job('import', { projectId, source: mesh.path, options: {} })
    expect(info).toMatchObject({ triangles: 2, missingTextures: [] })
    expect(await second.call('unsaved.list')).toEqual([])
  })

  test('is offered to a reloaded page, and the old page is served no more', async () => {
    const { call, openLevel, handle } = startBackend()
    const path = levelFile()
    const { projectId } = await openLevel(path)
    await call('level.journal', { projectId, document: named('Mine') })
    expect(await connect(handle).call('unsaved.list')).toMatchObject([{ name: 'a', path }])
    await expect(call('level.save', { projectId, document: named('Stale') })).rejects.toThrow('another tab')
  })

  test('does not overwrite what changed on disk while it waited', async () => {
    const first = startBackend()
    const path = levelFile()
    const { projectId } = await first.openLevel(path)
    await first.call('level.journal', { projectId, document: named('Mine') })
    await first.close()
    writeFileSync(path, levelText({ name: 'Theirs' }))
    const { call } = startBackend()
    const { document } = await call('unsaved.restore', { id: projectId })
    expect(await call('level.save', { projectId, document })).toMatchObject({ status: 'changed-outside' })
  })

  test.each([
    ['level.save', { document: named('Mine') }],
    ['level.close', {}],
    ['level.journal', {}],
  ])('is not offered after %s', async (route, input) => {
    const { call, openLevel, close } = startBackend()
    const { projectId } = await openLevel(levelFile())
    await call('level.journal', { projectId, document: named('Earlier') })
    await call(route, { projectId, ...input })
    await close()
    expect(await startBackend().call('unsaved.list')).toEqual([])
  })
})

test('a journal entry that crosses a save, or the closing of its level, is no error', async () => {
  const { call, openLevel, close } = startBackend()
  const { projectId } = await openLevel(levelFile())
  const [first, second] = [named('First'), named('Second')]
  await call('level.journal', { projectId, document: first })
  await call('level.save', { projectId, document: first })
  await call('level.journal', { projectId, patch: diff(first, second) })
  await call('level.close', { projectId })
  await call('level.journal', { projectId, document: second })
  await close()
  expect(await startBackend().call('unsaved.list')).toEqual([])
})

describe('saving', () => {
  test('under a new name renames a level, unless the designer has named it', async () => {
    const { call, pick } = startBackend()
    const { project } = await call('level.new', { name: 'Untitled' })
    async function nameAfterSaving(name, stem) {
      const path = await pick(join(scratchFolder({}), `${stem}.level.json`), 'write')
      await call('level.saveAs', { projectId: project.id, document: named(name), path })
      return JSON.parse(textOf(path)).name
    }
    expect(await nameAfterSaving('Untitled', 'vault')).toBe('vault')
    expect(await nameAfterSaving('vault', 'crypt')).toBe('crypt')
    expect(await nameAfterSaving('The Crypt', 'tomb')).toBe('The Crypt')
  })

  test('drops comments only once the designer has been told', async () => {
    const { call, openLevel } = startBackend()
    const path = levelFile({ 'a.level.json': `// Mind the gap\n${levelText()}` })
    const opened = await openLevel(path)
    expect(await call('level.save', opened)).toEqual({ status: 'has-comments' })
    expect(textOf(path)).toContain('Mind the gap')
    await call('level.save', { ...opened, dropComments: true })
    expect(await call('level.save', opened)).toEqual({ status: 'saved' })
  })

  test('a change outside is reported and can be reloaded, and our own save is not reported', async () => {
    const { call, next, openLevel } = startBackend()
    const path = levelFile({ 'a.level.json': levelText({ scripts: ['a.ts'] }), 'a.ts': 'old' })
    const { projectId, document } = await openLevel(path)
    await call('level.save', { projectId, document })
    writeFileSync(join(path, '../a.ts'), 'new')
    expect(await next('level-changed')).toEqual({ projectId, paths: ['a.ts'] })
    expect((await call('level.reload', { projectId })).scripts).toEqual({ 'a.ts': 'new' })
  })

  async function saveElsewhere(filesThere) {
    const { call, openLevel, pick } = startBackend()
    const fields = {
      scripts: ['a.ts'],
      solutions: ['win.json'],
      objects: [meshObject('floor.obj'), meshObject('missing.obj')],
    }
    const files = {
      'a.level.json': levelText(fields),
      'a.ts': "play('ring.ogg')",
      'ring.ogg': 'x',
      'win.json': '{}',
      'unused.obj': floorObj(),
    }
    const opened = await openLevel(levelFile({ ...TEXTURED_FLOOR, ...files }))
    const folder = scratchFolder(filesThere)
    const path = await pick(join(folder, 'b.level.json'), 'write')
    return { folder, path, ...(await call('level.saveAs', { ...opened, path })) }
  }

  test('as another file copies what the level uses, and nothing else', async () => {
    const { folder, path, project, movedDocument } = await saveElsewhere({})
    expect(project).toMatchObject({ name: 'b', path })
    expect(movedDocument).toBeUndefined()
    expect(readdirSync(folder).sort().join(' ')).toBe(
      'a.ts b.level.json floor.mtl floor.obj foothold.d.ts ring.ogg stone.png tsconfig.json win.json',
    )
  })

  test("as another file leaves that folder's files alone, and moves its own aside", async () => {
    const { folder, path, movedDocument } = await saveElsewhere({ 'floor.mtl': 'theirs', 'a.ts': 'theirs' })
    expect([textOf(folder, 'floor.mtl'), textOf(folder, 'a.ts')]).toEqual(['theirs', 'theirs'])
    expect(movedDocument.level.objects.map(({ shape }) => shape.source)).toEqual([
      'b/floor.obj',
      'missing.obj',
    ])
    expect((await loadLevel(path)).document).toEqual(movedDocument)
    expect(movedDocument.scripts).toEqual({ 'b/a.ts': "play('ring.ogg')" })
    expect(existsSync(join(folder, 'b/stone.png'))).toBe(true)
  })
})
