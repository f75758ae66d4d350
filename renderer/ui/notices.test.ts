import { expect, test } from 'vitest'
import { Notices } from './notices.ts'

test.each([
  ['', []],
  ['abcdef', ['a\nb\nc\nd\ne\nf']],
  ['abcdefghi', ['a\nb\nc\nd\ne\nf\nAnd 3 more.']],
])('the messages "%s" make at most one short notice', (messages, shown) => {
  const { store, notifyAll } = new Notices()
  notifyAll([...messages], 'error')
  expect(store.getState().notices.map(({ message }) => message)).toEqual(shown)
})
