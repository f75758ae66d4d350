import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { writeTerrain } from './import-terrain.ts'
import type { Trial } from './import-trial.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// From a file to a world that can be walked, against assimpjs converting the same file and no more.
// Each trial is a process of its own. TRIANGLES and ROUNDS change the size and the repeats.
const TRIANGLES = Number(process.env.TRIANGLES ?? 1_000_000)
const ROUNDS = Number(process.env.ROUNDS ?? 3)
/** Past this, assimpjs runs out of memory. */
const PEER_TRIANGLES = 2_000_000
const MEGABYTE = 2 ** 20

const folder = mkdtempSync(join(tmpdir(), 'foothold-bench-'))
const home = join(folder, 'home')

function trial(reader: 'foothold' | 'assimp', file: string, warmUp: string): Trial {
  const script = fileURLToPath(new URL('import-trial.ts', import.meta.url))
  const env = { ...process.env, FOOTHOLD_HOME: home }
  const output = execFileSync(process.execPath, ['--import', 'tsx', script, reader, file, warmUp], { env })
  return JSON.parse(output.toString()) as Trial
}

function measure(extension: 'obj' | 'stl'): (string | number)[][] {
  const [tiny, tenth, whole] = [2000, TRIANGLES / 10, TRIANGLES].map((triangles) =>
    writeTerrain(join(folder, `${triangles}.${extension}`), triangles),
  )
  const rounds = Array.from({ length: ROUNDS }, () => {
    rmSync(home, { recursive: true, force: true })
    return [tenth, whole, whole].map((file) => trial('foothold', file, tiny))
  })
  const typical = (at: number, figure: keyof Trial): number =>
    median(rounds.map((round) => round[at][figure]))
  const [small, first, cached] = [0, 1, 2].map((at) => typical(at, 'seconds'))
  const peer = TRIANGLES <= PEER_TRIANGLES ? trial('assimp', whole, tiny) : undefined
  const name = `${extension.toUpperCase()}, ${Math.round(statSync(whole).size / MEGABYTE)} MB`
  const ours = (at: number, what: string, ratio: string): (string | number)[] => [
    name,
    what,
    typical(at, 'seconds'),
    typical(at, 'worldSeconds'),
    typical(at, 'peakBytes') / MEGABYTE,
    ratio,
  ]
  return [
    ...(peer ? [[name, 'assimpjs alone', peer.seconds, '', peer.peakBytes / MEGABYTE, '']] : []),
    ours(1, 'first import', peer ? `${(peer.seconds / first).toFixed(1)} times as fast as assimpjs` : ''),
    ours(2, 'from the cache', `${(first / cached).toFixed(1)} times as fast as the first`),
    ours(0, 'a tenth of it', `the whole takes ${(first / small).toFixed(1)} times as long`),
  ]
}

try {
  console.log(`${TRIANGLES.toLocaleString('en-GB')} triangles. Seconds are of processor time.\n`)
  printTable(
    ['File', 'Case', 'Seconds', 'In createWorld', 'Peak MB', 'Ratio'],
    [...measure('obj'), ...measure('stl')],
  )
} finally {
  rmSync(folder, { recursive: true, force: true })
}
