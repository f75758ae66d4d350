import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import { userFolder } from '../files/user-folders.ts'
import { userStore } from './user-store.ts'

const TEXT = '{ "version": 1, "value": { "theme": "light" } }'

function storeHolding(content) {
  const file = join(userFolder('config'), 'typed.json')
  mkdirSync(userFolder('config'), { recursive: true })
  writeFileSync(file, content)
  return { file, store: userStore('typed', z.looseObject({}), {}) }
}

test.each([
  ['a byte order mark', `\uFEFF${TEXT}`],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['a comment and a trailing comma', `// Mine\r\n${TEXT.replace('"light"', '"light",')}`],
])('settings saved with %s are read', async (_, content) => {
  expect(await storeHolding(content).store.read()).toEqual({ theme: 'light' })
})

test.each([
  ['cut short', TEXT.slice(0, -3), { theme: 'light', grid: 1 }],
  ['of a newer version', TEXT.replace('1', '2'), { grid: 1 }],
])('a file that is %s is kept before it is replaced', async (_, content, expected) => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { file, store } = storeHolding(content)
  await store.update((value) => ({ ...value, grid: 1 }))
  expect([await store.read(), readFileSync(`${file}.unread`, 'utf8')]).toEqual([expected, content])
})
