import { expect, it } from 'vitest'
import { PRESET_NAMES } from '../../../core/level/materials/presets.ts'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import { box, yard } from '../../../core/play/testing/levels.ts'
import { modelOf, projectOf } from '../testing/projects.ts'
import { readGltf } from '../testing/readers.ts'
import { validateModel } from '../validate-model.ts'
import { compressModel } from './compress.ts'

const BRICK = { material: { preset: 'brick' } } as const
const OWN = { texture: 'brick.png', normalMap: 'brick.png', roughnessMap: 'brick.png' }
const OBJECTS: LevelObject[] = [
  box('wall', [0.3, 1.1, -4], [3, 2, 0.4], undefined, { ...BRICK, faces: [{ name: 'top', material: OWN }] }),
  box('next', [3.1, 0.7, -4], [0.4, 1, 2.6], undefined, {
    ...BRICK,
    rotation: [0, 90, 0],
    scale: [-1, 2, 1],
  }),
  box('window', [0, 1, -4], [1, 1, 1], { type: 'cut' }),
  { id: 'pillar', position: [4, 1, 2], shape: { type: 'cylinder', size: [1, 2, 1] }, ...BRICK },
  { id: 'wedge', position: [-4, 0, 2], shape: { type: 'mesh', source: 'wedge.obj' }, ...BRICK },
  { id: 'own', position: [-4, 0, -2], shape: { type: 'mesh', source: 'wedge.obj' }, material: OWN },
]

it('maps and faces are exported validly, neighbours line up, and collision is as without them', async () => {
  const model = await modelOf(projectOf(yard(OBJECTS)))
  for (const { glb } of [model, await compressModel(model)])
    expect(await validateModel(glb)).toEqual({ errors: [], warnings: [] })

  const nodes = (await readGltf(model.glb)).getRoot().listNodes()
  const nodeOf = (id: string) => nodes.find((node) => node.getName() === `${id}_mesh`)!
  const primitivesOf = (id: string) => nodeOf(id).getMesh()!.listPrimitives()
  expect(primitivesOf('wall')).toHaveLength(2)
  for (const primitive of ['wall', 'pillar', 'wedge', 'own'].flatMap(primitivesOf)) {
    const material = primitive.getMaterial()!
    const maps = [
      material.getBaseColorTexture(),
      material.getNormalTexture(),
      material.getMetallicRoughnessTexture(),
    ]
    expect(maps).not.toContain(null)
  }

  let seen = 0
  for (const id of ['wall', 'next']) {
    const m = nodeOf(id).getWorldMatrix()
    const bricks = primitivesOf(id).find((one) => one.getMaterial()!.getName() !== 'Paint ffffff')!
    const read = (name: string, vertex: number) =>
      bricks.getAttribute(name)!.getElement(vertex, [] as number[])
    const turned = ([x, y, z]: number[]) =>
      [0, 1, 2].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z)
    for (let vertex = 0; vertex < bricks.getAttribute('POSITION')!.getCount(); vertex++) {
      if (turned(read('NORMAL', vertex))[2] < 0.99) continue
      const [x, y] = turned(read('POSITION', vertex))
      const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4))
      expect(read('TEXCOORD_0', vertex)).toEqual(near([(x + m[12]) / 2, -(y + m[13]) / 2]))
      expect([...turned(read('TANGENT', vertex)), read('TANGENT', vertex)[3]]).toEqual(near([1, 0, 0, 1]))
      seen++
    }
  }
  expect(seen).toBeGreaterThan(12)

  const bare = OBJECTS.map((object) => ({ ...object, material: undefined, faces: undefined }))
  expect((await modelOf(projectOf(yard(bare)))).baked).toEqual(model.baked)
})

it('every built-in material has its three images', async () => {
  const walls = PRESET_NAMES.map((preset, n) =>
    box(preset, [n, 1, -4], [1, 1, 1], undefined, { material: { preset } }),
  )
  const { glb } = await modelOf(projectOf(yard(walls)))
  expect((await readGltf(glb)).getRoot().listTextures()).toHaveLength(3 * PRESET_NAMES.length)
})
