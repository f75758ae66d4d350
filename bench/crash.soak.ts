import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { killDuringWork } from '../e2e/crash.ts'

// Kills the built back end at random moments during edits and saves. Run `npm run build` first.

const KILLS = Number(process.argv[2] ?? 100)
const folder = mkdtempSync(join(tmpdir(), 'foothold-crash-'))
const during = { edit: 0, save: 0 }
for (let kill = 0; kill < KILLS; kill++)
  during[await killDuringWork(join(folder, String(kill)), Math.random() * 200)]++
// A failure has thrown by now, and left its files to be looked at.
rmSync(folder, { recursive: true })
console.log(
  `${KILLS} kills, ${during.save} during a save and ${during.edit} during an edit: nothing damaged or lost.`,
)
