import { expect, test } from 'vitest'
import { tilesOf } from '../../../../core/level/shapes/painted.ts'
import { findSafePatches } from '../../../../core/play/bake.ts'
import { deskWith, FLOOR } from '../../viewport/testing/desk.ts'
import { safePatches } from './patch-store.ts'
import { returnPointHandles } from './return-handles.ts'

test('a return point that is dragged towards another patch stays its own', async () => {
  const cells = [-12, 8].flatMap((left) =>
    Array.from({ length: 16 }, (_, n) => ({ x: left + (n % 4), y: 0, z: n >> 2 })),
  )
  const { editor, viewport, pointerAt } = deskWith(undefined, [
    FLOOR,
    { id: 'camp', shape: { type: 'painted', cell: 0.5, tiles: tilesOf(cells) }, role: { type: 'safe' } },
  ])
  const find = () => findSafePatches(editor.level, async () => undefined)
  const patches = await find()
  safePatches.of(editor).setState({ patches })
  editor.select(['camp'])
  const drag = returnPointHandles(viewport)[1].grab(pointerAt(patches[0].point.position))
  for (const x of [-2, 3]) drag.move(pointerAt([x, 0, 1]))
  expect(drag.marks()).toMatchObject([{ kind: 'warning' }])
  drag.end(pointerAt([3, 0, 1]))
  const [own, other] = await find()
  expect([own.moved, own.point.position[0], other.point]).toEqual([0, -2, patches[1].point])
})
