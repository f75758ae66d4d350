import { expect, test } from 'vitest'
import { rethrowFor } from '../../core/level/overflow.ts'
import { emptyLevel } from '../../core/level/schema/level.ts'
import type { LevelObject } from '../../core/level/schema/object.ts'
import { bakeProject } from './bake-project.ts'

test.each([
  [2, { shape: { type: 'box', size: [1, 1, 1] } }],
  [60, { shape: { type: 'box', size: [1, 1, 1] }, role: { type: 'door' } }],
  [60, { role: { type: 'spawn' } }],
])('a chain of %i large scales is refused with its file and object', async (length, last) => {
  const groups = Array.from({ length }, (_, at) => ({
    id: `${at}`,
    parent: at ? `${at - 1}` : undefined,
    scale: [1e6, 1e6, 1e6],
  }))
  const objects = [...groups, { id: 'last', parent: `${length - 1}`, ...last }] as LevelObject[]
  const baking = bakeProject('.', { level: { ...emptyLevel(''), objects }, scripts: {} })
  await expect(baking.catch(rethrowFor('a.level.json'))).rejects.toThrow(
    /^a\.level\.json: the object "last" .* scale/,
  )
})
