import { expect, test } from 'vitest'
import type { LevelObject } from '../level/schema/object.ts'
import { block, check, goalAt, levelOf, spawnAt } from './testing/sites.ts'

const ell: LevelObject = {
  id: 'hall',
  position: [4, 2.875, 4],
  shape: {
    type: 'room',
    size: [8, 6.25, 8],
    outline: [
      [0, 0],
      [0, 8],
      [3, 8],
      [4, 4],
      [8, 4],
      [8, 0],
      [4, 0],
    ],
  },
}

test('a concave room is watertight until a doorway is cut in its slanting wall', async () => {
  const objects = [ell, spawnAt(7, 0, 2), goalAt(1, 0, 7)]
  expect(await check(levelOf(objects))).toMatchObject({ verdict: 'pass', kinds: [] })
  const doorway = block([2.8, 4], [0, 2.5], [5.5, 6.5], { type: 'cut' })
  expect((await check(levelOf([...objects, doorway]))).kinds).toContain('leak')
})

test.each([false, true])('the way up spiral stairs is found (clockwise: %s)', async (clockwise) => {
  const hall: LevelObject = {
    id: 'hall',
    position: [0, 2.875, 0],
    shape: { type: 'room', size: [5, 6.25, 7] },
  }
  const stairs: LevelObject = {
    id: 'stairs',
    position: [0, 1.5, 0],
    shape: { type: 'spiral-stairs', size: [3, 3, 3], clockwise },
  }
  const landing = block(clockwise ? [-2.25, -0.25] : [0.25, 2.25], [2.8, 3], [-3.25, 0])
  const objects = [hall, landing, spawnAt(0, 0, 2.5), goalAt(clockwise ? -1.5 : 1.5, 3, -2.7)]
  expect(await check(levelOf([...objects, stairs]))).toMatchObject({ verdict: 'pass', kinds: [] })
})
