import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { FileWatcher } from './file-watcher.ts'

test('a file that was written between being read and being watched is reported', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'foothold-watcher-'))
  const file = join(folder, 'hall.obj')
  writeFileSync(file, '')
  const written = statSync(file).ctimeMs
  await sleep(5)
  const changed: string[] = []
  const watcher = new FileWatcher((names) => changed.push(...names))
  onTestFinished(() => {
    watcher.close()
    rmSync(folder, { recursive: true })
  })

  await watcher.watch('read after', [file], written + 1)
  await watcher.watch('read before', [file], written - 1)
  await expect.poll(() => changed, { timeout: 10_000 }).toEqual(['read before'])
})
