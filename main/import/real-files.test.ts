import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createWalker, createWorld } from '../../core/collision/index.ts'
import { sizeOf } from '../../core/geometry/bounds.ts'
import { cosDegrees, sinDegrees } from '../../core/geometry/trig.ts'
import { hasShared, sharedNote, sharedPath } from '../files/testing/folders.ts'
import { importAsset } from './import-asset.ts'
import { readCollider } from './read-collider.ts'
import { areaOf, importFiles, openVisual, rounded, validatorCodes } from './testing/imports.ts'

interface Listed {
  path: string
  triangles: number
  size?: number[]
  playerStart?: { origin: number[]; angle: number }
}

const manifest: Listed[] = hasShared ? JSON.parse(readFileSync(sharedPath('data/manifest.json'), 'utf8')) : []

describe.skipIf(!hasShared)(`the files of other people${sharedNote}`, () => {
  test('each has the triangles and size that other programs read, and becomes valid glTF', async () => {
    const measured = manifest.filter(({ size }) => size)
    expect(measured.length).toBeGreaterThan(100)
    for (const { path, triangles, size = [] } of measured) {
      const info = await importAsset(sharedPath('data', path))
      expect(Math.abs(info.triangles - triangles), path).toBeLessThanOrEqual(triangles * 0.02)
      sizeOf(info.bounds).forEach((side, axis) => {
        expect(Math.abs(side - size[axis]), path).toBeLessThanOrEqual(size[axis] * 0.01 + 1e-6)
      })
      // Images are embedded as they are, with whatever colour profile they have.
      const codes = (await validatorCodes(info.key)).filter((code) => code !== 'IMAGE_FEATURES_UNSUPPORTED')
      expect(codes, path).toEqual([])
      if (path.startsWith('kits/')) expect(info.warnings, path).toEqual([])
      if (path.startsWith('levels/'))
        expect(info.suggestion?.unit, path).toBe(path.includes('warkarma') ? 'cm' : undefined)
    }
  })

  test('meshopt is read under its Khronos name too', async () => {
    const text = readFileSync(sharedPath('data/formats/gltf-meshopt/wall_doorway.meshopt.glb'), 'latin1')
    const renamed = Buffer.from(text.replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1')
    expect((await importFiles({ 'a.glb': renamed })).triangles).toBe(1068)
  })

  test('each map can be walked from its start', async () => {
    const maps = manifest.filter(({ playerStart }) => playerStart)
    expect(maps).toHaveLength(2)
    for (const { path, playerStart } of maps) {
      const { key, spawn, bounds } = await importAsset(sharedPath('data', path))
      const [x, y, z] = playerStart!.origin
      expect(spawn!.position.map((metres) => Math.round(metres / 0.032))).toEqual([x, z - 24, -y])
      const world = createWorld(await readCollider(key, { mode: 'mesh' }))
      const settings = {
        radius: 0.3,
        height: 1.8,
        stepHeight: 0.58,
        maxSlope: 45,
        gravity: 20,
        jumpHeight: 0.9,
      }
      const walker = createWalker(world, settings)
      let furthest = 0
      for (let heading = 0; heading < 360; heading += 30) {
        walker.teleport(...spawn!.position)
        // One of the maps starts with a long drop.
        for (let tick = 0; tick < 120; tick++) walker.step({ x: 0, z: 0, jump: false }, 1 / 60)
        expect(walker.grounded).toBe(true)
        for (let tick = 0; tick < 600; tick++) {
          walker.step(
            { x: 4 * sinDegrees(heading), z: 4 * cosDegrees(heading), jump: tick % 90 === 0 },
            1 / 60,
          )
          expect(!walker.stuck && walker.position.y > bounds.min[1], `${path} towards ${heading}`).toBe(true)
        }
        furthest = Math.max(
          furthest,
          Math.hypot(walker.position.x - spawn!.position[0], walker.position.z - spawn!.position[2]),
        )
      }
      expect(furthest).toBeGreaterThan(8)
    }
  })
})

describe.skipIf(!hasShared)(`files rebuilt from bug reports${sharedNote}`, () => {
  const read = (name: string) => importAsset(sharedPath('exchange', name))

  test.each(['morph.gltf', 'skinposed.gltf'])('%s is where its artist saw it', async (name) => {
    expect(rounded((await read(name)).bounds.max)).toEqual([4, 2, 2])
  })

  test('a wall keeps its window', async () => {
    const { key, bounds } = await read('hole.dae')
    expect(areaOf(await readCollider(key, { mode: 'mesh' }))).toBeCloseTo(26)
    expect(rounded([...bounds.min, ...bounds.max])).toEqual([0, 0, -4, 4, 3, 0])
  })

  test('an omitted default layer is left out', async () => {
    expect((await read('deflayer.map')).triangles).toBe(72)
  })

  test('textures have their sizes', async () => {
    const top = openVisual((await read('floor.map')).key)
      .attribute('TEXCOORD_0')
      .slice(-8)
    expect(new Set(top)).toEqual(new Set([-0.5, 0.5]))
    const [{ pbrMetallicRoughness }] = openVisual((await read('after.obj')).key).json.materials
    expect(pbrMetallicRoughness.baseColorTexture.extensions.KHR_texture_transform.scale).toEqual([2, 2])
  })
})
