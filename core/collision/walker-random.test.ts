import { expect, test } from 'vitest'
import { fromPose } from '../geometry/transform.ts'
import { mergeMeshes } from '../geometry/triangle-mesh.ts'
import { subtract, vec3 } from '../geometry/vec3.ts'
import { trianglesOf } from './testing/judge.ts'
import { box, floor, polygon, posed, tan } from './testing/shapes.ts'
import { isInRoom, junkRoom, overlapOf, PLAYER, seeded, wanderer } from './testing/wander.ts'
import { createWalker, WALKER_STATE_SIZE } from './walker.ts'
import { createWorld } from './world.ts'

const builds = [PLAYER, { ...PLAYER, height: 0.6 }, { ...PLAYER, radius: 0.12, height: 1, maxSlope: 60 }]

for (const origin of [vec3(), vec3(10_000, 0, -10_000)]) {
  test.each([5, 50, 500])(
    `at %d m/s, ${origin.x} m out, the walker never leaves a sealed room or overlaps its junk`,
    (speed) => {
      for (let seed = 0; seed < 12; seed++) {
        const random = seeded(seed + speed)
        const mesh = posed({ position: [origin.x, origin.y, origin.z] }, junkRoom(random))
        const triangles = trianglesOf(mesh)
        const build = builds[seed % 3]
        const walker = createWalker(createWorld(mesh), build)
        const next = wanderer(random, speed)
        walker.teleport(origin.x, 3, origin.z)
        let deepest = 0
        for (let tick = 0; tick < 250; tick++) {
          walker.step(next(), 1 / [30, 60, 144, 240][seed % 4])
          if (!isInRoom(subtract(walker.position, origin)) || walker.stuck)
            expect.fail(`Seed ${seed}, tick ${tick}`)
          deepest = Math.max(deepest, overlapOf(walker.position, triangles, build))
        }
        expect(deepest).toBe(0)
      }
    },
  )
}

test('put anywhere in the junk, it comes free within the room, or stays put and says that it is stuck', () => {
  let freed = 0
  for (let seed = 0; seed < 20; seed++) {
    const random = seeded(seed)
    const mesh = junkRoom(random)
    const triangles = trianglesOf(mesh)
    const walker = createWalker(createWorld(mesh), PLAYER)
    for (let attempt = 0; attempt < 40; attempt++) {
      const feet = vec3(random(-3.99, 3.99), random(-0.25, 1), random(-3.99, 3.99))
      const fitted = walker.fits(feet.x, feet.y, feet.z)
      expect(fitted).toBe(overlapOf(feet, triangles) <= 0.0005)
      walker.teleport(feet.x, feet.y, feet.z)
      walker.step({ x: 0, z: 0 }, 1 / 60)
      if (walker.stuck) {
        expect({ fitted, ...walker.position }).toEqual({ fitted: false, ...feet })
        continue
      }
      expect(isInRoom(walker.position)).toBe(true)
      expect(overlapOf(walker.position, triangles)).toBeLessThan(0.001)
      if (!fitted) freed++
    }
  }
  expect(freed).toBeGreaterThan(250)
})

test('on the ground it never slips backwards, so it cannot tremble', () => {
  for (let seed = 0; seed < 20; seed++) {
    const walker = createWalker(createWorld(junkRoom(seeded(seed), 60)), PLAYER)
    const next = wanderer(seeded(seed), 4, 0.002)
    let worst = 0
    walker.teleport(0, 3, 0)
    for (let tick = 0; tick < 4000; tick++) {
      const [input, wasGrounded] = [next(), walker.grounded]
      walker.step(input, 1 / 60)
      const { x, z } = walker.velocity
      if (wasGrounded && walker.grounded && !input.jump) worst = Math.min(worst, x * input.x + z * input.z)
    }
    expect(worst).toBeGreaterThan(-1e-6)
  }
})

/** Walks at the shape, turned any way, with any aim and speed. */
function approach(random, shape) {
  const world = createWorld(mergeMeshes([floor(), posed({ rotation: [0, random(0, 360), 0] }, shape)]))
  const walker = createWalker(world, PLAYER)
  const [speed, rate] = [random(0.5, 9), random(30, 240)]
  let highest = 0
  walker.teleport(-2, 0, random(-1.6, 1.6))
  for (let tick = 0; tick < (4 * rate) / speed; tick++) {
    walker.step({ x: speed, z: 0 }, 1 / rate)
    highest = Math.max(highest, walker.position.y - 0.005)
  }
  return { highest, x: walker.position.x }
}

test('from any side, a block under the step limit is crossed and one over it gives no lift', () => {
  const random = seeded(1)
  for (let attempt = 0; attempt < 300; attempt++) {
    expect(approach(random, box([-1, 0, -1], [1, random(0.01, 0.35), 1])).x).toBeGreaterThan(1.9)
    expect(approach(random, box([-1, 0, -1], [1, random(0.36, 0.7), 1])).highest).toBeLessThan(0.001)
  }
})

test('from any side, a steep pyramid gives no lift', () => {
  const random = seeded(1)
  for (let attempt = 0; attempt < 300; attempt++) {
    const face = polygon([-1, 0, -1], [1, 0, -1], [0, tan(random(56, 80)), 0])
    const faces = [0, 90, 180, 270].map((turn) => posed({ rotation: [0, turn, 0] }, face))
    expect(approach(random, mergeMeshes(faces)).highest).toBeLessThan(0.001)
  }
})

function roomWithSolids(seed) {
  const world = createWorld(junkRoom(seeded(seed), 12))
  const lift = world.addSolid(box([-3.5, -0.2, -3.5], [-1, 0, -1]))
  const paddle = world.addSolid(box([-2, 0, -0.05], [2, 2, 0.05]))
  const poseAt = (tick, how) => {
    lift[how](fromPose({ position: [0, Math.abs((tick % 200) - 100) / 100, 0] }))
    paddle[how](fromPose({ rotation: [0, Math.min(tick % 300, 180), 0] }))
    paddle.enabled = tick % 500 < 400
  }
  return { world, poseAt, walker: createWalker(world, PLAYER) }
}

test('among moving solids it stays in the room, and overlaps nothing unless it says that it is stuck', () => {
  for (let seed = 0; seed < 8; seed++) {
    const { world, walker, poseAt } = roomWithSolids(seed)
    const next = wanderer(seeded(seed), 4)
    const all = Array.from({ length: world.triangleCount }, (_, n) => n)
    walker.teleport(1, 3, 1)
    for (let tick = 0; tick < 400; tick++) {
      poseAt(tick, 'moveTo')
      walker.step(next(), 1 / 60)
      const overlap = walker.stuck
        ? 0
        : overlapOf(
            walker.position,
            all.map((n) => world.triangle(n)),
          )
      if (!isInRoom(walker.position) || overlap > 0.001) expect.fail(`Seed ${seed}, tick ${tick}`)
    }
  }
})

test('a restored state goes on bit for bit, whatever the walker did in between', () => {
  const ticks = 1500
  for (let seed = 0; seed < 10; seed++) {
    const random = seeded(seed)
    const next = wanderer(random, 5)
    const inputs = Array.from({ length: ticks }, () => ({ ...next() }))
    const states = new Float64Array(ticks * WALKER_STATE_SIZE)
    const original = roomWithSolids(seed)
    original.walker.teleport(1, 3, 1)
    const contacts = inputs.map((input, tick) => {
      original.poseAt(tick, 'moveTo')
      original.walker.step(input, 1 / 60)
      original.walker.saveState(states, tick * WALKER_STATE_SIZE)
      return JSON.stringify(original.walker.contacts)
    })

    const { walker, poseAt } = roomWithSolids(seed)
    const state = new Float64Array(WALKER_STATE_SIZE)
    for (let attempt = 0; attempt < 150; attempt++) {
      const from = Math.floor(random(0, ticks - 11))
      poseAt(from, 'placeAt')
      walker.restoreState(states, from * WALKER_STATE_SIZE)
      for (let tick = from + 1; tick <= from + 10; tick++) {
        poseAt(tick, 'moveTo')
        walker.step(inputs[tick], 1 / 60)
      }
      walker.saveState(state)
      expect(state).toEqual(states.slice((from + 10) * WALKER_STATE_SIZE, (from + 11) * WALKER_STATE_SIZE))
      expect(JSON.stringify(walker.contacts)).toBe(contacts[from + 10])
    }
  }
})
