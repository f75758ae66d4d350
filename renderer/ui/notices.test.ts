import { expect, test } from 'vitest'
import { notifyAll, useNotices } from './notices.ts'

test.each([
  ['', []],
  ['abcdef', ['a\nb\nc\nd\ne\nf']],
  ['abcdefghi', ['a\nb\nc\nd\ne\nf\nAnd 3 more.']],
])('the messages "%s" make at most one short notice', (messages, shown) => {
  useNotices.setState({ notices: [] })
  notifyAll([...messages], 'error')
  expect(useNotices.getState().notices.map(({ message }) => message)).toEqual(shown)
})
