import { expect, test } from 'vitest'
import { everywhere, heading } from './testing/scene.ts'
import { box, floor, polygon, posed, prism, ramp, tan, tiles } from './testing/shapes.ts'

const wall = ([x, z], [toX, toZ]) => polygon([x, 0, z], [toX, 0, toZ], [toX, 4, toZ], [x, 4, z])
const tiledWall = posed({ position: [0, 1, 0], rotation: [0, 0, 90] }, tiles(50, 0.1))

everywhere((stage) => {
  function expectRestAndRetreat(meshes, angle, label) {
    const scene = stage([floor(), ...meshes], [-7, 0, 0])
    scene.hold(...heading(angle), 3)
    expect(scene.drift(...heading(angle)), label).toBeLessThan(1e-9)
    expect(scene.walker.grounded, label).toBe(true)
    expect(scene.at().y, label).toBeLessThan(0.006)
    expect(Math.min(...scene.hold(-4, 0, 0.2).map(({ speed }) => speed)), label).toBeCloseTo(4, 5)
  }

  test('held into a wedge, the walker comes to rest and can back out', () => {
    for (const angle of [10, 20, 45, 60, 90]) {
      const walls = [-1, 1].map((side) => wall([0, 0], [-9, side * 9 * tan(angle / 2)]))
      for (const aim of [0, 3, -20]) expectRestAndRetreat(walls, aim, `${angle}° at ${aim}°`)
    }
  })

  test('held under a sloping ceiling, it comes to rest and can back out', () => {
    for (const angle of [5, 15, 30, 45, 70]) {
      expectRestAndRetreat(
        [
          prism([
            [0, 1.5],
            [0, 30],
            [-9, 1.5 + 9 * tan(angle)],
          ]),
        ],
        0,
        `${angle}°`,
      )
    }
  })

  test('held between leaning walls, it comes to rest and can back out', () => {
    for (const lean of [-0.5, 0.5, 1.5]) {
      const walls = [-1, 1].map((side) =>
        polygon([0, 0, 0], [-9, 0, side * 3], [-9 + lean * 3, 4, side * 3], [lean * 3, 4, 0]),
      )
      for (const aim of [0, 10]) expectRestAndRetreat(walls, aim, `lean ${lean} at ${aim}°`)
    }
  })

  test('it slides along a flat or finely tiled wall at a constant speed', () => {
    for (const mesh of [wall([0, -9], [0, 9]), tiledWall]) {
      for (const angle of [10, 25, 45, 60]) {
        const scene = stage([floor(), mesh], [-0.305, 0, -2])
        const [x, z] = heading(90 - angle)
        const speeds = scene
          .hold(x, z, 1)
          .slice(3)
          .map(({ speed }) => speed)
        expect(Math.min(...speeds)).toBeCloseTo(z, 5)
        expect(Math.max(...speeds)).toBeCloseTo(z, 5)
        expect(scene.walker.wallNormal?.y).toBeCloseTo(0, 6)
      }
    }
  })

  test('running into a gap slightly too narrow, it is still, grounded and has its full jump', () => {
    for (const width of [0.5, 0.58, 0.598]) {
      const posts = [box([0, 0, width / 2], [1, 4, 3]), box([0, 0, -3], [1, 4, -width / 2])]
      const scene = stage([floor(), ...posts], [-1, 0, 0.02])
      scene.hold(4, 0, 1)
      expect(scene.at().x).toBeLessThan(0)
      expect(scene.drift(4, 0)).toBeLessThan(1e-9)
      expect(scene.walker.grounded).toBe(true)
      expect(scene.jumpHeight(4, 0)).toBeCloseTo(0.9, 2)
      expect(scene.at().y).toBeLessThan(0.006)
    }
  })

  test('it passes through a gap 2 cm wider than itself', () => {
    const scene = stage([floor(), box([0, 0, 0.31], [1, 4, 3]), box([0, 0, -3], [1, 4, -0.31])], [-1, 0, 0.1])
    scene.hold(4, 0, 1)
    expect(scene.at().x).toBeGreaterThan(2)
  })

  test('the foot of a steep slope is a wall, and gives no lift', () => {
    for (const slope of [50, 60, 70]) {
      for (const angle of [0, 30, 60, 85]) {
        const scene = stage([floor(), ramp(slope)], [-0.4, 0, -5])
        const [x, z] = heading(angle)
        const ticks = scene.hold(x, z, 1.5)
        expect(Math.max(...ticks.map(({ y }) => y))).toBeLessThan(0.006)
        expect(ticks.every(({ grounded }) => grounded)).toBe(true)
        expect(ticks.at(-1).speed).toBeCloseTo(z, 4)
      }
    }
  })

  test('a plinth along a wall gives no lift', () => {
    const scene = stage([floor(), wall([0, -9], [0, 9]), box([-0.04, 0, -9], [0, 0.25, 9])], [-1, 0, -3])
    expect(Math.max(...scene.hold(3, 2, 1).map(({ y }) => y))).toBeLessThan(0.006)
  })

  test('neither the corner between two steep slopes nor the ridge of a steep pyramid can be climbed', () => {
    const corner = [ramp(50), posed({ rotation: [0, -90, 0] }, ramp(50))]
    const pyramid = [0, 90, 180, 270].map((turn) =>
      posed({ position: [2, 0, 2], rotation: [0, turn, 0] }, polygon([-2, 0, -2], [2, 0, -2], [0, 4, 0])),
    )
    for (const meshes of [corner, pyramid]) {
      const ticks = stage([floor(), ...meshes], [-1, 0, -1]).hold(3, 3, 1.5)
      expect(Math.max(...ticks.map(({ y }) => y))).toBeLessThan(0.006)
    }
  })

  test('jumping against a wall, a steep slope or the edge of a box, it falls as if nothing were there', () => {
    const free = stage([floor()], [0, 0, 0]).hold(0, 0, 1, { jump: true })
    for (const mesh of [wall([0, -9], [0, 9]), tiledWall, box([0, 0, -9], [3, 1.3, 9])]) {
      const ticks = stage([floor(), mesh], [-0.31, 0, -1]).hold(3, 2, 1, { jump: true })
      expect(Math.max(...ticks.map(({ y }, n) => Math.abs(y - free[n].y)))).toBeLessThan(1e-4)
    }
    for (const mesh of [box([0, 0, -9], [3, 1.05, 9]), box([0, 0, -9], [3, 1.15, 9]), ramp(60), ramp(80)]) {
      const ticks = stage([floor(), mesh], [-0.31, 0.005, 0]).hold(4, 0, 1.2, { jump: true })
      expect(Math.max(...ticks.map(({ y }) => y))).toBeLessThan(0.906)
      expect(Math.max(...ticks.map(({ climb }) => Math.abs(climb)))).toBeLessThan(6.1)
      expect(Math.max(...ticks.map(({ speed }) => speed))).toBeLessThan(4.001)
      expect(ticks.at(-1)).toMatchObject({ grounded: true, y: expect.closeTo(0.005, 2) })
    }
  })

  test('a ceiling ends a jump at once, and takes no speed', () => {
    const scene = stage([floor(), box([-9, 2.1, -9], [9, 3, 9])], [0, 0, 0])
    const ticks = scene.hold(4, 0, 0.34, { jump: true })
    expect(Math.max(...ticks.map(({ y }) => y))).toBeCloseTo(0.295, 2)
    expect(Math.min(...ticks.map(({ speed }) => speed))).toBeCloseTo(4, 5)
    expect(scene.walker.grounded).toBe(true)
  })
})
