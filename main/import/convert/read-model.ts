import { stat } from 'node:fs/promises'
import { basename, extname } from 'node:path'
import {
  compose,
  fromPose,
  IDENTITY,
  transformPoint,
  transformVector,
} from '../../../core/geometry/transform.ts'
import { atan2Degrees } from '../../../core/geometry/trig.ts'
import { fromTriple, toTriple } from '../../../core/geometry/vec3.ts'
import { METRES_PER_UNIT, type AssetInfo } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { fileError } from '../../files/file-error.ts'
import { formatOf, unsupported } from '../formats.ts'
import { MEGABYTE } from '../limits.ts'
import { FROM_Z_UP } from '../scene.ts'
import { readFingerprinted } from '../sources/fingerprint.ts'
import { Source, type Surroundings } from '../sources/source.ts'
import { findParts, type Part } from './find-parts.ts'

/** A file's parts, placed in metres with Y up. */
export interface Model extends Pick<AssetInfo, 'reading' | 'spawn'> {
  parts: Part[]
}

export async function readModel(file: string, around: Surroundings): Promise<Model> {
  const format = formatOf(file)
  if (!format) {
    const stats = await stat(file).catch((error: unknown) => Promise.reject(fileError(file, 'read', error)))
    throw stats.isDirectory()
      ? new InputError(file, 'is a folder. Choose a mesh in it, or zip it.')
      : unsupported(file)
  }
  const { bytes, fingerprint } = await readFingerprinted(file, format.megabytes * MEGABYTE)
  if (!around.unpacked) around.trail.files.push(fingerprint)
  const source = new Source(file, bytes, around)
  const scene = await (await format.load())(source)

  const { unit, up: chosenUp } = around.options
  const metresPerUnit = unit ? METRES_PER_UNIT[unit] : (scene.metresPerUnit ?? 1)
  const declaredUp = scene.axes?.z.y ? 'z' : 'y'
  const up = chosenUp ?? declaredUp
  const axes = up === declaredUp ? (scene.axes ?? IDENTITY) : up === 'z' ? FROM_Z_UP : IDENTITY
  const toAsset = compose(axes, fromPose({ scale: [metresPerUnit, metresPerUnit, metresPerUnit] }))

  if (scene.rig) scene.rig.transform = toAsset
  const parts = findParts(file, scene.nodes, toAsset, stemOf(file))
  if (parts.length === 0) {
    const reason = 'has no triangles. Points, lines and curves cannot be walked on: export a mesh with faces.'
    throw new InputError(file, reason)
  }
  if (scene.pivotless && parts.length > 1) for (const part of parts) part.origin = undefined
  const model: Model = {
    parts,
    reading: {
      metresPerUnit,
      up,
      unitDeclared: scene.metresPerUnit !== undefined,
      upDeclared: Boolean(scene.axes),
    },
  }
  if (scene.spawn) {
    const facing = transformVector(axes, fromTriple(scene.spawn.facing))
    const position = toTriple(transformPoint(toAsset, fromTriple(scene.spawn.position)))
    model.spawn = { position, yaw: atan2Degrees(-facing.x, -facing.z) }
  }
  return model
}

export function stemOf(file: string): string {
  return basename(file, extname(file)).replace(/\.gltf$/i, '')
}
