import { InstancedMesh } from 'three'
import { expect, it } from 'vitest'
import { box, deskWith, FLOOR } from '../../viewport/testing/desk.ts'
import type { Tool } from '../../viewport/tools/tool.ts'
import { updateObjects } from '../../../../core/level/edits/objects.ts'
import { childBinding, setValue } from '../../workbench/forms/binding.ts'
import { bindBrush, brush } from './brush.ts'
import { materialFromImages } from './from-images.ts'
import { materialTool } from './material-tool.ts'

const TOOL = { take: materialTool } as Tool
const STONE = { preset: 'stone' } as const
const BRICK = { preset: 'brick', color: '#803020' } as const

it('a drag paints each face that it passes over, in one step, and Shift paints all of an object', () => {
  const desk = deskWith(TOOL, [FLOOR, box('block', [0, 1, 0], [2, 2, 4], { rotation: [0, 90, 0] })])
  desk.hover([0, 1, 1])
  expect(desk.readOuts()).toEqual(['Left of block'])
  desk.drag([
    [0, 1, 1],
    [0, 2, 0],
  ])
  expect(desk.objectOf('block')?.faces).toEqual(['left', 'top'].map((name) => ({ name, material: STONE })))
  expect(desk.stepsTaken()).toBe(1)

  brush.of(desk.editor).setState({ material: BRICK })
  desk.click([0, 1, 1], { shift: true })
  expect(desk.objectOf('block')).toMatchObject({ material: BRICK })
  expect(desk.objectOf('block')?.faces).toBeUndefined()
})

it('Ctrl picks up the material of a face, also after its room is resized', () => {
  const shape = { type: 'room', size: [4, 2, 4], ceiling: false } as const
  const desk = deskWith(TOOL, [box('room', [0, 1, 0], undefined, { shape, material: BRICK })])
  desk.click([-1, 1, -1.75])
  expect(desk.objectOf('room')?.faces).toEqual([{ name: 'inner-back', material: STONE }])
  desk.editor.edit('Resize', (level) =>
    updateObjects(level, ['room'], (room) => ({ ...room, shape: { ...shape, size: [9, 2, 7] } })),
  )
  const held = () => brush.of(desk.editor).getState().material
  desk.click([0, 0.25, 0], { ctrl: true })
  expect(held()).toEqual(BRICK)
  desk.click([3, 1, -3.25], { ctrl: true })
  expect(held()).toEqual(STONE)
})

it('a part of an instance is painted in its prefab, and what is locked is left alone', () => {
  const desk = deskWith(TOOL, [
    { ...FLOOR, locked: true },
    box('pillar', [-4, 1, 0]),
    { id: 'copy', instanceOf: 'pillar', position: [0, 1, 0] },
  ])
  desk.click([3, 0, 3])
  expect(desk.stepsTaken()).toBe(0)
  desk.click([0, 1.5, 0])
  expect(desk.objectOf('pillar')?.faces).toEqual([{ name: 'top', material: STONE }])
})

it('boxes of any size and place, and like pillars, share draw calls when aligned to the world', () => {
  const look = { material: BRICK, faces: [{ name: 'top', material: STONE }] }
  const pieces = Array.from({ length: 40 }, (_, n) => [
    box(`wall-${n}`, [n * 1.37, n, 0], [1 + n / 7, 2, 1], { ...look, rotation: [0, n, 0] }),
    { id: `pillar-${n}`, position: [n * 1.37, 1, 5], shape: { type: 'cylinder', size: [1, 2, 1] }, ...look },
  ])
  let calls = 0
  deskWith(undefined, pieces.flat()).viewport.scene.surfaces.traverse(
    (one) => (calls += +(one instanceof InstancedMesh)),
  )
  expect(calls).toBe(5)
})

it.each([
  [['t/wall_nor_gl_2k.jpg', 't/wall_rough_2k.jpg', 't/wall_ao_2k.jpg', 't/wall_diff_2k.jpg'], 3, 0, 1],
  [['Brick01_NormalDX.png', 'Brick01_Color.png', 'Brick01_NormalGL.png', 'Brick01_Roughness.png'], 1, 2, 3],
  [['rough_wall_n.png', 'rough_wall.png'], 1, 0, -1],
  [['old_rough_plaster.png'], 0, -1, -1],
])('%j are told apart by their names', (paths, texture, normal, roughness) => {
  expect(materialFromImages(paths)).toEqual({
    texture: paths[texture],
    normalMap: paths[normal],
    roughnessMap: paths[roughness],
    align: 'world',
  })
})

it.each([
  ['color', 'red', 'must be a colour'],
  ['texture', '../up.png', "must be a path inside the level's folder"],
])('the material in the hand refuses a bad %s, and says why', (field, value, why) => {
  const { editor } = deskWith(TOOL, [FLOOR])
  setValue(childBinding(bindBrush(editor, STONE), field), value)
  expect(brush.of(editor).getState().material).toEqual(STONE)
  expect(JSON.stringify(editor.notices.store.getState().notices)).toContain(why)
})
