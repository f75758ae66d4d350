import fc from 'fast-check'
import { zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { IDENTITY } from '../../../core/geometry/transform.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { scratchFolder } from '../../files/testing/folders.ts'
import { findParts } from '../convert/find-parts.ts'
import { shapePart } from '../convert/shape-part.ts'
import { writeVisual } from '../convert/write-visual.ts'
import { formatOf } from '../formats.ts'
import { readImage } from '../images/read-image.ts'
import { newTrail, Source } from '../sources/source.ts'
import { listZip } from '../sources/zip.ts'
import { BMP, TGA } from '../testing/images.ts'
import { BINARY_SAMPLES, mtl, OBJ, png, TEXT_SAMPLES, TEXTURED_OBJ } from '../testing/samples.ts'

/** Set MUTATIONS for a longer run. */
const numRuns = Number(process.env.MUTATIONS ?? 400)
const READ_BY_ASSIMP = ['box.dae', 'box.fbx']
const SNIPPETS = [
  '-1',
  '0',
  '99999999999',
  '1e308',
  'nan',
  '/',
  '\\\n',
  '\n',
  ' ',
  '"',
  '{',
  '}',
  '(',
  '#',
  '\0',
  '.',
]

const edits = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    cut: fc.constantFrom(0, 1, 1, 1, 4, 40, Infinity),
    put: fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc.constantFrom(...SNIPPETS.map((text) => Buffer.from(text))),
    ),
    overwrite: fc.boolean(),
  }),
  { minLength: 1, maxLength: 3 },
)

/** Reading each mutant must end in a result or an InputError, and the mutants must meet with both. */
async function mutate(sample: string | Uint8Array, read: (bytes: Buffer) => unknown) {
  const outcomes = new Set<string>()
  const property = fc.asyncProperty(edits, async (chosen) => {
    let bytes = Buffer.from(sample)
    for (const { at, cut, put, overwrite } of chosen) {
      const start = at % (bytes.length + 1)
      bytes = Buffer.concat([
        bytes.subarray(0, start),
        put,
        bytes.subarray(start + (overwrite ? put.length : cut)),
      ])
    }
    try {
      await read(bytes)
      outcomes.add('read')
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      outcomes.add('refused')
    }
  })
  await fc.assert(property, { numRuns })
  return [...outcomes].sort()
}

async function readMesh(file: string, bytes: Buffer, root: string, companion?: Buffer) {
  const source = new Source(`${root}/${file}`, bytes, { trail: newTrail(), options: {}, root, progress() {} })
  if (companion) source.companion = async () => ({ path: `${root}/wall.mtl`, bytes: companion })
  const { nodes } = await (await formatOf(file)!.load())(source)
  const parts = findParts(file, nodes, IDENTITY, 'box')
  for (const part of parts) {
    for (const { positions, indices } of (await shapePart(file, part)).meshes) {
      expect(indices.length % 3).toBe(0)
      expect(
        indices.every((vertex) => vertex * 3 < positions.length) && positions.every(Number.isFinite),
      ).toBe(true)
    }
  }
  // JSON writes null for a number that is not finite.
  expect(String(writeVisual(parts)[1])).not.toMatch(/[:,[]null/)
}

const samples = Object.entries({ ...TEXT_SAMPLES, ...BINARY_SAMPLES, 'wall.obj': TEXTURED_OBJ }).filter(
  ([name]) => !READ_BY_ASSIMP.includes(name),
)

test.each(samples)('a mutated %s gives a sound mesh or a clear error', async (name, sample) => {
  const root = scratchFolder()
  expect(await mutate(sample, (bytes) => readMesh(name, bytes, root))).toEqual(['read', 'refused'])
})

test('a mutated MTL never stops its mesh', async () => {
  const root = scratchFolder({ 'a.png': png(1) })
  const read = (bytes: Buffer) => readMesh('wall.obj', Buffer.from(TEXTURED_OBJ), root, bytes)
  expect(await mutate(`${mtl('-s 2 2 1 -clamp on a.png')}d 0.5\nNs 10\n`, read)).toEqual(['read'])
})

test('a mutated zip unpacks or gives a clear error', async () => {
  const zip = zipSync({ 'a.obj': Buffer.from(OBJ), 'b.png': [png(1), { level: 0 }] }, { mtime: '2020-01-01' })
  const read = async (bytes: Buffer) =>
    Promise.all((await listZip('a.zip', bytes)).map(({ unpack }) => unpack()))
  expect(await mutate(zip, read)).toEqual(['read', 'refused'])
})

test.each(Object.entries({ TGA, BMP, PNG: png(1) }))(
  'a mutated %s gives an image or a fault',
  async (_, sample) => {
    const read = (bytes: Buffer) => {
      const image = readImage(bytes)
      if ('fault' in image) throw new InputError('image', image.fault)
    }
    expect(await mutate(sample, read)).toEqual(['read', 'refused'])
  },
)
