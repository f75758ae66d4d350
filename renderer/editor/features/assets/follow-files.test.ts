import { expect, onTestFinished, test, vi } from 'vitest'
import { moveObjects } from '../../../../core/level/edits/move.ts'
import { splitIntoParts } from '../../../../core/level/parts/split.ts'
import { emptyLevel } from '../../../../core/level/schema/level.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { Editor } from '../../document/editor.ts'
import { withImportOptions } from './asset-edits.ts'
import { followFiles } from './follow-files.ts'

const disk = vi.hoisted(() => ({ parts: {} as Record<string, number> }))
vi.mock('../../backend/client.ts', () => ({ call: async () => ({}), onBackendEvent: () => () => {} }))
vi.mock('../../backend/assets.ts', () => ({ fetchAssetInfo: async (_, __, options) => read(options) }))

/** Each part is a cube at some distance along X. */
function read({ unit = 'm' } = {}) {
  const size = unit === 'cm' ? 0.01 : 1
  const parts = Object.entries(disk.parts).map(([name, x]) => ({
    name,
    origin: [x * size, 0, 0],
    bounds: { min: [0, 0, 0], max: [size, size, size] },
  }))
  return { reading: { metresPerUnit: size, up: 'y' }, parts }
}

async function open({ hasRecord = true, meanwhile = {} } = {}) {
  disk.parts = { floor: 0, door: 100, crate: 200 }
  const whole = { ...emptyLevel('A'), objects: [{ id: 'hall', shape: { type: 'mesh', source: 'hall.obj' } }] }
  const level = splitIntoParts(whole, 'hall', read())
  if (!hasRecord) delete level.objects[0].split
  Object.assign(disk.parts, meanwhile)
  const editor = new Editor({ id: 'test', name: 'Test' }, { level, scripts: {} })
  onTestFinished(() => editor.close())
  followFiles(editor)
  const settle = () => editor.assets.info('hall.obj')
  await settle()
  return {
    editor,
    level,
    settle,
    exportAgain: (parts) => ((disk.parts = parts), editor.assets.reload('hall.obj')),
    doorAt: () => findObject(editor.level, 'door').position[0],
  }
}

test.each([true, false])('an export is one step, with a summary (recorded: %s)', async (hasRecord) => {
  const { editor, level, exportAgain } = await open({ hasRecord })
  await exportAgain(disk.parts)
  expect(editor.level).toBe(level)
  await exportAgain({ floor: 0, door: 150, shelf: 300 })
  expect(editor.notices.store.getState().notices).toMatchObject([
    { message: 'hall.obj has changed. Added: shelf. Moved: door. Removed: crate.' },
  ])
  editor.undo()
  expect(editor.level).toEqual(level)
})

test.each([true, false])('a new unit and its moves are one step (recorded: %s)', async (hasRecord) => {
  const { editor, level, settle, doorAt } = await open({ hasRecord })
  editor.edit('Unit', (now) => withImportOptions(now, ['hall.obj'], { unit: 'cm' }))
  await settle()
  expect([doorAt(), editor.state.history.done]).toEqual([1, 1])
  editor.undo()
  await settle()
  expect(editor.level).toEqual(level)
  editor.redo()
  await settle()
  expect([doorAt(), editor.state.history.done]).toEqual([1, 1])
})

test('an export made while the level was closed is followed when it opens', async () => {
  expect((await open({ meanwhile: { door: 7 } })).doorAt()).toBe(7)
})

test('an export during a drag waits for its end', async () => {
  const { editor, exportAgain, doorAt } = await open()
  const drag = editor.beginGesture('Move')
  await exportAgain({ ...disk.parts, door: 150 })
  drag.update((level) => moveObjects(level, ['door'], { x: 1, y: 0, z: 0 }))
  expect(doorAt()).toBe(101)
  drag.commit()
  await Promise.resolve()
  expect(doorAt()).toBe(151)
})
