import { expect, test } from 'vitest'
import { deskWith } from '../../viewport/testing/desk.ts'
import { feature } from './feature.ts'

const tool = feature.tools?.find(({ id }) => id === 'outline')
const ELL = [
  [-3, -2],
  [3, -2],
  [3, 0],
  [0, 0],
  [0, 2],
  [-3, 2],
]

test('an outline that comes back to its first corner is a room, with its floor on the ground', () => {
  const { click, objectOf, stepsTaken } = deskWith(tool, [])
  for (const [x, z] of [...ELL, ELL[0]]) click([x + 0.1, 0, z])
  expect([objectOf('room'), stepsTaken()]).toEqual([
    {
      id: 'room',
      position: [0, 1.375, 0],
      shape: { type: 'room', size: [6, 3.25, 4], ceiling: false, outline: ELL },
    },
    1,
  ])
})

test('a wall that would cross another is refused, and Backspace takes a corner back', () => {
  const { click, readOuts, session, objectOf } = deskWith(tool, [])
  for (const [x, z] of [...ELL.slice(0, 4), [0, -4]]) click([x, 0, z])
  expect(readOuts()).toEqual(['Walls cannot cross.'])
  session.remove?.()
  session.finish?.()
  expect(objectOf('room')?.shape).toMatchObject({ outline: { length: 3 } })
})
