import { expect, it } from 'vitest'
import { seeded } from '../collision/testing/wander.ts'
import { boxMeetsCapsule } from '../geometry/box.ts'
import { fromPose } from '../geometry/transform.ts'
import { mergeMeshes, transformMesh } from '../geometry/triangle-mesh.ts'
import { add, vec3, type Triple } from '../geometry/vec3.ts'
import { playerSchema } from '../level/schema/level.ts'
import { boxMesh } from '../level/shapes/box.ts'
import { Probe, Zone } from './zone.ts'

const probe = new Probe(playerSchema.parse({}), 'touch')

it.each([1, 2])(
  'agrees with the test of a box, for a volume of %i turned, stretched or mirrored boxes',
  (count) => {
    const random = seeded(count)
    const three = (low: number, high: number): Triple => [
      random(low, high),
      random(low, high),
      random(low, high),
    ]
    const answers = { met: 0, missed: 0 }
    for (let round = 0; round < 30; round++) {
      const poses = Array.from({ length: count }, () => {
        const [x, y, z] = three(0.05, 5)
        return fromPose({
          position: three(-1, 1),
          rotation: round % 3 ? three(0, 360) : [0, 0, 0],
          scale: [round % 2 ? x : -x, y, z],
        })
      })
      const zone = new Zone(
        mergeMeshes(poses.map((pose) => transformMesh(pose, boxMesh({ size: [1, 1, 1] })))),
      )
      for (let trial = 0; trial < 60; trial++) {
        probe.standAt(vec3(random(-2, 2), random(-3, 1), random(-2, 2)))
        const met = poses.some((transform) =>
          boxMeetsCapsule(
            { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5], transform },
            probe.start,
            add(probe.start, probe.axis),
            probe.radius,
          ),
        )
        expect(zone.meets(probe)).toBe(met)
        answers[met ? 'met' : 'missed']++
      }
    }
    expect(Math.min(answers.met, answers.missed)).toBeGreaterThan(300)
  },
)

it('meets an open sheet only by touching it', () => {
  const sheet = new Zone({
    positions: Float64Array.of(-9, -9, -9, 0, 9, 9, 9, -9, -9),
    indices: Uint32Array.of(0, 1, 2),
  })
  expect([-6, -1, 4].map((y) => (probe.standAt(vec3(0, y, 0)), sheet.meets(probe)))).toEqual([
    false,
    true,
    false,
  ])
})
