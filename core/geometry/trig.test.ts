import fc from 'fast-check'
import { expect, test } from 'vitest'
import { acosDegrees, atan2Degrees, cosDegrees, sinDegrees } from './trig.ts'

const angles = fc.integer({ min: -720_000, max: 720_000 }).map((n) => n / 1000)

test('sine and cosine agree with the engine', () => {
  fc.assert(
    fc.property(angles, (angle) => {
      expect(sinDegrees(angle)).toBeCloseTo(Math.sin((angle * Math.PI) / 180), 13)
      expect(cosDegrees(angle)).toBeCloseTo(Math.cos((angle * Math.PI) / 180), 13)
    }),
  )
})

test('right angles are exact', () => {
  expect([0, 90, 180, 270, -90].map(sinDegrees)).toEqual([0, 1, 0, -1, -1])
  expect([0, 90, 180, 270, -90].map(cosDegrees)).toEqual([1, 0, -1, 0, 0])
})

test('the inverse functions agree with the engine', () => {
  fc.assert(
    fc.property(angles, angles, (y, x) => {
      expect(atan2Degrees(y, x)).toBeCloseTo((Math.atan2(y, x) * 180) / Math.PI, 11)
    }),
  )
  expect(acosDegrees(0.5)).toBeCloseTo(60, 11)
})
