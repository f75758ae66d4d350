import { expect, test } from 'vitest'
import { boundsOf } from '../../core/geometry/bounds.ts'
import { InputError } from '../../core/level/input-error.ts'
import { readCollider } from './read-collider.ts'
import { areaOf, importFiles, volumeOf } from './testing/imports.ts'
import { BOX, gltfText } from './testing/samples.ts'

const nodes = [
  { name: 'Low', mesh: 0 },
  { name: 'High', mesh: 0, translation: [0, 2, 3] },
]

test('each mode gives its shape', async () => {
  const { key } = await importFiles({ 'a.gltf': gltfText({ nodes }) })
  const volumes = { none: 0, mesh: 18, simplified: 18, hull: 27, box: 36 } as const
  for (const [mode, volume] of Object.entries(volumes) as [keyof typeof volumes, number][]) {
    expect(volumeOf(await readCollider(key, { mode })), mode).toBeCloseTo(volume)
  }
})

test('a part comes with its origin at zero, and an unknown one is an error', async () => {
  const { key } = await importFiles({ 'a.gltf': gltfText({ nodes }) })
  for (const mode of ['mesh', 'box', 'hull', 'simplified'] as const) {
    expect(boundsOf((await readCollider(key, { node: 'High', mode })).positions)).toEqual(BOX)
  }
  const error = await readCollider(key, { node: 'constructor', mode: 'mesh' }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(InputError)
  expect(error.message).toMatch(/a\.gltf: has no part named "constructor"/)
})

test('the hull of a flat ramp far from the origin is that ramp', async () => {
  const text = 'v 1e6 0 0\nv 1000004 3 0\nv 1000004 3 -1\nv 1e6 0 -1\nf 1 2 3 4'
  const { key, bounds } = await importFiles({ 'a.obj': text })
  const hull = await readCollider(key, { mode: 'hull' })
  expect(areaOf(hull)).toBeCloseTo(10, 2)
  expect(boundsOf(hull.positions).max[0]).toBeCloseTo(bounds.max[0], 4)
})

test('a simplified floor has far fewer triangles and the same extent', async () => {
  const cells = Array.from({ length: 900 }, (_, cell) => [cell % 30, Math.floor(cell / 30)])
  const quad = ([x, z]: number[]) =>
    `v ${x} 0 ${z}\nv ${x} 0 ${z + 1}\nv ${x + 1} 0 ${z + 1}\nv ${x + 1} 0 ${z}\nf -4 -3 -2 -1\n`
  const { key } = await importFiles({ 'a.obj': cells.map(quad).join('') })
  const simplified = await readCollider(key, { mode: 'simplified' })
  expect(simplified.indices.length / 3).toBeLessThan(300)
  expect(areaOf(simplified)).toBeCloseTo(900)
})
