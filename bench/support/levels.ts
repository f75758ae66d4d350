import { readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import type { Triple } from '../../core/geometry/vec3.ts'
import { hasShared, sharedPath } from '../../main/files/testing/folders.ts'

export interface SharedLevel {
  name: string
  file: string
  /** Fits it to a 1.8 m player. */
  scale: number
  /** The feet, after that scale. */
  spawn: Triple
}

export interface BenchLevel {
  name: string
  mesh: TriangleMesh
  spawn: Triple
}

/** The real levels beside the checkout. Where they are absent it says so, and gives none. */
export function sharedLevels(): SharedLevel[] {
  if (!hasShared) {
    console.log('The real levels are skipped: ../shared is absent.\n')
    return []
  }
  const manifest = JSON.parse(readFileSync(sharedPath('data/manifest.json'), 'utf8')) as {
    path: string
    scale?: number
    spawn?: Triple
  }[]
  return manifest.flatMap(({ path, scale = 1, spawn }) =>
    spawn ? [{ name: basename(dirname(path)), file: sharedPath('data', path), scale, spawn }] : [],
  )
}

/** `recast-dungeon`, `recast-nav-test` and `recast-undulating`. */
export function recastLevels(): BenchLevel[] {
  return sharedLevels()
    .filter(({ name }) => name.startsWith('recast-'))
    .map(({ name, file, spawn }) => ({ name, mesh: readPlainObj(file), spawn }))
}

/** Enough of OBJ for those three files. */
function readPlainObj(file: string): TriangleMesh {
  const positions: number[] = []
  const indices: number[] = []
  for (const line of readFileSync(file, 'utf8').split('\n')) {
    const [keyword, ...fields] = line.trim().split(/\s+/)
    if (keyword === 'v') positions.push(...fields.slice(0, 3).map(Number))
    if (keyword !== 'f') continue
    const corners = fields.map((field) => parseInt(field) - 1)
    for (let n = 2; n < corners.length; n++) indices.push(corners[0], corners[n - 1], corners[n])
  }
  return { positions: new Float32Array(positions), indices: new Uint32Array(indices) }
}
