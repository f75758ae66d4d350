import { expect, test } from 'vitest'
import { importFiles, openVisual } from '../testing/imports.ts'
import { binaryStl, TEXT_STL } from '../testing/samples.ts'

test('a binary file may start with "solid", and have bytes to spare or no count', async () => {
  const spare = Buffer.concat([binaryStl('solid facet'.padEnd(80)), Buffer.from('\r\n')])
  for (const bytes of [spare, binaryStl().fill(0, 80, 84)]) {
    const { triangles, collider } = await importFiles({ 'a.stl': bytes })
    expect([triangles, collider.positions.length / 3]).toEqual([12, 8])
  }
})

test('each solid of a text file is a part, in any letter case', async () => {
  const { parts } = await importFiles({ 'a.stl': TEXT_STL + TEXT_STL.toUpperCase() })
  expect(parts.map(({ name }) => name)).toEqual(['box', 'BOX'])
})

test('colours come through in both conventions', async () => {
  const colourOf = async (bytes: Buffer) =>
    openVisual((await importFiles({ 'a.stl': bytes })).key)
      .attribute('COLOR_0')
      .slice(0, 3)
  expect(await colourOf(binaryStl('', 0x801f))).toEqual([0, 0, 1])
  expect(await colourOf(binaryStl('COLOR=', 0x001f))).toEqual([1, 0, 0])
})
