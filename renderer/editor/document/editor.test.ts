import { expect, test, vi } from 'vitest'
import { seeded } from '../../../core/collision/testing/wander.ts'
import { ungroup } from '../../../core/level/edits/group.ts'
import { addObjects } from '../../../core/level/edits/objects.ts'
import { lastStep } from '../../../core/level/history.ts'
import { emptyLevel } from '../../../core/level/schema/level.ts'
import { box } from '../../../core/play/testing/levels.ts'
import { Editor, isDirty } from './editor.ts'
import { toggleIsolation } from './isolation.ts'
import { deleteSelection, renameObject } from './organise.ts'
import { levelStore } from './per-level.ts'
import { addScripts, withText } from './script-edits.ts'
import { travelInScripts } from './script-history.ts'

vi.mock('../backend/client.ts', () => ({ call: async () => ({}), onBackendEvent: () => () => {} }))

function editorOf(...ids: string[]) {
  const objects = ids.map((id) => box(id, [0, 0, 0], [1, 1, 1]))
  return new Editor(
    { id: 'p', name: 'Test' },
    { level: { ...emptyLevel('Test'), objects }, scripts: { 'a.ts': '' } },
  )
}
const inSight = ({ level, state }: Editor) =>
  level.objects.map(({ id }) => id).filter((id) => !state.setAside?.has(id))
const add = (editor: Editor, id: string) => editor.edit('Add', (level) => addObjects(level, [{ id }]))
const type = (editor: Editor, text: string) =>
  editor.editDocument('Type', (document) => withText(document, 'a.ts', text))

test('what is isolated stays in sight when it is renamed, added to, and all of that is undone', () => {
  const editor = editorOf('room', 'yard')
  editor.select(['room'])
  toggleIsolation(editor)
  renameObject(editor, 'room', 'hall')
  renameObject(editor, 'yard', 'court')
  add(editor, 'crate')
  expect(inSight(editor)).toEqual(['hall', 'crate'])
  editor.travelTo(0)
  expect(inSight(editor)).toEqual(['room'])
})

test('what a level keeps is its own, and ends when it closes', () => {
  const counter = levelStore({ count: 0 })
  const [first, second, stop] = [editorOf(), editorOf(), vi.fn()]
  counter.of(first).setState({ count: 1 })
  first.notify('A file is missing.', 'error')
  first.onClose(stop)
  first.close()
  expect(stop).toHaveBeenCalledOnce()
  expect([counter.of(second).getState(), second.notices.store.getState()]).toEqual([
    { count: 0 },
    { notices: [] },
  ])
})

test('undo in the code passes over edits of the level, and so does redo', () => {
  const editor = editorOf()
  const now = () => [editor.document.scripts['a.ts'], inSight(editor).join()]
  type(editor, 'one')
  add(editor, 'crate')
  type(editor, 'two')
  add(editor, 'barrel')
  const seen = ([-1, -1, -1, 1] as const).map((way) => (travelInScripts(editor, way), now()))
  expect(seen).toEqual(['one', '', '', 'one'].map((text) => [text, 'crate,barrel']))
  editor.travelTo(0)
  expect(now()).toEqual(['', ''])
})

test('however the code is undone, the level counts as saved only when it is as it was saved', () => {
  const random = seeded(1)
  for (let round = 0; round < 200; round++) {
    const editor = editorOf()
    let saved = editor.document
    for (let step = 0; step < 25; step++) {
      const acts = [
        () => type(editor, `text ${step}`),
        () => add(editor, `object ${step}`),
        () => travelInScripts(editor, -1),
        () => travelInScripts(editor, 1),
        () => editor.undo(),
        () => editor.redo(),
        () => (editor.markSaved(lastStep(editor.state.history)), (saved = editor.document)),
      ]
      acts[Math.floor(random() * acts.length)]()
      if (!isDirty(editor.state)) expect(editor.document).toEqual(saved)
    }
  }
})

test('a change to both code and level is not undone past later edits, and says so', () => {
  const editor = editorOf()
  editor.editDocument('Add', (document) => addScripts(document, { 'b.ts': '' }))
  add(editor, 'crate')
  expect(travelInScripts(editor, -1)).toEqual([])
  expect([editor.state.history.done, editor.notices.store.getState().notices]).toMatchObject([
    2,
    [{ message: expect.stringContaining('Edit > Undo') }],
  ])
})

test('Delete spares what is locked, in a locked group or round a locked child, and says so', () => {
  const editor = editorOf()
  const objects = [
    { id: 'free' },
    { id: 'safe', locked: true },
    { id: 'gold', parent: 'safe' },
    { id: 'hall' },
    { id: 'pillar', parent: 'hall', locked: true },
    { id: 'rug', parent: 'hall' },
  ]
  editor.edit('Add', (level) => addObjects(level, objects), { select: ['free', 'gold', 'hall', 'rug'] })
  deleteSelection(editor)
  expect(inSight(editor)).toEqual(['safe', 'gold', 'hall', 'pillar'])
  expect(editor.notices.store.getState().notices).toMatchObject([
    { message: expect.stringContaining('"gold" and "hall"') },
  ])
})

test('an isolated group stays in sight when it is ungrouped', () => {
  const editor = editorOf('yard')
  editor.edit('Add', (level) => addObjects(level, [{ id: 'hall' }, { id: 'rug', parent: 'hall' }]), {
    select: ['hall'],
  })
  toggleIsolation(editor)
  editor.edit('Ungroup', (level, tell) => ungroup(level, ['hall'], tell))
  expect(inSight(editor)).toEqual(['rug'])
})
