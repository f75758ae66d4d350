import { readFileSync } from 'node:fs'
import { mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { scratchFolder } from './testing/folders.ts'
import { writeAtomically } from './write-atomically.ts'

// What Node's documentation says of Windows, acted out.
vi.mock('node:fs/promises', { spy: true })
afterEach(() => vi.restoreAllMocks())

const refusal = Object.assign(new Error('operation not permitted'), { code: 'EPERM' })

test("a file can be saved in a drive's root, which mkdir refuses", async () => {
  const folder = scratchFolder({})
  vi.mocked(mkdir).mockRejectedValueOnce(refusal).mockRejectedValueOnce(refusal)
  await writeAtomically(join(folder, 'a.txt'), 'kept')
  expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe('kept')
  await expect(writeAtomically(join(folder, 'new', 'a.txt'), '')).rejects.toThrow('a.txt')
})

test('a rename waits for a virus scanner to let go', async () => {
  const file = join(scratchFolder({}), 'a.txt')
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32')
  vi.mocked(rename).mockRejectedValueOnce(refusal).mockRejectedValueOnce(refusal)
  await writeAtomically(file, 'kept')
  expect(readFileSync(file, 'utf8')).toBe('kept')
})
