import { expect, test } from 'vitest'
import { everywhere } from './testing/scene.ts'
import { box, floor } from './testing/shapes.ts'

const KEEPS = { keepsPlatformSpeed: true }
const platform = box([-4, -0.2, -4], [4, 0, 4])

everywhere((stage) => {
  function jumpOn([x, y]: number[], settings: object, meshes = [], seconds = 1) {
    const scene = stage(meshes, [0, 0, 0], settings)
    const moveTo = scene.addSolid(platform)
    scene.hold(0, 0, 0.01)
    const ticks = scene.hold(0, 0, seconds, {
      jump: true,
      before: (time) => moveTo({ position: [x * time, y * time, 0] }),
    })
    return { ...scene, ticks }
  }

  test.each([[[3, 0]], [[-20, 0]], [[2, 2]], [[2, -3]]])(
    'a jump on a platform at %j m/s lands where it began',
    ([x, y]) => {
      const { ticks, at, walker } = jumpOn([x, y], KEEPS)
      expect([walker.grounded, at().x]).toEqual([true, expect.closeTo(x, 4)])
      const heights = ticks.map((tick, n) => tick.y - (y * (n + 1)) / ticks.length)
      expect(Math.max(...heights)).toBeCloseTo(0.905, 2)
    },
  )

  test('without the setting, it is left behind', () => {
    expect(jumpOn([3, 0], {}).at().x).toBeLessThan(1.4)
  })

  test('the speed is lost on landing, and against a wall', () => {
    const landed = jumpOn([3, 0], KEEPS, [box([1.2, 0.1, -1], [9, 0.3, 1])])
    expect(Math.max(...landed.hold(0, 0, 0.3, { jump: true }).map(({ speed }) => speed))).toBe(0)
    // It meets this rail on the way up, and then rises over it.
    const { ticks } = jumpOn([3, 0], KEEPS, [floor(), box([0.45, 0, -1], [0.5, 0.7, 1])], 0.4)
    expect(ticks.at(-1).x).toBeLessThan(0.3)
  })

  test('a walker that is restored in the air keeps it', () => {
    const { walker, hold } = jumpOn([3, 0], KEEPS, [], 0.1)
    const state = new Float64Array(12)
    walker.saveState(state)
    const first = hold(0, 0, 0.2)
    walker.teleport(0, 0, 0)
    walker.restoreState(state)
    expect(walker.groundNormal).toEqual({ x: 0, y: 0, z: 0 })
    expect(hold(0, 0, 0.2)).toEqual(first)
    expect(first.at(-1).speed).toBeCloseTo(3, 3)
  })
})
