import { expect, test } from 'vitest'
import { everywhere, heading } from './testing/scene.ts'
import { box, floor, polygon, posed, prism, ramp, stairs, tan, tiles } from './testing/shapes.ts'

const range = (count) => Array.from({ length: count }, (_, n) => n)
const ledge = (height) => box([0, 0, -20], [20, height, 20])
const airborne = (ticks) => ticks.filter(({ grounded }) => !grounded).length

const seamedFloors = {
  tiles: [tiles(60, 0.1)],
  'abutting boxes': range(100).map((n) => {
    const [x, z] = [(n % 10) * 0.6 - 3, Math.floor(n / 10) * 0.6 - 3]
    return box([x, -1, z], [x + 0.6, 0, z + 0.6])
  }),
  'doubled faces': [floor(), floor(), posed({ rotation: [180, 20, 0] }, tiles(6, 1))],
  slivers: range(200)
    .map((n) => polygon([-3, 0, -3], [9, 0, n * 0.06 - 3], [9, 0, n * 0.06 - 2.94]))
    .concat(polygon([-3, 0, -3], [9, 0, 9], [-3, 0, 9])),
  'T-junctions': [
    polygon([-3, 0, -3], [-1, 0, -3], [-1, 0, 3], [-3, 0, 3]),
    posed({ position: [2, 0, 0] }, tiles(17, 6 / 17)),
  ],
}

everywhere((stage) => {
  test('idle on a large box, a ramp or the nose of a stair, the walker does not move at all', () => {
    const places = [
      [[floor(500)], [123.4, 0, -77.7]],
      [
        [floor(), ramp(30)],
        [3, 3 * tan(30) + 0.1, 0],
      ],
      [
        [floor(), stairs(5)],
        [0.46, 0.6, 0],
      ],
    ]
    for (const [meshes, feet] of places) {
      const scene = stage(meshes, feet)
      scene.hold(0, 0, 0.5)
      expect(scene.drift(0, 0)).toBe(0)
      expect(scene.walker.grounded).toBe(true)
    }
  })

  test('stopped part of the way up or down a step, it stays there', () => {
    for (const way of [0.03, 0.06, 0.15]) {
      for (const [feet, speed] of [
        [[-0.305, 0, 0], 0.5],
        [[-0.1, 0.3, 0], -0.5],
      ]) {
        const scene = stage([floor(), ledge(0.3)], feet)
        scene.hold(0, 0, 0.2)
        scene.hold(speed, 0, way * 2)
        expect(scene.drift(0, 0)).toBe(0)
        expect(scene.walker.grounded).toBe(true)
      }
    }
  })

  test('a V-groove holds it up, and it can walk along it and jump', () => {
    for (const slope of [50, 60, 70, 80]) {
      for (const tilt of [0, 10]) {
        const sides = [-1, 1].map((side) =>
          polygon([0, 0, -20], [0, 0, 20], [side * 5, 5 * tan(slope), 20], [side * 5, 5 * tan(slope), -20]),
        )
        const scene = stage(
          sides.map((side) => posed({ rotation: [tilt, 0, 0] }, side)),
          [0.05, 2.5, 0],
        )
        const label = `${slope}° tilted ${tilt}°`
        scene.hold(0, 0, 1.5)
        expect(scene.walker.grounded, label).toBe(true)
        expect(scene.drift(0, 0), label).toBeLessThan(1e-9)
        for (const [x, z] of [
          [0, 4],
          [0, -4],
          [1, 3],
          [-1, -3],
        ]) {
          const from = scene.at().z
          expect(airborne(scene.hold(x, z, 0.5)), label).toBe(0)
          expect((scene.at().z - from) / z, label).toBeCloseTo(0.5, 1)
        }
        expect(scene.jumpHeight(), label).toBeCloseTo(0.9, 2)
      }
    }
  })

  test('starting 2 cm deep in a pit ringed by steep faces, it is held up and can jump', () => {
    for (const sides of [3, 4, 7]) {
      for (const slope of [50, 65, 80]) {
        const half = 3 * tan(180 / sides)
        const face = polygon([0, 0, 0], [3, 3 * tan(slope), -half], [3, 3 * tan(slope), half])
        const rest = 0.3 / Math.cos((slope * Math.PI) / 180) - 0.3
        const scene = stage(
          range(sides).map((n) => posed({ rotation: [0, (n * 360) / sides, 0] }, face)),
          [0, rest - 0.02, 0],
        )
        const label = `${sides} faces of ${slope}°`
        expect(scene.hold(0, 0, 0.3).at(-1), label).toMatchObject({ grounded: true, stuck: false })
        expect(scene.drift(0, 0), label).toBeLessThan(1e-9)
        expect(airborne(scene.hold(3, 1, 0.3)), label).toBe(0)
        expect(scene.jumpHeight(), label).toBeCloseTo(0.9, 2)
      }
    }
  })

  test.each(Object.keys(seamedFloors))('a floor of %s gives no hop and takes no speed', (name) => {
    const scene = stage(seamedFloors[name], [-2, 0, -2])
    scene.hold(0, 0, 0.01)
    const ticks = [0, 90, 225, 37].flatMap((angle) => scene.hold(...heading(angle), 0.9))
    expect(airborne(ticks)).toBe(0)
    expect(Math.max(...ticks.map(({ rise }) => Math.abs(rise)))).toBeLessThan(1e-5)
    expect(Math.max(...ticks.map(({ speed }) => Math.abs(speed - 4)))).toBeLessThan(1e-5)
  })

  test('it climbs stairs between walls at any angle and speed, and stays grounded going down', () => {
    const meshes = [floor(), stairs(6), box([-9, 0, 0.6], [20, 5, 1]), box([-9, 0, -1], [20, 5, -0.6])]
    for (const angle of [0, 30, 60, 75]) {
      for (const speed of [0.5, 2, 5]) {
        const scene = stage(meshes, [-0.5, 0, 0])
        const [x, z] = heading(angle, speed)
        const label = `${angle}° at ${speed} m/s`
        expect(airborne(scene.hold(x, z, 2.2 / x)), label).toBe(0)
        expect(scene.at().y, label).toBeCloseTo(1.085, 2)
        expect(scene.at().x, label).toBeGreaterThan(1.6)
        expect(airborne(scene.hold(-x, -z, 2.4 / x)), label).toBe(0)
        expect(scene.at().y, label).toBeCloseTo(0.005, 2)
      }
    }
  })

  test('with stepping off, those stairs block it', () => {
    const scene = stage([floor(), stairs(6)], [-0.5, 0, 0], { stepHeight: 0 })
    scene.hold(4, 0, 1)
    expect(scene.at().y).toBeLessThan(0.006)
  })

  test('the step limit holds within 1 cm', () => {
    for (const stepHeight of [0.04, 0.2, 0.35, 0.5]) {
      for (const height of [0.05, 0.15, 0.3, stepHeight, stepHeight + 0.01, 0.45, 0.7]) {
        for (const [angle, speed] of [
          [0, 1],
          [0, 8],
          [60, 4],
        ]) {
          const scene = stage([floor(), ledge(height)], [-0.4, 0, 0], { stepHeight })
          const ticks = scene.hold(...heading(angle, speed), 0.6)
          const top = Math.max(...ticks.map(({ y }) => y))
          expect(top, `${height} m with a limit of ${stepHeight} m`).toBeCloseTo(
            0.005 + (height <= stepHeight ? height : 0),
            2,
          )
        }
      }
    }
  })

  test('a step at the top of a ramp is measured from the top of the ramp', () => {
    for (const slope of [10, 30, 44]) {
      for (const height of [0.34, 0.36]) {
        const scene = stage(
          [floor(), ramp(slope, 1), box([1 / tan(slope), 0, -9], [30, 1 + height, 9])],
          [-0.5, 0, 0],
        )
        scene.hold(3, 0, 2.5)
        expect(scene.at().y > 1.3, `${height} m after ${slope}°`).toBe(height < 0.35)
      }
    }
  })

  test('the slope limit holds within 1°, at full speed and grounded both ways', () => {
    for (const maxSlope of [30, 45, 60]) {
      for (const slope of [30, maxSlope, maxSlope + 1, 70, 80]) {
        const scene = stage([floor(), ramp(slope, 2)], [-0.5, 0, 0], { maxSlope })
        const ticks = scene.hold(4, 0, 1.2)
        const label = `${slope}° with a limit of ${maxSlope}°`
        expect(scene.at().y, label).toBeCloseTo(slope <= maxSlope ? 2.005 : 0.005, 2)
        if (slope <= maxSlope) expect(scene.at().x, label).toBeGreaterThan(4.29)
        expect(airborne([...ticks, ...scene.hold(-4, 0, 1.3)]), label).toBe(0)
      }
    }
  })

  test('it passes a 0.15 m sill under a 2.03 m lintel', () => {
    for (const depth of [0.02, 0.2, 1]) {
      for (const speed of [0.5, 2, 5]) {
        const scene = stage(
          [floor(), box([0, 0, -2], [depth, 0.15, 2]), box([0, 2.03, -2], [depth, 4, 2])],
          [-0.5, 0, 0],
        )
        expect(airborne(scene.hold(speed, 0, 2 / speed))).toBe(0)
        expect(scene.at().x).toBeGreaterThan(1.45)
      }
    }
  })

  test('it crosses kerbs, rails, pipes, open treads and steep stairs, both ways', () => {
    const obstacles = {
      kerb: prism([
        [0, 0],
        [0.17, 0.3],
        [3, 0.3],
        [3, 0],
      ]),
      rail: polygon([0, 0, -9], [0, 0, 9], [0, 0.3, 9], [0, 0.3, -9]),
      ridge: prism([
        [0, 0],
        [0.1, 0.2],
        [0.2, 0],
      ]),
      pipe: prism(
        range(16)
          .map((n) => heading(n * 22.5, 0.15))
          .map(([x, y]) => [x + 0.2, y + 0.15]),
      ),
      steep: stairs(6, 0.3, 0.2),
      steeper: stairs(6, 0.25, 0.15),
    }
    const treads = range(6).map((n) => box([n * 0.3, n * 0.2 + 0.17, -9], [n * 0.3 + 0.22, n * 0.2 + 0.2, 9]))
    for (const [name, meshes] of [...Object.entries(obstacles), ['treads', treads]]) {
      for (const speed of [0.5, 4]) {
        const scene = stage([floor(), meshes].flat(), [-0.5, 0, 0])
        expect(airborne(scene.hold(speed, 0, 2 / speed)), name).toBe(0)
        expect(scene.at().x, name).toBeGreaterThan(1.3)
        expect(airborne(scene.hold(-speed, 0, 2 / speed)), name).toBe(0)
        expect(scene.at().y, name).toBeLessThan(0.006)
      }
    }
  })

  test('it does not step up in mid-air, nor cling to the brink of a drop', () => {
    const jumper = stage([floor(), ledge(1.1)], [-0.4, 0, 0])
    jumper.hold(4, 0, 1.2, { jump: true })
    expect(jumper.at().y).toBeLessThan(0.006)

    const creeper = stage([floor(), ledge(3)], [0, 3, 0])
    const ticks = creeper.hold(-0.3, 0, 2)
    expect(
      Math.min(...ticks.filter(({ grounded, y }) => grounded && y > 1).map(({ y }) => y)),
    ).toBeGreaterThan(2.9)
    expect(creeper.at().y).toBeLessThan(0.006)
  })

  test('a jump reaches its height, and a ledge of that height', () => {
    for (const jumpHeight of [0, 0.5, 2]) {
      expect(stage([floor()], [0, 0, 0], { jumpHeight }).jumpHeight()).toBeCloseTo(jumpHeight + 0.005, 2)
    }
    const scene = stage([floor(), ledge(0.9)], [-0.4, 0, 0])
    scene.hold(4, 0, 1, { jump: true })
    expect(scene.at().y).toBeCloseTo(0.905, 2)
  })
})
