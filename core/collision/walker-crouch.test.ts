import { expect, test } from 'vitest'
import { everywhere } from './testing/scene.ts'
import { box, floor, polygon, posed, ramp, tan } from './testing/shapes.ts'
import { PLAYER } from './testing/wander.ts'
import { createWalker } from './walker.ts'
import { createWorld } from './world.ts'

const CROUCHES = { crouchHeight: 1 }
const crouch = true
/** Of no thickness, from x = 1 to 3. */
const roof = (y: number, rise = 0) =>
  polygon([1, y + rise, -3], [3, y + 3 * rise, -3], [3, y + 3 * rise, 3], [1, y + rise, 3])

everywhere((stage) => {
  test('only a crouching walker passes a vent, and only one that is high enough', () => {
    const endOf = (height, settings, held) =>
      stage([floor(), box([1, height, -3], [3, 4, 3])], [0, 0, 0], settings)
        .hold(4, 0, 1, held)
        .at(-1).x
    expect(endOf(1.02, CROUCHES, { crouch })).toBeCloseTo(4, 1)
    expect(endOf(0.98, CROUCHES, { crouch })).toBeLessThan(1)
    expect(endOf(1.02, CROUCHES, {})).toBeLessThan(1)
    expect(endOf(1.02, {}, { crouch })).toBeLessThan(1)
  })

  test.each([
    ['on the level', [floor(), roof(1.3)], 0],
    ['on a slope', [floor(), ramp(20), roof(1.3, tan(20))], tan(20)],
  ])('it stays down under a low ceiling %s, and stands where there is room', (_, meshes, rise) => {
    const scene = stage(meshes, [-1, 0, 0], CROUCHES)
    scene.hold(3, 0, 1, { crouch })
    const { y } = scene.at()
    expect(scene.hold(0, 0, 0.3).every((tick) => tick.crouching && Math.abs(tick.y - y) < 1e-6)).toBe(true)
    const ticks = scene.hold(2, 0, 1)
    expect(ticks.find(({ crouching }) => !crouching).x).toBeGreaterThan(3.25)
    expect(ticks.every(({ grounded, y, x }) => grounded && y < x * rise + 0.03)).toBe(true)
  })

  test('crouching and standing in the air gain no height', () => {
    const scene = stage([floor(), roof(2.2)], [-1, 0, 0], CROUCHES)
    scene.hold(0, 0, 0.05)
    const free = [
      ...scene.hold(0, 0, 0.2, { jump: true }),
      ...scene.hold(0, 0, 0.1, { crouch }),
      ...scene.hold(0, 0, 0.5),
    ]
    expect(Math.max(...free.map(({ y }) => y))).toBeCloseTo(0.905, 2)

    scene.hold(3, 0, 1)
    const low = [...scene.hold(0, 0, 0.2, { jump: true, crouch }), ...scene.hold(0, 0, 0.6)]
    expect(Math.max(...low.map(({ y }) => y))).toBeCloseTo(0.905, 2)
    expect(Math.max(...low.map(({ y, crouching }) => y + (crouching ? 1 : 1.8)))).toBeLessThan(2.2)
    expect(scene.walker.crouching).toBe(false)
  })

  test('on a lift under a ceiling it stays down until the lift has sunk', () => {
    const scene = stage([roof(1.2)], [2, 0, 0], CROUCHES)
    const moveTo = scene.addSolid(box([0, -0.2, -2], [4, 0, 2]))
    scene.hold(0, 0, 0.01)
    const ticks = scene.hold(0, 0, 1, { before: (time) => moveTo({ position: [0, -time, 0] }) })
    expect(ticks.every(({ grounded, stuck }) => grounded && !stuck)).toBe(true)
    expect(ticks.find(({ crouching }) => !crouching).y).toBeCloseTo(-0.62, 1)
  })

  test('it stands up while pressed into a corner', () => {
    const scene = stage(
      [floor(), box([1, 0, -5], [2, 3, 5]), posed({ rotation: [0, 60, 0] }, box([1, 0, -5], [2, 3, 5]))],
      [0, 0, 0],
      CROUCHES,
    )
    scene.hold(4, -2, 1, { crouch })
    expect(scene.hold(4, -2, 0.001)[0].crouching).toBe(false)
  })
})

test('the posture is saved, and does not change what fits', () => {
  const world = createWorld(roof(1.3))
  const [one, other] = [0, 1].map(() => createWalker(world, { ...PLAYER, ...CROUCHES }))
  const state = new Float64Array(12)
  one.step({ x: 0, z: 0, crouch }, 0.01)
  one.saveState(state)
  other.restoreState(state)
  expect([other.fits(2, 0, 0), other.crouching]).toEqual([false, true])
})

test.each([0.5, 2, -1, NaN])('a crouchHeight of %d is refused', (crouchHeight) => {
  expect(() => createWalker(createWorld(floor()), { ...PLAYER, crouchHeight })).toThrow(/crouchHeight/)
})
