import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { goalAt, levelOf, spawnAt } from '../../core/check/testing/sites.ts'
import type { Level } from '../../core/level/schema/level.ts'
import type { LevelObject } from '../../core/level/schema/object.ts'
import { box } from '../../core/play/testing/levels.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { bakeProject } from '../project/bake-project.ts'
import { floorObj } from '../project/testing/levels.ts'
import { checkProject } from './check-project.ts'
import { createWarmth } from './warmth.ts'

const level = levelOf([
  { id: 'hall', position: [0, 1.25, 0], shape: { type: 'room', size: [4, 3, 6] } },
  { id: 'slab', position: [20, 0, 0], shape: { type: 'mesh', source: 'slab.obj' } },
  box('wall', [0, 1.25, 0], [4, 3, 0.2]),
  box('doorway', [0, 1, 0], [1.2, 2, 1], { type: 'cut' }),
  box('gate', [0, 1, 0], [1.2, 2, 0.1], { type: 'door', byHand: false }),
  spawnAt(0, 0, 2),
  goalAt(0, 0, -2),
])
const edited = (id: string, fields: Partial<LevelObject>): Level => ({
  ...level,
  objects: level.objects.map((object) => (object.id === id ? { ...object, ...fields } : object)),
})
const wired: Level = { ...level, wires: [{ when: 'start', do: [{ type: 'open', object: 'gate' }] }] }

describe('a warm check', () => {
  it('bakes what a cold one does, after any edit', async () => {
    const folder = scratchFolder({ 'slab.obj': floorObj(2) })
    const { baking } = createWarmth()
    const agrees = async (one: Level) => {
      const document = { level: one, scripts: {} }
      const warm = await bakeProject(folder, document, undefined, baking)
      expect(warm.baked).toEqual((await bakeProject(folder, document)).baked)
      return warm.baked
    }
    const [first, again] = [await agrees(level), await agrees(wired)]
    expect(again.meshes[0]).toBe(first.meshes[0])
    await agrees(edited('doorway', { position: [1, 1, 0] }))
    await agrees(edited('wall', { role: { type: 'prop' } }))
    await agrees(edited('slab', { collision: 'box', rotation: [0, 30, 0] }))
    await agrees(level)
    writeFileSync(join(folder, 'slab.obj'), floorObj(30))
    expect((await agrees(level)).collision).not.toEqual(first.collision)
  })

  it('searches again after a change of wires, and not after one of colour', async () => {
    const folder = scratchFolder({ 'slab.obj': floorObj(2) })
    const warmth = createWarmth()
    const check = async (one: Level) =>
      (await checkProject(folder, { level: one, scripts: {} }, { warmth, threads: 1 })).report
    const first = await check(level)
    expect(first.verdict).toBe('fail')
    expect(await check(edited('wall', { material: { color: '#ff0000' } }))).toBe(first)
    expect((await check(wired)).verdict).toBe('pass')
  })
})
