import fc from 'fast-check'
import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { compose, fromPose, IDENTITY, invert, toMatrix, toPose } from './transform.ts'

const triple = (part) => fc.tuple(part, part, part)
const poses = fc.record({
  position: triple(fc.integer({ min: -50, max: 50 })),
  rotation: triple(fc.oneof(fc.integer({ min: -360, max: 360 }), fc.constantFrom(90, -90))),
  scale: triple(fc.constantFrom(1, 0.25, 3, -2)),
})
const near = (numbers) => numbers.map((n) => expect.closeTo(n, 7))

test('a pose means what it does in three.js with order YXZ', () => {
  fc.assert(
    fc.property(poses, (pose) => {
      const turn = new Quaternion().setFromEuler(
        new Euler(...pose.rotation.map((a) => (a * Math.PI) / 180), 'YXZ'),
      )
      const matrix = new Matrix4().compose(new Vector3(...pose.position), turn, new Vector3(...pose.scale))
      expect(toMatrix(fromPose(pose))).toEqual(near(matrix.elements))
    }),
  )
})

test('a transform survives being stated as a pose, and its inverse undoes it', () => {
  fc.assert(
    fc.property(poses, (pose) => {
      const transform = fromPose(pose)
      expect(toMatrix(fromPose(toPose(transform)))).toEqual(near(toMatrix(transform)))
      expect(toMatrix(compose(invert(transform), transform))).toEqual(near(toMatrix(IDENTITY)))
    }),
  )
})
