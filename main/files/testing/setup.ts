import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll } from 'vitest'

fc.configureGlobal({ seed: 1 })

// Tests never touch the settings or the cache of whoever runs them.
const home = mkdtempSync(join(tmpdir(), 'foothold-test-'))
process.env.FOOTHOLD_HOME = home
afterAll(() => rmSync(home, { recursive: true, force: true }))
