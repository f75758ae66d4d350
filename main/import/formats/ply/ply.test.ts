import { expect, test } from 'vitest'
import { areaOf, importFiles, openVisual } from '../../testing/imports.ts'
import { png } from '../../testing/samples.ts'

const ply = (rest: string, data: string) =>
  'ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\n' +
  `${rest}\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n99 99 99\n${data}\n`

test('strips are unrolled, and a vertex that no face uses does not count', async () => {
  const { collider, bounds } = await importFiles({
    'a.ply': ply('element tristrips 1\nproperty list int int vertex_indices', '8 0 1 2 3 -1 0 1 2'),
  })
  expect([...collider.indices]).toEqual([0, 1, 2, 1, 3, 2, 0, 1, 2])
  expect([areaOf(collider), bounds.max]).toEqual([1.5, [1, 1, 0]])
})

test("a face's colour and texture coordinates come through, with the texture that a comment names", async () => {
  const colour = ['red', 'green', 'blue'].map((name) => `property uchar ${name}`).join('\n')
  const header = `comment TextureFile Scan.png\nelement face 1\nproperty list uchar int vertex_index\nproperty list uchar float texcoord\n${colour}`
  const { key } = await importFiles({
    'a.ply': ply(header, '3 0 1 2 6 0 0 1 0 0 1 255 0 0'),
    'Scan.png': png(1),
  })
  const { json, attribute } = openVisual(key)
  expect(attribute('COLOR_0').slice(0, 4)).toEqual([1, 0, 0, 1])
  expect(attribute('TEXCOORD_0')).toEqual([0, 1, 1, 1, 0, 0])
  expect(json.images).toHaveLength(1)
})
