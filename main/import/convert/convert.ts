import { sizeOf, unite } from '../../../core/geometry/bounds.ts'
import type { AssetInfo } from '../../../core/level/asset.ts'
import { packMeshes } from '../cache/mesh-file.ts'
import { damaged } from '../faults.ts'
import { isArchive } from '../formats.ts'
import type { Surroundings } from '../sources/source.ts'
import { readModel } from './read-model.ts'
import { shapePart, type ShapedPart } from './shape-part.ts'
import { suggestUnit } from './suggest-unit.ts'
import { describeClips } from './write-rig.ts'
import { writeVisual } from './write-visual.ts'

export type Progress = (share: number, stage: string) => void

/** What goes into the cache. The files are in pieces, to be written one after another. */
export interface Conversion {
  info: Omit<AssetInfo, 'key'>
  visual: Uint8Array[]
  /** A mesh for each part. */
  shapes: Uint8Array[]
}

export async function convert(
  file: string,
  setting: Omit<Surroundings, 'progress'>,
  progress: Progress,
): Promise<Conversion> {
  progress(0, 'Reading')
  const around = { ...setting, progress: (share: number) => progress(share * 0.6, 'Reading') }
  const read = isArchive(file) ? (await import('./read-archive.ts')).readArchive : readModel
  const { parts, reading, spawn } = await read(file, around)

  progress(0.6, 'Making colliders')
  const shaped: ShapedPart[] = []
  for (const part of parts) shaped.push(await shapePart(file, part))
  const described = shaped.map(({ part }) => part)
  const visible = described.filter(({ triangles }) => triangles > 0)
  const bounds = unite((visible.length > 0 ? visible : described).map((part) => part.bounds))
  if (sizeOf(bounds).every((side) => side === 0)) throw damaged(file, 'all its vertices are at one point')
  const suggestion = setting.options.unit ? undefined : suggestUnit(bounds, reading)

  progress(0.7, 'Making the visible mesh')
  return {
    info: {
      triangles: visible.reduce((sum, { triangles }) => sum + triangles, 0),
      bounds,
      parts: described,
      clips: describeClips(parts),
      reading,
      suggestion,
      spawn,
      missingTextures: [...setting.trail.missingTextures],
      warnings: [...setting.trail.warnings],
    },
    visual: writeVisual(parts),
    shapes: packMeshes(shaped.map(({ meshes }) => meshes)),
  }
}
