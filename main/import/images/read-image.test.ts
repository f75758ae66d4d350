import { decode } from 'fast-png'
import { expect, test } from 'vitest'
import type { Image } from '../scene.ts'
import { BMP, TGA } from '../testing/images.ts'
import { png } from '../testing/samples.ts'
import { readImage } from './read-image.ts'

test.each(Object.entries({ TGA, BMP }))('a %s becomes a PNG the right way up', (_, bytes) => {
  const image = readImage(bytes) as Image
  expect([image.type, image.size]).toEqual(['image/png', [2, 2]])
  expect([...decode(image.bytes).data]).toEqual([
    255, 0, 0, 255, 255, 0, 0, 255, 0, 0, 255, 255, 0, 255, 0, 255,
  ])
})

test('an image that is too large, cut short or no image says so', () => {
  const huge = png(1)
  huge.writeUInt32BE(20_000, 16)
  expect(readImage(huge)).toEqual({ fault: expect.stringContaining('over the limit') })
  expect(readImage(png(1).subarray(0, 40))).toEqual({ fault: expect.stringContaining('truncated') })
  expect(readImage(Buffer.from('some private notes, not a picture'))).toEqual({
    fault: expect.stringContaining('not a PNG'),
  })
})
