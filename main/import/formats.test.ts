import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { InputError } from '../../core/level/input-error.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { importAsset } from './import-asset.ts'
import { IMPORT_EXTENSIONS } from './import-extensions.ts'
import { importFiles, rounded, validatorCodes, volumeOf, type Files } from './testing/imports.ts'
import {
  BINARY_SAMPLES,
  binaryStl,
  BOX,
  collada,
  gltfText,
  OBJ,
  TEXT_PLY,
  TEXT_SAMPLES,
} from './testing/samples.ts'

const ALL_SAMPLES = Object.entries({ ...TEXT_SAMPLES, ...BINARY_SAMPLES })

async function expectBox(files: Files) {
  const { triangles, bounds, collider, key } = await importFiles(files)
  expect([triangles, rounded(bounds.min), rounded(bounds.max)]).toEqual([12, BOX.min, BOX.max])
  expect(volumeOf(collider)).toBeCloseTo(9)
  return key
}

test.each(ALL_SAMPLES)('%s comes in at its size, right side out, as valid glTF', async (name, content) => {
  expect(await validatorCodes(await expectBox({ [name]: content }))).toEqual([])
})

test.each(ALL_SAMPLES)('%s reads the same under an awkward path', async (name, content) => {
  await expectBox({ [`Niveau #1 100%/地下 %20 ${name.toUpperCase()}`]: content })
})

describe.each(Object.entries(TEXT_SAMPLES))('%s reads the same', (name, text) => {
  const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le')
  test.each<[string, () => string | Buffer]>([
    ['with CRLF', () => text.replaceAll('\n', '\r\n')],
    ['with a byte order mark', () => `\ufeff${text}`],
    ['in UTF-16', utf16],
    ['in big-endian UTF-16', () => utf16().swap16()],
    ['with tabs', () => text.replace(/(?<=\d) (?=\d)/g, '\t')],
    ['with exponents', () => text.replaceAll('1.5', '0.15E+1').replaceAll('62.5', '625e-1')],
    ['with no final line ending', () => text.trimEnd()],
  ])('%s', async (_, variant) => void (await expectBox({ [name]: variant() })))
})

test.each(['box.obj', 'box.stl', 'box.ply', 'box.map', 'box.dae'] as const)(
  '%s may have decimal commas',
  async (name) => {
    await expectBox({ [name]: TEXT_SAMPLES[name].replace(/(?<=\b(?:1|46|62|93))\.(?=5|875|75)/g, ',') })
  },
)

describe('a bad file is refused with its name and the cause', () => {
  async function expectRefusal(name: string, content: string | Uint8Array, cause: RegExp) {
    const error = await importFiles({ [name]: content }).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(InputError)
    expect(error.file.endsWith(name)).toBe(true)
    expect(error.reason).toMatch(cause)
  }

  test.each(IMPORT_EXTENSIONS)('an empty %s, a Git LFS pointer and a web page', async (extension) => {
    await expectRefusal(`a${extension}`, '', /is empty/)
    await expectRefusal(`a${extension}`, 'version https://git-lfs.github.com/spec/v1\noid', /git lfs pull/)
    await expectRefusal(`a${extension}`, '\n<!DOCTYPE html>', /web page/)
  })

  test.each(ALL_SAMPLES.filter(([name]) => name !== 'box.obj'))('half of %s', async (name, content) => {
    await expectRefusal(name, content.slice(0, content.length * 0.6), /truncated/)
  })

  test.each<[string, string, string | Uint8Array, RegExp]>([
    ['half a face', 'a.obj', OBJ.slice(0, -3), /truncated/],
    ['half a vertex', 'a.obj', 'v 0 0 0\nv 1 2', /truncated/],
    ['a face with no such vertex', 'a.obj', `${OBJ}f 1 2 9\n`, /vertex 9/],
    ['lines alone', 'a.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n', /no triangles/],
    ['a point cloud', 'a.ply', TEXT_PLY.replace(/element face.*\n.*\n/, ''), /no triangles/],
    ['nodes alone', 'a.dae', collada().replace(/<instance_geometry.*?>/, ''), /no triangles/],
    ['a file of zeros', 'a.stl', Buffer.alloc(584), /at one point/],
    ['a Blender file', 'a.blend', 'BLENDER', /Export > glTF/],
    ['an unknown format', 'a.xyz', '1 2 3', /unsupported format.*\.glb/],
    ['glTF 1', 'a.gltf', gltfText({ asset: { version: '1.0' } }), /not glTF 2/],
    [
      'a node inside itself',
      'a.gltf',
      gltfText({ scenes: [{ nodes: [0] }], nodes: [{ children: [0] }] }),
      /itself/,
    ],
    ['a vertex beyond reach', 'a.obj', OBJ.replace('1.5', '1e20'), /over the limit/],
    ['binary NaN', 'a.stl', binaryStl().fill(0xff, 96, 100), /not a finite number/],
    ['too many faces', 'a.ply', TEXT_PLY.replace('face 12', 'face 99999999'), /limit of 20,000,000/],
  ])('%s', (_, name, content, cause) => expectRefusal(name, content, cause))

  test.each(['nan', '-inf', '1.#QNAN', '1e999'])('a coordinate of %s', async (word) => {
    for (const name of ['box.obj', 'box.stl', 'box.ply', 'box.map'] as const) {
      await expectRefusal(name, TEXT_SAMPLES[name].replace(/1\.5|62\.5/, word), /not a finite number/)
    }
  })

  test('a text file says on which line', async () => {
    await expect(importFiles({ 'a.obj': 'v 0 0 0\r\nv 1 x 0\r\nv 1 1 1' })).rejects.toThrow(/a\.obj:2: .*"x"/)
  })

  test('nodes that multiply without end', async () => {
    const nodes = Array.from({ length: 40 }, (_, n) => (n < 39 ? { children: [n + 1, n + 1] } : { mesh: 0 }))
    await expectRefusal('a.gltf', gltfText({ nodes }), /more nodes than the limit/)
  })

  test('nodes nested too deeply', async () => {
    const nodes = Array.from({ length: 5000 }, (_, n) => (n < 4999 ? { children: [n + 1] } : { mesh: 0 }))
    await expectRefusal('a.gltf', gltfText({ nodes }), /levels of nesting/)
  })

  test('a file over its size, a folder, and a file that is not there', async () => {
    const folder = scratchFolder({ 'big.map': '' })
    truncateSync(join(folder, 'big.map'), 300 * 2 ** 20)
    await expect(importAsset(join(folder, 'big.map'))).rejects.toThrow(/300 MB, over the limit of 256 MB/)
    await expect(importAsset(folder)).rejects.toThrow(/is a folder/)
    await expect(importAsset(join(folder, 'gone.obj'))).rejects.toThrow(/no such file/)
  })
})
