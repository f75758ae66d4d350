import { expect, test } from 'vitest'
import { everywhere } from './testing/scene.ts'
import { box, floor, polygon } from './testing/shapes.ts'

const platform = box([-2, -0.2, -2], [2, 0, 2])
const sheet = (x) => polygon([x, 0, -3], [x, 0, 3], [x, 3, 3], [x, 3, -3])

everywhere((stage) => {
  test('the walker rides a lift up, down and sideways, at any speed', () => {
    for (const [x, y] of [
      [0, 1],
      [0, -1],
      [0, 30],
      [0, -30],
      [3, 0],
      [-2, 2],
    ]) {
      const scene = stage([], [0, 0, 0])
      const moveTo = scene.addSolid(platform, 7)
      scene.hold(0, 0, 0.01)
      const ticks = scene.hold(0, 1, 1, { before: (time) => moveTo({ position: [x * time, y * time, 0] }) })
      expect(ticks.every(({ grounded }) => grounded)).toBe(true)
      expect(scene.at()).toEqual({
        x: expect.closeTo(x, 5),
        y: expect.closeTo(y + 0.005, 5),
        z: expect.closeTo(1, 5),
      })
      expect(scene.walker).toMatchObject({ onSolid: true, groundObject: 7 })
    }
  })

  test('it goes round with a turntable', () => {
    const scene = stage([], [1, 0, 0])
    const moveTo = scene.addSolid(platform)
    scene.hold(0, 0, 0.01)
    scene.hold(0, 0, 1, { before: (time) => moveTo({ rotation: [0, 90 * time, 0] }) })
    expect(scene.at()).toMatchObject({ x: expect.closeTo(0, 5), z: expect.closeTo(-1, 5) })
  })

  test('a lift picks it off the floor, catches it after a jump, and leaves it on the floor again', () => {
    const scene = stage([floor()], [0, 0, 0])
    const moveTo = scene.addSolid(platform)
    scene.hold(0, 0, 1, { before: (time) => moveTo({ position: [0, time, 0] }) })
    expect(scene.at().y).toBeCloseTo(1.005, 2)
    scene.hold(0, 0, 1, { jump: true, before: (time) => moveTo({ position: [0, 1 + time, 0] }) })
    expect(scene.at().y).toBeCloseTo(2.005, 2)
    scene.hold(0, 0, 1, { before: (time) => moveTo({ position: [0, 2 - 3 * time, 0] }) })
    expect(scene.at().y).toBeCloseTo(0.005, 2)
    expect(scene.walker).toMatchObject({ grounded: true, onSolid: false, stuck: false })
  })

  test('a sliding door of no thickness pushes it along, at any speed and against its will', () => {
    for (const speed of [0.02, 1, 30]) {
      const scene = stage([floor()], [0.305, 0, 0])
      const moveTo = scene.addSolid(sheet(0))
      const ticks = scene.hold(-4, 0, 1, { before: (time) => moveTo({ position: [speed * time, 0, 0] }) })
      expect(scene.at().x).toBeCloseTo(speed + 0.305, 2)
      expect(ticks.every(({ grounded, stuck }) => grounded && !stuck)).toBe(true)
    }
  })

  test('a hinged door sweeps it aside', () => {
    const scene = stage([floor()], [1, 0, -0.5])
    const moveTo = scene.addSolid(box([0, 0, -0.03], [2, 3, 0.03]))
    const ticks = scene.hold(0, 0, 0.5, { before: (time) => moveTo({ rotation: [0, 180 * time, 0] }) })
    expect(ticks.some(({ stuck }) => stuck)).toBe(false)
    expect(scene.at().x).toBeLessThan(-0.33)
  })

  test('a door that closes on it never pushes it through a wall, and it says that it is stuck', () => {
    for (const speed of [0.5, 5]) {
      const scene = stage([floor(), sheet(1)], [0.4, 0, 0])
      const moveTo = scene.addSolid(box([-1, 0, -3], [0, 3, 3]))
      const ticks = scene.hold(0, 0, 3, {
        before: (time) => moveTo({ position: [Math.min(0.95, speed * time), 0, 0] }),
      })
      expect(Math.max(...ticks.map(({ x }) => x))).toBeLessThan(0.701)
      expect(ticks.some(({ stuck }) => stuck)).toBe(true)
    }
  })

  test('a lift never presses it through a ceiling, nor a falling door through the floor', () => {
    const lifted = stage([polygon([-9, 2.5, -9], [9, 2.5, -9], [0, 2.5, 9])], [0, 0, 0])
    const lift = lifted.addSolid(platform)
    const rising = lifted.hold(0, 0, 0.5, { before: (time) => lift({ position: [0, 2 * time, 0] }) })
    expect(Math.max(...rising.map(({ y }) => y))).toBeLessThan(0.701)
    expect(lifted.walker.stuck).toBe(true)

    const pressed = stage([polygon([-9, 0, -9], [9, 0, -9], [0, 0, 9])], [0, 0, 0])
    const press = pressed.addSolid(box([-2, 2, -2], [2, 4, 2]))
    const falling = pressed.hold(0, 0, 0.5, { before: (time) => press({ position: [0, -2 * time, 0] }) })
    expect(Math.min(...falling.map(({ y }) => y))).toBeGreaterThan(-0.001)
    expect(pressed.walker.stuck).toBe(true)
  })
})
