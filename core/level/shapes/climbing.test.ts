import { expect, test } from 'vitest'
import { createWalker } from '../../collision/walker.ts'
import { createWorld } from '../../collision/world.ts'
import { fromPose } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../../geometry/triangle-mesh.ts'
import { playerSchema } from '../schema/level.ts'
import { climbWarning } from './climbing.ts'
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
