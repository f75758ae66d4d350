import { describe, expect, it } from 'vitest'
import { fromPose } from '../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../geometry/triangle-mesh.ts'
import type { Triple } from '../geometry/vec3.ts'
import type { LevelObject } from '../level/schema/object.ts'
import { boxMesh } from '../level/shapes/box.ts'
import { bakeCollision, planCollision, findSafePatches } from './bake.ts'
import { bake, box, play, yard } from './testing/levels.ts'

const missing = async () => undefined
const wall = box('wall', [0, 1.5, -2], [8, 3, 0.3])

async function depthReached(objects: LevelObject[]) {
  const { walkTo, game } = await play(yard(objects))
  walkTo(0, -6, 120)
  return Math.round(-game.walker.position.z)
}

describe('collision', () => {
  it('honours cuts, modes, absence, blockers, loose things and missing files', async () => {
    const doorway = box('doorway', [0, 1, -2], [1, 2.2, 1], { type: 'cut' })
    const stairs: LevelObject = {
      id: 'stairs',
      position: [0, 0.75, -3.5],
      shape: { type: 'stairs', size: [2, 1.5, 3], steps: 2 },
    }
    const cases: [LevelObject[], number][] = [
      [[wall], 2],
      [[wall, doorway], 6],
      [[{ ...wall, collision: 'none' }], 6],
      [[{ ...wall, role: { type: 'prop' }, absent: true }], 6],
      [[{ ...wall, role: { type: 'blocker' } }], 2],
      [
        [
          { id: 'bundle', role: { type: 'item', item: 'wall' } },
          { ...wall, parent: 'bundle' },
        ],
        6,
      ],
      [[{ ...wall, shape: { type: 'mesh', source: 'gone.glb' } }], 6],
      [[{ ...stairs, shape: { type: 'stairs', size: [2, 1.5, 3] } }], 6],
      [[{ ...stairs, shape: { type: 'stairs', size: [2, 1.5, 3] }, collision: 'box' }], 2],
    ]
    for (const [objects, depth] of cases)
      expect(await depthReached(objects), JSON.stringify(objects)).toBe(depth)
  })

  it('gives stairs a hull of few triangles', async () => {
    const count = async (collision: 'mesh' | 'hull') =>
      (
        await bakeCollision(
          planCollision({
            ...yard(),
            objects: [{ id: 'stairs', collision, shape: { type: 'stairs', size: [2, 3, 5] } }],
          }),
          missing,
        )
      ).collision.objects.length
    expect(await count('hull')).toBeLessThan((await count('mesh')) / 2)
  })

  it('keeps doors and their children out of the static buffer, and numbers the rest by object', async () => {
    const level = yard([
      { ...wall, role: { type: 'door' } },
      box('knob', [1, 0, 0.2], [0.1, 0.1, 0.1], undefined, { parent: 'wall' }),
      box('rock', [5, 0, 5], [1, 1, 1]),
    ])
    const named = async (which: 'static' | 'all') => {
      const { collision, objectIds } = await bakeCollision(planCollision(level, which), missing)
      return [...new Set(collision.objects)].map((object) => objectIds[object])
    }
    expect(await named('static')).toEqual(['floor', 'rock'])
    expect(await named('all')).toEqual(['floor', 'wall', 'knob', 'rock'])
  })

  it('plans other static collision when a wire can hide a wall, and the same when it is painted', () => {
    const plain = planCollision(yard([wall]))
    const wires = [{ when: 'start' as const, do: [{ type: 'hide' as const, object: 'wall' }] }]
    expect(planCollision(yard([wall], { wires }))).not.toEqual(plain)
    expect(planCollision(yard([{ ...wall, material: { color: '#ff0000' } }]))).toEqual(plain)
  })

  it('puts the end of the world under the lowest stop of a lift', async () => {
    const { logic } = await bake(
      yard([box('lift', [30, 0, 0], [2, 0.2, 2], { type: 'lift', stops: [[0, -20, 0]] })]),
    )
    expect(logic.outOfWorld).toBeCloseTo(-25.1)
  })
})

describe('safe points', () => {
  const camp = (position: Triple, size: Triple, returnPoints: { position: Triple; yaw?: number }[] = []) =>
    box('camp', position, size, { type: 'safe', returnPoints })
  const patchesOf = (...objects: LevelObject[]) => findSafePatches(yard(objects), missing)

  it('gives each painted patch its own, and uses the last one stood in', async () => {
    const paint: LevelObject = {
      id: 'paint',
      shape: {
        type: 'painted',
        tiles: [
          [8, -4, 8, 8, 0],
          [16, 0, 4, 1, 0],
          [40, -4, 8, 8, 0],
        ],
      },
      role: { type: 'safe' },
    }
    const { walkTo, game, baked } = await play(yard([paint]))
    expect(baked.logic.patches).toHaveLength(2)
    expect([3, 7, 11].map((x) => (walkTo(x, 0), Math.round(game.state.safePoint!.position[0] / 4)))).toEqual([
      1, 1, 3,
    ])
  })

  it('gives each piece of a mesh its own', async () => {
    const mesh = mergeMeshes(
      [3, 9].map((x) => transformMesh(fromPose({ position: [x, 0, 0] }), boxMesh({ size: [2, 2, 2] }))),
    )
    const patches = await findSafePatches(
      yard([{ id: 'camps', shape: { type: 'mesh', source: 'a.glb' }, role: { type: 'safe' } }]),
      async () => mesh,
    )
    expect(patches.map(({ point }) => Math.round(point.position[0]))).toEqual([3, 9])
  })

  it('keeps off a pillar, out of a hazard and back from the edge', async () => {
    const [{ point, fault }] = await patchesOf(
      camp([18, 0.5, 0], [12, 1, 3]),
      box('pillar', [16, 2, 0], [2, 4, 4]),
      box('fire', [13, 0.5, 0], [4, 1, 4], { type: 'hazard' }),
    )
    expect(fault).toBeUndefined()
    expect(point.position[0]).toBeGreaterThan(17.3)
    expect(point.position[0]).toBeLessThan(19.2)
  })

  it('finds a sliver of floor, and stands on a slope', async () => {
    expect(await patchesOf(camp([24.9, 0.5, 0], [10, 1, 10]))).toMatchObject([
      { point: { position: [expect.closeTo(19.95, 1), expect.closeTo(0, 1), expect.any(Number)] } },
    ])
    const [onRamp] = await patchesOf(camp([5, 2, 0], [1, 1, 1]), {
      id: 'ramp',
      position: [5, 2, 0],
      shape: { type: 'ramp', size: [4, 4, 5] },
    })
    expect(onRamp.fault).toBeUndefined()
  })

  it('takes a prop for floor, even in a level whose scripts could hide it', async () => {
    const deck = box('deck', [30, -0.1, 0], [3, 0.2, 3], { type: 'prop' })
    const { logic } = await bake(yard([deck, camp([30, 0.5, 0], [2, 1, 2])]), { 'a.ts': '' })
    expect(logic.patches.map(({ fault }) => fault)).toEqual([undefined])
  })

  it('says why a patch is bad, and never sends the player there', async () => {
    const low = camp([5, 0.5, 0], [2, 1, 2])
    const faults = [
      await patchesOf(camp([5, 3, 0], [2, 1, 2])),
      await patchesOf(low, box('beam', [5, 1.5, 0], [4, 0.2, 4])),
      await patchesOf(low, box('fire', [5, 0.5, 0], [3, 1, 3], { type: 'hazard' })),
      await patchesOf(
        camp([30, 0.5, 0], [2, 1, 2]),
        box('lift', [30, -0.1, 0], [3, 0.2, 3], { type: 'lift' }),
      ),
    ]
    expect(faults.map(([{ fault }]) => fault)).toEqual(['no-floor', 'no-room', 'in-hazard', 'no-floor'])
    const { walkTo, game } = await play(yard([camp([5, 0.5, 0], [2, 1, 2], [{ position: [50, 0, 0] }])]))
    walkTo(5, 0)
    expect(game.state.safePoint).toBeNull()
  })

  it('takes a point moved by hand, in the volume’s own space, and puts it on the floor', async () => {
    const turned = {
      ...camp([5, 0.5, 0], [4, 1, 4], [{ position: [1, 0, 0], yaw: 10 }]),
      rotation: [0, 90, 0] as Triple,
    }
    expect(await patchesOf(turned)).toMatchObject([
      { moved: 0, point: { position: [5, expect.closeTo(0, 1), -1], yaw: 100 } },
    ])
  })
})
