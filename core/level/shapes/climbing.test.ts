import { expect, test } from 'vitest'
import { createWalker } from '../../collision/walker.ts'
import { createWorld } from '../../collision/world.ts'
import { fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { playerSchema } from '../schema/level.ts'
import { climbWarning } from './climbing.ts'
import { spiralPoint, spiralStairsSchema } from './spiral-stairs.ts'
import { builtMesh, type BlockoutShape } from './shapes.ts'

const player = playerSchema.parse({})

function walkerClimbs(shape: BlockoutShape, stretch: number) {
  const [, height, depth] = shape.size
  const floor = transformMesh(
    fromPose({ position: [0, -0.5, 0] }),
    builtMesh({ type: 'box', size: [30, 1, 30] }),
  )
  const flight = transformMesh(
    fromPose({ position: [0, (stretch * height) / 2, 0], scale: [1, stretch, 1] }),
    builtMesh(shape),
  )

  const walker = createWalker(createWorld(mergeMeshes([floor, flight])), player)
  walker.teleport(0, 0, depth / 2 + 1)
  for (let tick = 0; tick < 600; tick++) {
    walker.step({ x: 0, z: -4, jump: false }, 1 / 60)
    if (walker.position.y > stretch * height - 0.3) return true
  }
  return false
}

const flights = [0.25, 0.5, 1, 2, 2.9, 3, 3.1, 6].flatMap((depth): BlockoutShape[] => [
  { type: 'ramp', size: [2, 3, depth] },
  ...[undefined, 8, 9, 40].map((steps): BlockoutShape => ({ type: 'stairs', size: [2, 3, depth], steps })),
])

test.each([1, 2])('the warning agrees with the walker, at %i times the height', (stretch) => {
  const transform = fromPose({ rotation: [0, 70, 0], scale: [1, stretch, 1] })
  const wrong = flights.filter(
    (shape) => walkerClimbs(shape, stretch) !== (climbWarning(shape, transform, player) === undefined),
  )
  expect(wrong).toEqual([])
})

test.each([
  [{ size: [3, 3, 3] }, undefined],
  [{ size: [2, 6, 2], turn: 720, clockwise: true }, undefined],
  [{ size: [5, 2, 4], turn: 90, post: false, well: 2 }, undefined],
  [{ size: [3, 3, 3], steps: 7 }, /^Too high/],
  [{ size: [3, 3.6, 3], turn: 720 }, /^Too low/],
  [{ size: [3, 6, 3], turn: 45 }, /^Too steep/],
])('spiral stairs %j are walked up unless they warn', (fields, warning) => {
  const stairs = spiralStairsSchema.parse({ type: 'spiral-stairs', ...fields })
  const height = stairs.size[1]
  const floor = transformMesh(
    fromPose({ position: [0, -0.5 - height / 2, 0] }),
    builtMesh({ type: 'box', size: [30, 1, 30] }),
  )
  const walker = createWalker(createWorld(mergeMeshes([floor, builtMesh(stairs)])), player)
  const line = 1 - (2 * player.radius) / stairs.size[0]
  walker.teleport(...spiralPoint(stairs, -30, line, -height / 2))
  let angle = -30
  for (let tick = 0; tick < 900 && angle < stairs.turn; tick++) {
    const [x, , z] = spiralPoint(stairs, angle, line, 0)
    const [dx, dz] = [x - walker.position.x, z - walker.position.z]
    const gap = Math.hypot(dx, dz)
    if (gap < 0.15) angle += 5
    else walker.step({ x: (4 * dx) / gap, z: (4 * dz) / gap, jump: false }, 1 / 60)
  }
  expect(walker.position.y > height / 2 - 0.4).toBe(warning === undefined)
  expect(climbWarning(stairs, fromPose({}), player)).toEqual(warning && expect.stringMatching(warning))
})
