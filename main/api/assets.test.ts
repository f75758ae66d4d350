import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { beforeEach, expect, test } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { floorObj, levelText, textOf, TEXTURED_FLOOR } from '../project/testing/levels.ts'
import { asNewUser, startBackend } from './testing/page.ts'

beforeEach(asNewUser)

async function openProject(files = {}, folder = scratchFolder({ 'a.level.json': levelText(), ...files })) {
  const page = startBackend()
  const { projectId } = await page.openLevel(join(folder, 'a.level.json'))
  const read = (source) => page.job('import', { projectId, source, options: {} })
  const bringIn = async (path) => (await page.job('copy-in', { projectId, path: await page.pick(path) })).path
  return { ...page, folder, projectId, read, bringIn }
}

test("a mesh's picture and collider are served by its key", async () => {
  const { read, request } = await openProject(TEXTURED_FLOOR)
  const { key } = (await read('floor.obj')).info
  expect(await (await request('visual', { key })).text()).toMatch(/^glTF/)
  const body = await (await request('collider', { key, mode: 'mesh' })).arrayBuffer()
  const [count] = new Float64Array(body, 0, 1)
  expect(Math.max(...new Float64Array(body, 8, count))).toBe(5)
  expect(new Uint32Array(body, 8 + count * 8)).toHaveLength(6)
})

test('a changed material is reported as its mesh, and a missing mesh when it turns up', async () => {
  const { folder, read, next } = await openProject(TEXTURED_FLOOR)
  await read('floor.obj')
  expect((await read('late.obj')).fault).toMatch(/^late\.obj: .*no such file/)
  writeFileSync(join(folder, 'floor.mtl'), 'newmtl stone\nKd 1 0 0\n')
  expect((await next('files-changed')).paths).toEqual(['floor.obj'])
  writeFileSync(join(folder, 'late.obj'), floorObj())
  expect((await next('files-changed')).paths).toEqual(['late.obj'])
})

test('exporting the original again updates the project, and a half-written one does not', async () => {
  const { folder, read, bringIn, next } = await openProject()
  const original = join(scratchFolder({ 'floor.obj': floorObj(5) }), 'floor.obj')
  const source = await bringIn(original)
  await read(source)
  writeFileSync(original, 'v 0 0')
  expect((await next('warning')).message).toContain('assets/floor.obj was not updated')
  expect(textOf(folder, source)).toBe(floorObj(5))

  writeFileSync(original, floorObj(9))
  expect((await next('files-changed')).paths).toEqual([source])
  expect((await read(source)).info.bounds.max).toEqual([9, 0, 9])
})

test("an original exported while the editor was closed is copied, unless the project's copy changed too", async () => {
  const first = await openProject()
  const outside = scratchFolder({ 'mine.obj': floorObj(1), 'shared.obj': floorObj(2) })
  for (const name of ['mine.obj', 'shared.obj']) await first.bringIn(join(outside, name))
  await first.close()
  for (const name of ['mine.obj', 'shared.obj']) writeFileSync(join(outside, name), floorObj(3))
  writeFileSync(join(first.folder, 'assets/shared.obj'), floorObj(4))

  const { next, folder } = await openProject({}, first.folder)
  expect((await next('warning')).message).toContain("The project's copy was kept")
  expect([textOf(folder, 'assets/mine.obj'), textOf(folder, 'assets/shared.obj')]).toEqual([
    floorObj(3),
    floorObj(4),
  ])
})

test('the meshes in a picked zip can be previewed and brought in, though another zip is broken', async () => {
  const { job, pick, projectId, call } = await openProject()
  const kit = scratchFolder({
    'a.zip': 'not a zip',
    'b.zip': zipSync({ 'floor.obj': Buffer.from(floorObj()) }),
  })
  const { meshes, faults } = await job('find-meshes', { paths: [await pick(kit)] })
  expect(faults).toEqual([expect.stringContaining('a.zip')])
  expect((await job('preview', { path: meshes[0], options: { unit: 'cm' } })).bounds.max[0]).toBeCloseTo(0.05)
  await job('copy-in', { projectId, path: meshes[0] })
  expect(await call('project.files', { projectId })).toMatchObject({
    level: ['a.level.json'],
    mesh: ['assets/floor.obj'],
  })
})

test('an image never takes the place of another, and is served under any name', async () => {
  const { bringIn, request, projectId } = await openProject()
  const name = '石 #1 100%.PNG'
  const [a, b] = ['a', 'b'].map((content) => join(scratchFolder({ [name]: content }), name))
  const paths = [await bringIn(a), await bringIn(b), await bringIn(a)]
  expect(paths).toEqual([`textures/${name}`, 'textures/石 #1 100%-2.PNG', `textures/${name}`])
  const response = await request('project-file', { project: projectId, path: paths[1] })
  expect([response.headers.get('content-type'), await response.text()]).toEqual(['image/png', 'b'])
})

test('pasting copies from a level that the user has opened, and from no other', async () => {
  const { call, openLevel, projectId, folder } = await openProject()
  const [known, unknown] = [0, 1].map(() =>
    join(scratchFolder({ 'a.level.json': levelText(), ...TEXTURED_FLOOR }), 'a.level.json'),
  )
  await openLevel(known)
  const paste = (path) =>
    call('project.copyFrom', {
      projectId,
      from: { projectId: 'old', path },
      paths: ['floor.obj', 'gone.obj'],
    })
  expect(await paste(unknown)).toEqual([])
  expect(await paste(known)).toEqual([['floor.obj', 'floor.obj']])
  expect(existsSync(join(folder, 'stone.png'))).toBe(true)
})

test('the page can touch only what was opened or picked, and write only what was picked for that', async () => {
  const { call, job, pick, request, projectId } = await openProject({ 'notes.txt': 'private' })
  const outside = scratchFolder({ 'b.level.json': levelText(), ...TEXTURED_FLOOR })
  const path = join(outside, 'b.level.json')
  const put = (file) => request('picked', { path: file }, { method: 'PUT', body: 'written' })
  await expect(call('level.open', { path })).rejects.toThrow('not picked')
  await expect(job('preview', { path: join(outside, 'floor.obj'), options: {} })).rejects.toThrow(
    'not picked',
  )
  await expect(job('import', { projectId, source: '../floor.obj', options: {} })).rejects.toThrow('outside')
  for (const name of ['notes.txt', '../stone.png'])
    expect((await request('project-file', { project: projectId, path: name })).status).toBe(422)
  expect(
    (await request('dropped', { drop: 'a', path: '../../b.obj' }, { method: 'PUT', body: '' })).status,
  ).toBe(422)
  expect((await put(await pick(path, 'read'))).status).toBe(422)

  await put(await pick(path, 'write'))
  expect(await (await request('picked', { path })).text()).toBe('written')
})

test("the page's settings are kept under any key, even when written at once", async () => {
  const { call } = startBackend()
  await Promise.all(['theme', '__proto__'].map((key) => call('settings.write', { key, value: { key } })))
  expect(JSON.stringify(await startBackend().call('settings.read'))).toBe(
    '{"theme":{"key":"theme"},"__proto__":{"key":"__proto__"}}',
  )
})

test('a removed mesh comes back when it is read again, and one that another level uses stays', async () => {
  const objects = [{ id: 'floor', shape: { type: 'mesh', source: 'shared.obj' } }]
  const other = JSON.stringify({ format: 'foothold-level', version: 1, objects })
  const files = { 'mine.obj': floorObj(1), 'shared.obj': floorObj(2), 'cellar.level.json': other }
  const { folder, projectId, call, read } = await openProject(files)
  const remove = (source) => call('project.removeMesh', { projectId, source })
  await expect(remove('shared.obj')).rejects.toThrow('used in "cellar"')
  await expect(remove('cellar.level.json')).rejects.toThrow('not a mesh')
  await expect(remove('../outside.obj')).rejects.toThrow('outside')
  await remove('mine.obj')
  expect((await call('project.files', { projectId })).mesh).toEqual(['shared.obj'])
  await read('mine.obj')
  expect(textOf(folder, 'mine.obj')).toBe(floorObj(1))
})
