import { expect, test } from 'vitest'
import { readCollider } from '../read-collider.ts'
import { importFiles, openVisual, volumeOf } from '../testing/imports.ts'
import { gltfText } from '../testing/samples.ts'

const importNodes = (...nodes: object[]) => importFiles({ 'yard.gltf': gltfText({ nodes }) })
const box = (name: string, rest = {}) => ({ name, mesh: 0, ...rest })
const describeParts = async (...nodes: object[]) =>
  (await importNodes(...nodes)).parts.map(
    ({ name, triangles, collider }) => `${name}: ${triangles} ${collider}`,
  )

test('wrappers and made-up names are not parts, and a door in a doorway is', async () => {
  expect(
    await describeParts(
      { name: 'Sketchfab_model', children: [1] },
      { name: 'RootNode', children: [2, 5] },
      { name: 'Wall', children: [3, 4] },
      box('Wall_Brick_0'),
      box('Object_7'),
      box('Doorway', { children: [6] }),
      box('Door'),
    ),
  ).toEqual(['Wall: 24 visible', 'Doorway: 12 visible', 'Door: 12 visible'])
})

test('repeated names are numbered without taking a name that is in use', async () => {
  const { parts } = await importNodes(box('Pot'), box('Pot'), box('Pot 2'), box('Pot'))
  expect(parts.map(({ name }) => name)).toEqual(['Pot', 'Pot 3', 'Pot 2', 'Pot 4'])
})

test("Godot's endings are honoured", async () => {
  expect(
    await describeParts(
      box('Floor-col'),
      box('Rock_ConvCol.001'),
      box('Fence$colonly'),
      box('Guide-noimp'),
      box('Protocol'),
    ),
  ).toEqual(['Floor: 12 visible', 'Rock.001: 12 own', 'Protocol: 12 visible', 'Fence: 0 own'])
})

test("Unreal's colliders stand in for their mesh, and are not drawn", async () => {
  const small = { scale: [1, 1, 1 / 3] }
  const { key, parts, collider } = await importNodes(
    box('UCX_Arch_01', small),
    box('Arch'),
    box('UBX_Arch_02', small),
  )
  expect(parts).toMatchObject([{ name: 'Arch', triangles: 12, collider: 'own' }])
  expect(volumeOf(collider)).toBeCloseTo(6)
  expect(openVisual(key).json.nodes.filter((node: object) => 'mesh' in node)).toHaveLength(1)
})

test('a blocker under a floor adds to it, and leaves it solid', async () => {
  const { key } = await importNodes(box('Floor', { children: [1] }), box('Edge-colonly'))
  expect(volumeOf(await readCollider(key, { mode: 'mesh' }))).toBeCloseTo(18)
})
