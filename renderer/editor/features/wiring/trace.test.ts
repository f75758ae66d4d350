import { PerspectiveCamera, Vector2, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { trace } from './trace.ts'

const traced = (...points: Vector3[]) =>
  trace(
    [{ style: 'wire', strong: false, points, arrowAt: 1 }],
    new PerspectiveCamera(90),
    new Vector2(100, 100),
  )

test('a line in view ends in an arrowhead', () => {
  const { lines, arrows } = traced(new Vector3(0, 0, -2), new Vector3(1, 0, -2))
  expect(lines).toBe('M50.0 50.0L75.0 50.0')
  expect(arrows).toMatch(/^M75.0 50.0L67.0 .*Z$/)
})

test('a line that passes behind the camera stops at the edge of the view', () => {
  expect(traced(new Vector3(1, 0, -2), new Vector3(1, 0, 50)).lines).toBe('M75.0 50.0L100.0 50.0')
  expect(traced(new Vector3(1, 0, 2), new Vector3(0, 0, 5))).toEqual({ lines: '', arrows: '' })
})
