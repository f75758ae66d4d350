import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const shared = fileURLToPath(new URL('../../../../shared', import.meta.url))

/** Whether the folder of real levels and known cases lies beside the checkout. */
export const hasShared = existsSync(shared)

/** For the titles of tests that need that folder, so that a skipped one says why. */
export const sharedNote = hasShared ? '' : ' (skipped: ../shared is absent)'

export const sharedPath = (...parts: string[]) => join(shared, ...parts)

/** A new folder holding these files, removed when the test file ends. */
export function scratchFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(process.env.FOOTHOLD_HOME ?? tmpdir(), 'scratch-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}
