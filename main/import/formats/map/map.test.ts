import { expect, test } from 'vitest'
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

test("Quake 2's flags make water", async () => {
  const { parts } = await importFiles({ 'a.map': world(cube(0), cube(200, 'e1u1/pool', '0 0 0 1 1 32 0 0')) })
  expect(parts.map(({ name }) => name)).toEqual(['world', 'water'])
})
