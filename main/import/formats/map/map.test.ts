import { expect, test } from 'vitest'
import { createWorld } from '../../../../core/collision/index.ts'
import { vec3 } from '../../../../core/geometry/vec3.ts'
import { readCollider } from '../../read-collider.ts'
import { importFiles, openVisual, rounded, validatorCodes, volumeOf } from '../../testing/imports.ts'
import { brush, entity, png } from '../../testing/samples.ts'

const cube = (x: number, texture?: string, placing?: string) =>
  brush([x, 0, -125], [x + 125, 125, 0], texture, placing)
const CUBE_VOLUME = 64
const world = (...brushes: string[]) => entity({ classname: 'worldspawn', wad: 'C:\\wads\\' }, ...brushes)

test('brushes are sorted into what is seen and what is solid', async () => {
  const { key, parts, collider } = await importFiles({
    'a.map':
      world(cube(0), cube(200, 'sky1'), cube(400, 'CLIP'), cube(600, '*lava1'), cube(800, 'hint')) +
      entity({ classname: 'func_detail' }, cube(1000, '{fence')) +
      entity({ classname: 'func_door', targetname: 'gate' }, cube(1200)) +
      entity({ classname: 'func_illusionary' }, cube(1400)) +
      entity({ classname: 'trigger_once' }, cube(1600)) +
      entity({ classname: 'func_group', _tb_id: '1', _tb_layer_omit_from_export: '1' }, cube(1800)) +
      entity({ classname: 'func_door', _tb_layer: '1' }, cube(2000)),
  })
  expect(parts.map(({ name, triangles, collider }) => [name, triangles, collider])).toEqual([
    ['world', 24, 'own'],
    ['clip', 0, 'own'],
    ['lava', 12, 'none'],
    ['func_door gate', 12, 'visible'],
    ['func_illusionary', 12, 'none'],
  ])
  expect(volumeOf(collider)).toBeCloseTo(5 * CUBE_VOLUME)
  expect(volumeOf(await readCollider(key, { node: 'clip', mode: 'mesh' }))).toBeCloseTo(CUBE_VOLUME)
  expect(await validatorCodes(key)).toEqual([])
})

test('a wall that is there only in deathmatch is left out of a map for one player', async () => {
  const brushes =
    world(cube(0)) +
    entity({ classname: 'func_wall', targetname: 'versus', spawnflags: '1793' }, cube(200)) +
    entity({ classname: 'func_wall', targetname: 'hard', spawnflags: '768' }, cube(400)) +
    entity({ classname: 'func_wall', targetname: 'alone', spawnflags: '2048' }, cube(600)) +
    entity({ classname: 'func_detail', spawnflags: '1792' }, cube(800))
  const startingAt = (classname: string) =>
    importFiles({ 'a.map': brushes + entity({ classname, origin: '50 50 24' }) })

  const { parts, collider, warnings } = await startingAt('info_player_start')
  expect(parts.map(({ name }) => name)).toEqual(['world', 'func_wall hard', 'func_wall alone'])
  expect(volumeOf(collider)).toBeCloseTo(4 * CUBE_VOLUME)
  expect(warnings.join()).toMatch(/only in deathmatch/)
  expect(volumeOf((await startingAt('info_player_deathmatch')).collider)).toBeCloseTo(5 * CUBE_VOLUME)
})

test.each([
  ['func_door_secret', [expect.stringMatching(/doors and lifts stand still/)]],
  ['func_plat', [expect.stringMatching(/doors and lifts stand still/)]],
  ['trigger_teleport', [expect.stringMatching(/teleporters are left out/)]],
  ['func_wall', []],
])('a %s is warned of if the player would need it to work', async (classname, expected) => {
  const { warnings } = await importFiles({ 'a.map': world(cube(0)) + entity({ classname }, cube(200)) })
  expect(warnings.filter((warning) => !warning.includes('WAD'))).toEqual(expected)
})

test('the player start becomes feet on the floor, facing the same way', async () => {
  const spawnFrom = async (origin: string, angle: string) => {
    const start = entity({ classname: 'info_player_start', origin, angle })
    const { spawn } = await importFiles({ 'a.map': world(cube(0)) + start })
    return rounded([...spawn!.position, spawn!.yaw])
  }
  expect(await spawnFrom('50 100 24', '90')).toEqual([1.6, 0, -3.2, 0])
  expect(await spawnFrom('50 100 36', '0')).toEqual([1.6, 0, -3.2, -90])
  expect(await spawnFrom('50 100 274', '180')).toEqual([1.6, 8, -3.2, 90])
})

test('Standard and Valve 220 place a texture alike', async () => {
  const topUvs = async (placing: string) => {
    const { key } = await importFiles({
      'a.map': world(cube(0, 'wall', placing)),
      'textures/WALL.png': png(1),
    })
    return openVisual(key).attribute('TEXCOORD_0').slice(-8)
  }
  const standard = await topUvs('3 0 0 5 5')
  expect(new Set(rounded(standard))).toEqual(new Set([3, 28, 0, -25]))
  expect(await topUvs('[ 1 0 0 3 ] [ 0 -1 0 0 ] 0 5 5')).toEqual(standard)
})

test('a repeated plane is harmless, and a brush that encloses nothing is left out with a warning', async () => {
  const repeated = cube(0).replace(/\(.*\n/, '$&$&')
  const { triangles, warnings } = await importFiles({
    'a.map': world(repeated, cube(200).replace(/\(.*\n/, '')),
  })
  expect(triangles).toBe(12)
  expect(warnings[0]).toMatch(/enclose nothing/)
})

const [SOLID, BLOCKS, SEEN, GONE] = [
  'world 24 visible',
  'world 12 visible, clip 0 own',
  'world 12 visible, decoration 12 none',
  'world 12 visible',
]
const liquid = (name: string) => `world 12 visible, ${name} 12 none`
const UNSEEN = 'world 12 own'

async function partsWith(...brushes: string[]) {
  const { parts } = await importFiles({ 'a.map': world(cube(0), ...brushes) })
  return parts.map(({ name, triangles, collider }) => `${name} ${triangles} ${collider}`).join(', ')
}

test.each([
  ['solid', 0x1, 0, SOLID],
  ['window', 0x2, 0, SOLID],
  ['auxiliary', 0x4, 0, SEEN],
  ['lava', 0x8, 0, liquid('lava')],
  ['slime', 0x10, 0, liquid('slime')],
  ['water', 0x20, 0, liquid('water')],
  ['water with a current', 0x40020, 0, liquid('water')],
  ['mist', 0x40, 0, SEEN],
  ['detail mist', 0x8000040, 0, SEEN],
  ['mist that clips the player', 0x10040, 0, SOLID],
  ['area portal', 0x8000, 0, GONE],
  ['player clip', 0x10000, 0, BLOCKS],
  ['monster clip', 0x20000, 0, GONE],
  ['both clips', 0x30000, 0, BLOCKS],
  ['conveyor', 0x40000, 0, SOLID],
  ['origin', 0x1000000, 0, GONE],
  ['detail', 0x8000000, 0, SOLID],
  ['ladder', 0x20000000, 0, SOLID],
  ['no drop, as a signed number', -0x80000000, 0, GONE],
  ['sky', 1, 0x4, UNSEEN],
  ['no draw', 0, 0x80, UNSEEN],
  ['hint', 1, 0x100, GONE],
  ['skip', 0, 0x200, GONE],
])('the flags for %s', async (_, contents, surface, expected) => {
  expect(await partsWith(cube(200, 'e1u1/any', `0 0 0 1 1 ${contents} ${surface} 0`))).toBe(expected)
})

test.each([
  [
    GONE,
    'lightgrid donotenter nodrop nodraw nodrawnonsolid skip hint hintlocal hintskip antiportal areaportal clusterportal botclip origin trigger alpha_050',
  ],
  [BLOCKS, 'clip full_clip weapclip missileclip metalclip ladderclip cushion slick invisible caulk'],
  [SOLID, 'mirror1 portal white'],
  ['world 12 visible', 'watercaulk lavacaulk'],
  [SEEN, 'energypad'],
])("Quake 3's tools make %s: %s", async (expected, names) => {
  for (const name of names.split(' '))
    expect(await partsWith(cube(200, `common/${name}`)), name).toBe(expected)
})

test('a name means what it means in its own game, and flags outrank it', async () => {
  expect(await partsWith(cube(200, 'skip'))).toBe(BLOCKS)
  expect(await partsWith(cube(200, 'e1u1/skip'))).toBe(GONE)
  expect(await partsWith(cube(200, 'sfx/hellfog'))).toBe(GONE)
  expect(await partsWith(cube(200, 'base/slick'))).toBe(SOLID)
  expect(await partsWith(cube(200, 'e1u1/clip', '0 0 0 1 1 131072 128 0'))).toBe(GONE)
  expect(await partsWith(cube(200, 'common/nodraw').replace('common/nodraw', 'base/grate'))).toBe(
    'world 14 own',
  )
})

/** An arch from x = 0 to 250, 62.5 wide, that rises by 62.5. */
function patch(texture = 'base/arch', kind = 'patchDef2') {
  const columns = [0, 1, 2].map(
    (i) =>
      `( ${[0, 1, 2].map((j) => `( ${i * 125} ${j * 31.25} ${i === 1 ? 125 : 0} ${i} ${j / 2} )`).join(' ')} )`,
  )
  const size = kind === 'patchDef2' ? '3 3 0 0 0' : '3 3 4 4 0 0 0'
  return `{\n${kind}\n{\n${texture}\n( ${size} )\n(\n${columns.join('\n')}\n)\n}\n}\n`
}

test.each(['patchDef2', 'patchDef3'])(
  'a %s is a curve that faces up, is textured and is stood on',
  async (kind) => {
    const start = entity({ classname: 'info_player_start', origin: '125 30 100' })
    const { key, collider, spawn, warnings } = await importFiles({
      'a.map': world(patch('base/arch', kind)) + start,
      'textures/base/arch.png': png(1),
    })
    const ground = createWorld(collider)
    for (let x = 0.1; x < 8; x += 0.2) {
      const height = 10 - ground.raycast(vec3(x, 10, -1), vec3(0, -1, 0))!.distance
      expect(Math.abs(height - x * (1 - x / 8))).toBeLessThan(0.017)
    }
    const { attribute } = openVisual(key)
    expect(attribute('NORMAL').every((value, at) => at % 3 !== 2 || value > 0.5)).toBe(true)
    expect(Math.max(...attribute('TEXCOORD_0'))).toBe(2)
    expect(spawn!.position[1]).toBeCloseTo(2, 1)
    expect([warnings, await validatorCodes(key)]).toEqual([[], []])
  },
)

test('a patch is made of what its texture says, and one that lacks points is refused', async () => {
  expect(await partsWith(patch('common/clip'))).toBe(BLOCKS)
  expect(await partsWith(patch('common/nodraw'))).toBe(GONE)
  await expect(partsWith(patch().replace('3 3', '5 3'))).rejects.toThrow(
    /a\.map:\d+: .*lacks some of its points/,
  )
})

test("a brushDef's matrix counts repeats of the texture, along the face's own axes", async () => {
  const faces = cube(0, 'wall', '0 0 0').replaceAll('wall', '( ( 0.008 0 0.5 ) ( 0 0.016 0 ) ) wall')
  const { key } = await importFiles({
    'a.map': world(`{\nbrushDef\n${faces}}\n`),
    'textures/wall.png': png(1),
  })
  const { attribute } = openVisual(key)
  const [positions, normals, uvs] = ['POSITION', 'NORMAL', 'TEXCOORD_0'].map((name) => attribute(name))
  for (let vertex = 0; vertex < 24; vertex++) {
    const [x, y, z] = positions.slice(vertex * 3)
    const facing = rounded(normals.slice(vertex * 3, vertex * 3 + 3)).join()
    const [right, down] = {
      '0,0,1': [y, x],
      '0,0,-1': [y, -x],
      '1,0,0': [y, -z],
      '-1,0,0': [-y, -z],
      '0,1,0': [-x, -z],
      '0,-1,0': [x, -z],
    }[facing]!
    expect(rounded(uvs.slice(vertex * 2, vertex * 2 + 2))).toEqual(
      rounded([right * 0.008 + 0.5, down * 0.016]),
    )
  }
})

test('a default layer that is omitted takes its entities and groups with it, and no others', async () => {
  const { parts } = await importFiles({
    'a.map':
      entity({ classname: 'worldspawn', _tb_layer_omit_from_export: '1' }, cube(0)) +
      entity({ classname: 'func_wall' }, cube(200)) +
      entity({ classname: 'func_group', _tb_type: '_tb_group', _tb_id: '1' }, cube(400)) +
      entity({ classname: 'func_plat', _tb_group: '1' }, cube(600)) +
      entity({ classname: 'func_group', _tb_type: '_tb_layer', _tb_id: '2' }, cube(800)) +
      entity({ classname: 'func_group', _tb_type: '_tb_group', _tb_id: '3', _tb_layer: '2' }, cube(1000)) +
      entity({ classname: 'func_door', _tb_group: '3' }, cube(1200)),
  })
  expect(parts.map(({ name, triangles }) => `${name} ${triangles}`)).toEqual(['world 24', 'func_door 12'])
})

test('a texture comes from the folder in its name, or is missing', async () => {
  const files = {
    'game/maps/a.map': world(cube(0, 'base/tile'), cube(200, 'gothic/tile')),
    'game/maps/tile.png': png(1),
    'game/textures/another/tile.png': png(2),
    'game/textures/Base/tile.jpg': png(3),
  }
  const { key, missingTextures } = await importFiles(files)
  const { json, view } = openVisual(key)
  expect(json.images.map(({ bufferView }: { bufferView: number }) => view(bufferView))).toEqual([
    new Uint8Array(png(3)),
  ])
  expect(missingTextures).toEqual(['textures/gothic/tile.png'])
})
