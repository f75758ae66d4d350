import { readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { expect, test } from 'vitest'
import { playerOf } from '../../core/level/schema/level.ts'
import { bakeCollision, planCollision } from '../../core/play/bake.ts'
import { runReplay } from '../../core/play/replay.ts'
import { hasShared, sharedNote, sharedPath } from '../files/testing/folders.ts'
import { bakeProject } from './bake-project.ts'
import { findSpawn } from './find-spawn.ts'
import { levelWithMesh } from './starter-level.ts'
import { level } from './testing/levels.ts'

const box = (position, size, rotation = [0, 0, 0]) => ({
  id: `${position}`,
  position,
  rotation,
  shape: { type: 'box', size },
})
const floor = box([0, -0.5, 0], [10, 1, 10])

async function spawnAmong(...objects) {
  const { collision } = await bakeCollision(planCollision(level({ objects })), async () => undefined)
  return findSpawn(collision, playerOf(level()))?.position
}

test('the spawn is under the roof and not on it, away from the edges', async () => {
  const [x, y, z] = await spawnAmong(floor, box([0, 3.5, 0], [11, 1, 11]))
  expect(y).toBeCloseTo(0, 1)
  expect(Math.hypot(x, z)).toBeLessThan(1)
})

test('it is on the larger of two floors, and not inside the block that stands there', async () => {
  const [x, y, z] = await spawnAmong(floor, box([0, 1.4, 0], [4, 3, 4]), box([20, 5, 0], [3, 1, 3]))
  expect(y).toBeCloseTo(0, 1)
  expect(Math.max(Math.abs(x), Math.abs(z))).toSatisfy((distance) => distance > 2.3 && distance < 5)
})

test('a walkable slope will do, and a steep one will not', async () => {
  expect(await spawnAmong(box([0, 0, 0], [10, 0.1, 10], [40, 0, 0]))).toBeDefined()
  expect(await spawnAmong(box([0, 0, 0], [10, 0.001, 10], [60, 0, 0]))).toBeUndefined()
  expect(await spawnAmong()).toBeUndefined()
})

test.skipIf(!hasShared)(
  `on real levels, the player can stand where a new level starts them${sharedNote}`,
  async () => {
    const manifest = JSON.parse(readFileSync(sharedPath('data', 'manifest.json'), 'utf8'))
    const levels = manifest.filter(({ kind, triangles }) => kind === 'level' && triangles < 12_000)
    expect(levels.length).toBeGreaterThan(2)
    for (const { path, scale } of levels) {
      const folder = dirname(sharedPath('data', path))
      const made = await levelWithMesh(folder, basename(path), { name: path, scale })
      const { baked } = await bakeProject(folder, { level: made.level, scripts: {} })
      const { outcome, position } = await runReplay(baked, { inputs: [[120, 0, 0, 0, 0, 0]] })
      expect(outcome, path).toBe('ended')
      expect(
        Math.hypot(...position.map((part, axis) => part - baked.logic.spawn.position[axis])),
        path,
      ).toBeLessThan(1)
    }
  },
)
