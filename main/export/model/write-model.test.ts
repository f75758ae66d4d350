import { basename } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { boundsOf } from '../../../core/geometry/bounds.ts'
import { compose, fromPose, toMatrix } from '../../../core/geometry/transform.ts'
import type { Triple } from '../../../core/geometry/vec3.ts'
import { emptyLevel } from '../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../core/level/schema/object.ts'
import { box, yard } from '../../../core/play/testing/levels.ts'
import { hasShared, sharedNote } from '../../files/testing/folders.ts'
import { readNameHint } from '../../import/convert/name-hints.ts'
import { fromNodePose } from '../../import/mesh/node-pose.ts'
import { rounded } from '../../import/testing/imports.ts'
import { loadLevel } from '../../project/load-level.ts'
import { CASE_FILES, modelOf, projectOf, realLevels, SAMPLE_FILES } from '../testing/projects.ts'
import { assimpBounds, boundsIn, hasAssimp, readGltf } from '../testing/readers.ts'
import { validateModel } from '../validate-model.ts'
import { compressModel } from './compress.ts'
import { splitGlb } from './glb-file.ts'
import { cleanName, Names } from './names.ts'
import { posesOf } from './poses.ts'

const CLEAN = { errors: [], warnings: [] }
const near = (values: number[], digits = 3) => values.map((value) => expect.closeTo(value, digits))
const wedge = (id: string, more: Partial<LevelObject> = {}): LevelObject => ({
  id,
  shape: { type: 'mesh', source: 'wedge.obj' },
  ...more,
})

const MEDLEY: LevelObject[] = [
  wedge('stone_col_02', { position: [3, 0, 0] }),
  wedge('twin', { position: [6, 0, 0], rotation: [0, 40, 0] }),
  wedge('painted', { position: [9, 0, 0], material: { color: '#ff0000', glow: 0.5 } }),
  { id: 'squash', position: [0, 5, 0], scale: [3, 1, -0.5] },
  wedge('leaning', { parent: 'squash', rotation: [20, 35, 10] }),
  box('wall', [0, 1, -4], [6, 2, 0.4], undefined, { material: { texture: 'brick.png' } }),
  box('doorway', [0, 1, -4], [1, 2, 1], { type: 'cut' }),
  box('gate', [0, 1, -4], [1, 2, 0.1], { type: 'door', needs: 'key' }, { scale: [1, 1, 2] }),
  box('knob', [0.3, 0, 0.1], [0.1, 0.1, 0.1], undefined, { parent: 'gate' }),
  box('bar', [0.3, 0, 1], [0.1, 0.1, 0.1], undefined, { parent: 'gate' }),
  { id: 'gate 2', instanceOf: 'gate', position: [8, 1, -4] },
  box('key', [1, 1, 1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' }, { absent: true }),
  box('crate', [2, 1, 1], [0.2, 0.2, 0.2], undefined, { rotation: [10, 20, 30] }),
  box('plate', [4, 0, 4], [1, 0.1, 1], { type: 'plate' }),
  box('fence', [-9, 1, 0], [1, 2, 9], { type: 'blocker' }),
  {
    id: 'lava',
    position: [-4, 0, 4],
    shape: { type: 'cylinder', size: [2, 1, 2] },
    role: { type: 'hazard' },
  },
  {
    id: 'rest',
    shape: {
      type: 'painted',
      tiles: [
        [0, 0, 8, 4, 0],
        [0, 4, 4, 4, 0],
      ],
    },
    role: { type: 'safe' },
  },
  { id: 'cabin', position: [-6, 2, -6], role: { type: 'lift' } },
  box('deck', [0, -1, 0], [3, 0.2, 3], undefined, { parent: 'cabin' }),
  box('pedal', [1, 0, 0], [0.5, 0.1, 0.5], { type: 'plate' }, { parent: 'cabin' }),
  box('hatch', [0, 0, 1], [1, 2, 0.1], { type: 'door' }, { parent: 'cabin' }),
  { id: 'torch', position: [0, 3, 0], light: { type: 'spot', angle: 30 } },
]

const medley = await modelOf(projectOf(yard(MEDLEY)))
const json = JSON.parse(JSON.stringify(splitGlb(medley.glb).json))
type Node = typeof json
const nodeOf = (id: string) => json.nodes.find((node: Node) => node.extras?.id === id)
const childrenOf = (node: Node): Node[] => (node.children ?? []).map((child: number) => json.nodes[child])
const bodyOf = (node: Node) => node.extensions?.OMI_physics_body
const meshesOf = (id: string) => childrenOf(nodeOf(id)).flatMap(({ mesh }) => mesh ?? [])
const shapesOf = (id: string, use: string) =>
  childrenOf(nodeOf(id)).flatMap(
    (node) => json.extensions.OMI_physics_shape.shapes[bodyOf(node)?.[use]?.shape] ?? [],
  )

describe('level.glb', () => {
  it('passes the validator with no warning, and requires no extension', async () => {
    expect(await validateModel(medley.glb)).toEqual(CLEAN)
    expect(json.extensionsUsed.sort()).toEqual([
      'KHR_lights_punctual',
      'OMI_physics_body',
      'OMI_physics_shape',
      'OMI_spawn_point',
    ])
    expect(json.extensionsRequired).toBeUndefined()
  })

  it('would fail the validator if it were wrong', async () => {
    const broken = Buffer.from(
      Buffer.from(medley.glb).toString('latin1').replace('"scene":0', '"scene":7'),
      'latin1',
    )
    expect((await validateModel(broken)).errors).not.toEqual([])
  })

  it('is valid for an empty level too', async () => {
    const { glb } = await modelOf(projectOf({ ...emptyLevel('Void'), lighting: { daylight: 0 } }))
    expect(await validateModel(glb)).toEqual(CLEAN)
  })

  it('holds a repeated piece, its collider and a texture once', () => {
    expect(meshesOf('twin')).toEqual(meshesOf('stone_col_02'))
    expect(meshesOf('crate')).toEqual(meshesOf('key'))
    expect(shapesOf('twin', 'collider')).toEqual(shapesOf('stone_col_02', 'collider'))
    expect(json.images).toHaveLength(1)
    const [own, painted] = ['twin', 'painted'].map((id) => json.meshes[meshesOf(id)[0]].primitives[0])
    expect(painted.attributes).toEqual(own.attributes)
    expect(json.materials[painted.material]).toMatchObject({
      emissiveFactor: [0.5, 0, 0],
      extras: { grid: true },
    })
  })

  it('lets a game find a door by its id, and move it with its children', () => {
    expect(nodeOf('gate')).toMatchObject({
      translation: [0, 1, -4],
      extras: { role: { type: 'door', needs: 'key' }, path: { type: 'slide' } },
      extensions: { OMI_physics_body: { motion: { type: 'kinematic' } } },
    })
    expect(childrenOf(nodeOf('gate'))).toContain(nodeOf('knob'))
    expect(childrenOf(nodeOf('gate 2'))).toContain(nodeOf('gate 2/knob'))
    expect(nodeOf('knob').translation).toEqual([0.3, 0, 0.2])
    expect(nodeOf('key').extras.absent).toBe(true)
    expect(nodeOf('start').extensions).toEqual({ OMI_spawn_point: {} })
  })

  it('gives solids colliders, and volumes triggers that an engine can fill', () => {
    expect(shapesOf('gate', 'collider')[0]).toEqual({ type: 'box', box: { size: [1, 2, 0.2] } })
    expect(shapesOf('wall', 'collider')).toMatchObject([{ type: 'trimesh' }])
    expect([meshesOf('fence'), shapesOf('fence', 'collider').length]).toEqual([[], 1])
    expect([meshesOf('lava'), shapesOf('key', 'collider'), nodeOf('doorway')]).toEqual([[], [], undefined])
    expect(shapesOf('lava', 'trigger')).toMatchObject([{ type: 'convex' }])
    expect(shapesOf('rest', 'trigger').map(({ box }) => box.size)).toEqual([
      [2, 1.15, 1],
      [1, 1.15, 1],
    ])
    expect(bodyOf(nodeOf('rest')).trigger).toEqual({ nodes: nodeOf('rest').children })
    expect(nodeOf('rest').extras.returnPoints).toHaveLength(1)
    expect(childrenOf(nodeOf('plate')).map((node) => Object.keys(bodyOf(node) ?? {}))).toEqual([
      [],
      ['collider'],
      ['trigger'],
    ])
  })

  it('makes a door or lift one body with all that it carries, and nests no body in it', () => {
    const collidersOf = (id: string) => childrenOf(nodeOf(id)).filter((node) => bodyOf(node)?.collider)
    const places = (id: string) =>
      collidersOf(id).map(({ extras, translation }) => [extras.object, rounded(translation ?? [0, 0, 0])])
    expect(places('gate')).toEqual([
      ['gate', [0, 0, 0]],
      ['bar', [0.3, 0, 2]],
    ])
    expect(places('cabin')).toEqual([
      ['deck', [0, -1, 0]],
      ['pedal', [1, 0, 0]],
    ])
    expect(places('hatch')).toEqual([['hatch', [0, 0, 0]]])
    const bodiesIn = (node: Node): Node[] =>
      childrenOf(node).flatMap((child) => (bodyOf(child)?.motion ? [child] : bodiesIn(child)))
    for (const id of ['gate', 'cabin', 'hatch'])
      expect([bodyOf(nodeOf(id)).motion.type, bodiesIn(nodeOf(id))]).toEqual(['kinematic', []])
    expect(json.scenes[0].nodes).toContain(json.nodes.indexOf(nodeOf('hatch')))
    expect(nodeOf('hatch')).toMatchObject({ translation: [-6, 2, -5], extras: { parent: 'cabin' } })
    expect(shapesOf('pedal', 'trigger')).toHaveLength(1)
  })

  it('holds the whole puzzle', async () => {
    const puzzle = {
      objective: 'Get out',
      items: [{ id: 'key', name: 'Key', description: 'Brass' }],
      recipes: [{ combine: 'key', with: 'key', makes: 'key' }],
      variables: [{ id: 'rung', value: 0 }],
      dialogues: [{ id: 'hello', text: 'Hello' }],
      wires: [{ from: 'gate', when: 'use', do: [{ type: 'toggle', object: 'knob' }] }],
    }
    const { glb, baked } = await modelOf(projectOf(yard(MEDLEY, puzzle as object), { 'main.ts': 'let a: 1' }))
    const { extras } = splitGlb(glb).json.scenes![0]
    expect(extras).toMatchObject({ ...puzzle, wires: [puzzle.wires[0], {}], scripts: [{ path: 'main.ts' }] })
    const { wires, scripts } = baked.logic
    expect(extras).toMatchObject({ wires, scripts })
    expect(wires.map(({ from }) => from)).toEqual(['gate', 'gate 2'])
    const { stops, lap, path } = medley.baked.logic.tracks[0]
    expect(nodeOf('gate').extras).toMatchObject({ stops, lap, path })
    expect(nodeOf('torch').extras).toMatchObject({ lamp: true, arrival: { position: [0, 3, 0] } })
  })

  it('has lights in candela, or as bright in Godot at 3 m', async () => {
    const intensities = (glb: Uint8Array) =>
      (splitGlb(glb).json.extensions as Node).KHR_lights_punctual.lights.map(
        ({ intensity }: Node) => intensity,
      )
    expect(intensities(medley.glb)).toEqual([20, 1.45])
    const [lamp, sun] = intensities((await modelOf(projectOf(yard(MEDLEY)), { lights: 'godot' })).glb)
    expect([(lamp * Math.PI) / 3, sun * Math.PI]).toEqual(near([20 / 3 ** 2, 1.45]))
  })

  it('scales no physics node or ancestor of one, and gives none a mesh', () => {
    const hasBody = (node: Node): boolean => Boolean(bodyOf(node)) || childrenOf(node).some(hasBody)
    expect(json.nodes.filter(hasBody).length).toBeGreaterThan(20)
    expect(json.nodes.filter((node: Node) => hasBody(node) && (node.scale || 'mesh' in node))).toEqual([])
  })

  it('draws a sheared and mirrored piece just where it collides', async () => {
    const { collision, logic } = medley.baked
    const corners = [...collision.indices].filter(
      (_, at) => logic.objectIds[collision.objects[Math.floor(at / 3)]] === 'leaning',
    )
    const { min, max } = boundsOf(
      corners.flatMap((vertex) => [...collision.positions.subarray(vertex * 3, vertex * 3 + 3)]),
    )
    expect(boundsIn(await readGltf(medley.glb), 'leaning')).toEqual(near([...min, ...max], 5))
  })

  it.runIf(hasAssimp)('has the same bounds in assimp, nested as it is', async () => {
    const { glb } = await modelOf(projectOf({ ...emptyLevel('Medley'), objects: MEDLEY }))
    expect(assimpBounds(glb)).toEqual(near(boundsIn(await readGltf(glb))))
  })

  it('holds any transform in at most two nodes', () => {
    const triple = (min: number, max: number) =>
      fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 }) as fc.Arbitrary<Triple>
    const holds = fc.property(
      triple(-180, 180),
      triple(1, 50),
      fc.boolean(),
      (rotation, [x, y, z], mirrored) => {
        const transform = compose(
          fromPose({ scale: [x, mirrored ? -y : y, z / 10] }),
          fromPose({ rotation, position: rotation }),
        )
        expect(toMatrix(posesOf(transform).map(fromNodePose).reduce(compose))).toEqual(
          near(toMatrix(transform), 3),
        )
      },
    )
    fc.assert(holds, { seed: 1 })
  })

  it('keeps its triangles when it is compressed', async () => {
    const { glb, sizes } = await compressModel(medley)
    const cornersOf = async (file: Uint8Array) =>
      (await readGltf(file))
        .getRoot()
        .listMeshes()
        .map((mesh) => {
          const [primitive] = mesh.listPrimitives()
          const values = ['POSITION', 'TEXCOORD_0'].map((name) => primitive.getAttribute(name))
          return Array.from(primitive.getIndices()!.getArray()!, (vertex) =>
            String(values.map((list) => list?.getElement(vertex, []))),
          ).sort()
        })
    expect(await cornersOf(glb)).toEqual(await cornersOf(medley.glb))
    expect(await validateModel(glb)).toEqual(CLEAN)
    expect(sizes[0].bytes).toBeLessThan(medley.sizes[0].bytes)
  })
})

describe('names', () => {
  it.each([
    ['stone_col_02', 'stoneCol_02'],
    ['Wall-ColOnly', 'WallColOnly'],
    ['a$noimp b', 'a_noimp b'],
    ['pillar.col.001', 'pillarCol_001'],
    ['cart/wheel', 'cartWheel'],
    ['UCX_rock', 'UCX-rock'],
    ['column_2', 'column_2'],
  ])('turns %s into %s', (name, clean) => {
    expect(cleanName(name)).toBe(clean)
    expect(readNameHint(clean)).toEqual({ name: clean })
  })

  it('gives each once', () => {
    const names = new Names()
    expect(['a', 'a_2', 'a', 'a', 'UCX', 'UCX'].map((name) => names.take(name))).toEqual([
      'a',
      'a_2',
      'a_3',
      'a_4',
      'UCX',
      'UCX-2',
    ])
    expect(new Set(json.nodes.map(({ name }: Node) => name)).size).toBe(json.nodes.length)
    expect(nodeOf('stone_col_02').name).toBe('stoneCol_02')
  })
})

describe(`other readers${sharedNote}${hasAssimp ? '' : ' (without assimp, which is not installed)'}`, () => {
  it.each([...SAMPLE_FILES, ...CASE_FILES].map((file) => [basename(file), file]))(
    'take %s with no warning',
    async (_, file) => {
      const { glb } = await modelOf(await loadLevel(file))
      expect(await validateModel(glb)).toEqual(CLEAN)
      if (hasAssimp) expect(assimpBounds(glb)).toEqual(near(boundsIn(await readGltf(glb))))
    },
  )

  it.runIf(hasShared && process.env.FOOTHOLD_LONG).each(realLevels())(
    'take $name with no error, and find its bounds (a long run: set FOOTHOLD_LONG=1)',
    async (level) => {
      const { glb, assets } = await modelOf(level)
      const { min, max } = assets.get(level.name)!.bounds
      const bounds = [...min, ...max].map((value) => value * level.document.level.objects[0].scale![0])
      expect((await validateModel(glb)).errors).toEqual([])
      expect(hasAssimp ? assimpBounds(glb) : boundsIn(await readGltf(glb))).toEqual(near(bounds, 2))
    },
  )
})
