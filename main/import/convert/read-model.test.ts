import { expect, test } from 'vitest'
import { sizeOf } from '../../../core/geometry/bounds.ts'
import type { ImportOptions } from '../../../core/level/asset.ts'
import { importFiles, openVisual, rounded, type Files } from '../testing/imports.ts'
import { collada, fbx, gltfText, OBJ } from '../testing/samples.ts'

const Z_UP_FBX = { UnitScaleFactor: 1, UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 }
const Z_UP_COLLADA = collada('<unit name="cm" meter="0.01"/><up_axis>Z_UP</up_axis>')

async function boundsOf(files: Files, options?: ImportOptions) {
  const { bounds } = await importFiles(files, options)
  return rounded([...bounds.min, ...bounds.max])
}

test.each([
  ['a.dae', Z_UP_COLLADA],
  ['a.fbx', fbx(7400, Z_UP_FBX)],
  ['b.fbx', fbx(7000, Z_UP_FBX)],
])('the unit and axis that %s declares are applied once, and options replace them', async (name, text) => {
  const turned = [0, 0, -0.02, 0.015, 0.03, 0]
  expect(await boundsOf({ [name]: text })).toEqual(turned)
  expect(await boundsOf({ [name]: text }, { unit: 'cm', up: 'z' })).toEqual(turned)
  expect(await boundsOf({ [name]: text }, { unit: 'm', up: 'y' })).toEqual([0, 0, 0, 1.5, 2, 3])
  const { reading } = await importFiles({ [name]: text })
  expect(reading).toEqual({ metresPerUnit: 0.01, up: 'z', unitDeclared: true, upDeclared: true })
})

test('an OBJ is in metres with Y up until the designer says otherwise', async () => {
  const { reading } = await importFiles({ 'a.obj': OBJ })
  expect(reading).toEqual({ metresPerUnit: 1, up: 'y', unitDeclared: false, upDeclared: false })
  expect(await boundsOf({ 'a.obj': OBJ }, { unit: 'ft', up: 'z' })).toEqual([
    0, 0, -0.6096, 0.4572, 0.9144, 0,
  ])
})

test("a Collada part has the designer's name, not its id", async () => {
  expect((await importFiles({ 'a.dae': collada() })).parts[0].name).toBe('Door & frame')
})

test.each([7400, 7000])('a part of FBX %i has its origin at its pivot', async (version) => {
  const pose =
    'P: "RotationPivot", "Vector3D", "Vector", "",1.5,0,0\nP: "Lcl Rotation", "Lcl Rotation", "", "A",0,90,0'
  const { parts } = await importFiles({ 'a.fbx': fbx(version, undefined, pose) })
  expect(parts).toMatchObject([{ name: 'Door', origin: [1.5, 0, 0] }])
  expect(rounded(parts[0].bounds.max)).toEqual([4.5, 2, 1.5])
})

test('another unit is suggested only for an unlikely size', async () => {
  const suggested = async (scale: number[], options?: ImportOptions) =>
    (await importFiles({ 'a.gltf': gltfText({ nodes: [{ mesh: 0, scale }] }) }, options)).suggestion?.unit
  expect(await suggested([3000, 600, 2000])).toBe('cm')
  expect(await suggested([1e5, 5e4, 1e5])).toBe('mm')
  expect(await suggested([1000, 10, 700])).toBeUndefined()
  expect(await suggested([3000, 600, 2000], { unit: 'm' })).toBeUndefined()
})

test('a wide, low house with no declared unit is likelier in centimetres', async () => {
  const house = await importFiles({ 'a.obj': 'v 0 0 0\nv 4000 0 0\nv 0 300 3000\nf 1 2 3' })
  expect(house.suggestion?.unit).toBe('cm')
})

test('a mesh far from the origin keeps its millimetres', async () => {
  const { key, bounds, collider } = await importFiles({
    'a.obj': 'v 5000000.001 0 0\nv 5000000.003 0 0\nv 5000000.001 0.002 0\nf 1 2 3',
  })
  expect(collider.positions[0]).toBe(5000000.001)
  expect(rounded(sizeOf(bounds))).toEqual([0.002, 0.002, 0])
  const { json, attribute } = openVisual(key)
  expect(attribute('POSITION')[0] + json.nodes[0].translation[0]).toBeCloseTo(5000000.001, 5)
})
