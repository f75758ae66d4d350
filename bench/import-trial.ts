import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { createWorld } from '../core/collision/index.ts'
import { loadAssimp } from '../main/import/formats/load-assimp.ts'
import { importAsset } from '../main/import/import-asset.ts'
import { readCollider } from '../main/import/read-collider.ts'
import { cpuSeconds } from './support/timing.ts'

// One trial of import.bench.ts. A small file goes first, so that loading code is not counted for either side.

export interface Trial {
  seconds: number
  worldSeconds: number
  peakBytes: number
}

const [reader, file, warmUp] = process.argv.slice(2)
const assimp = reader === 'assimp' ? await loadAssimp() : undefined

/** Returns the seconds spent on the collision world. */
async function read(path: string): Promise<number> {
  if (assimp) {
    const files = new assimp.FileList()
    files.AddFile(basename(path), readFileSync(path))
    if (!assimp.ConvertFileList(files, 'glb2').IsSuccess())
      throw new Error(`assimpjs could not read ${path}.`)
    return 0
  }
  const mesh = await readCollider((await importAsset(path)).key, { mode: 'mesh' })
  return cpuSeconds(() => createWorld(mesh))
}

await read(warmUp)
const before = process.cpuUsage()
const worldSeconds = await read(file)
const { user, system } = process.cpuUsage(before)
const trial: Trial = {
  seconds: (user + system) / 1e6,
  worldSeconds,
  peakBytes: process.resourceUsage().maxRSS * 1024,
}
console.log(JSON.stringify(trial))
