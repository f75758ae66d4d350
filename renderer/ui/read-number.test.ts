import { expect, test } from 'vitest'
import { readNumber } from './read-number.ts'

test.each([
  ['2*3', 6],
  ['1/2', 0.5],
  [' (2 + 1) / 4 ', 0.75],
  ['1,5', 1.5],
  ['.5', 0.5],
  ['5.', 5],
  ['+2', 2],
  ['−2 × 3', -6],
  ['2--3', 5],
  ['0.1+0.2', 0.3],
  ['1e3', 1000],
  ['007', 7],
  ['-0', 0],
  ['2 m', 2],
  ['3*2m', 6],
])('%s is %d', (text, value) => expect(readNumber(text, { unit: 'm' })).toEqual({ value }))

test.each(
  [
    '',
    'abc',
    '2cm',
    '2 3',
    '1.5.2',
    '2*',
    '(2',
    '1/0',
    '0x10',
    '"2"',
    'true',
    '!1',
    '2|1',
    'a.b',
    '1e999',
    '('.repeat(50_000),
  ].map((text, at) => [at, text] as const),
)('text %i that is no sum is refused', (_, text) =>
  expect(readNumber(text, { unit: 'm' })).toEqual({ fault: expect.stringContaining('not a number') }),
)

test('a number out of range is refused, not bent', () => {
  expect(readNumber('-5', { min: 0.001 })).toEqual({ fault: '-5 is too small. The least is 0.001.' })
  expect(readNumber('45*2', { max: 89 })).toEqual({ fault: '90 is too large. The most is 89.' })
  expect(readNumber('5/2', { whole: true })).toEqual({ fault: '2.5 is not a whole number.' })
})
