import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import { cross, dot, length, subtract, vec3 } from '../../../core/geometry/vec3.ts'
import type { ImportOptions } from '../../../core/level/asset.ts'
import { scratchFolder } from '../../files/testing/folders.ts'
import { importAsset } from '../import-asset.ts'
import { readCollider } from '../read-collider.ts'
import { visualFile } from '../visual-file.ts'

export type Files = Record<string, string | Uint8Array>

/** Imports the first of these files from a new folder. */
export async function importFiles(files: Files, options?: ImportOptions) {
  const folder = scratchFolder(files)
  const file = join(folder, Object.keys(files)[0])
  const info = await importAsset(file, options)
  return { ...info, folder, file, collider: await readCollider(info.key, { mode: 'mesh' }) }
}

/** The JSON of an asset's GLB, and a way to its data. */
export function openVisual(key: string) {
  const bytes = readFileSync(visualFile(key))
  const end = 20 + bytes.readUInt32LE(12)
  const json = JSON.parse(bytes.toString('utf8', 20, end))
  const view = (index: number) => {
    const { byteOffset, byteLength } = json.bufferViews[index]
    return new Uint8Array(bytes.subarray(end + 8 + byteOffset, end + 8 + byteOffset + byteLength))
  }
  const attribute = (name: string, mesh = 0) => [
    ...new Float32Array(
      view(json.accessors[json.meshes[mesh].primitives[0].attributes[name]].bufferView).buffer,
    ),
  ]
  return { json, view, attribute }
}

/** The codes of gltf-validator's errors and warnings. */
export async function validatorCodes(key: string): Promise<string[]> {
  const validator = createRequire(import.meta.url)('gltf-validator')
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(visualFile(key))))
  const messages: { severity: number; code: string }[] = issues.messages
  return messages.filter(({ severity }) => severity < 2).map(({ code }) => code)
}

function trianglesOf({ positions, indices }: TriangleMesh) {
  const corner = (at: number) => vec3(...positions.subarray(indices[at] * 3, indices[at] * 3 + 3))
  return Array.from({ length: indices.length / 3 }, (_, n) => [0, 1, 2].map((k) => corner(n * 3 + k)))
}

/** Negative for a closed mesh that is inside out. */
export const volumeOf = (mesh: TriangleMesh) =>
  trianglesOf(mesh).reduce((sum, [a, b, c]) => sum + dot(a, cross(b, c)) / 6, 0)

export const areaOf = (mesh: TriangleMesh) =>
  trianglesOf(mesh).reduce((sum, [a, b, c]) => sum + length(cross(subtract(b, a), subtract(c, a))) / 2, 0)

export const rounded = (values: number[]) => values.map((value) => Math.round(value * 1e4) / 1e4 + 0)
