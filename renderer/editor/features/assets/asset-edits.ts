import {
  withFields,
  addObjects,
  idMaker,
  tidyTriple,
  updateObjects,
} from '../../../../core/level/edits/objects.ts'
import type { AssetInfo, ImportOptions } from '../../../../core/level/asset.ts'
import { mapReferences } from '../../../../core/level/references.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { findObject, structureOf } from '../../../../core/level/structure.ts'

/** "wall" for "assets/wall.gltf.glb". */
export function assetName(source: string): string {
  return source.replace(/^.*[\\/]/s, '').replace(/(\.gltf)?\.[^.]*$/i, '') || source
}

export function withImportOptions(level: Level, sources: string[], options: ImportOptions): Level {
  const { unit, up, textures } = options
  const listed = level.assets ?? []
  const unlisted: typeof listed = sources
    .filter((source) => !listed.some((asset) => asset.source === source))
    .map((source) => ({ source }))
  const assets = [...listed, ...unlisted]
    .map((asset) => (sources.includes(asset.source) ? withFields(asset, { unit, up, textures }) : asset))
    .filter((asset) => Object.keys(asset).length > 1)
  return JSON.stringify(assets) === JSON.stringify(listed)
    ? level
    : withFields(level, { assets: assets.length > 0 ? assets : undefined })
}

export function withSourceReplaced(level: Level, from: string, to: string): Level {
  return mapReferences(level, ({ kind, target }) => (kind === 'mesh' && target === from ? to : target))
}

/** The object becomes a group with a child for each part of its file, and looks the same. */
export function splitIntoParts(level: Level, id: string, { parts }: AssetInfo): Level {
  const whole = findObject(level, id)
  if (whole?.shape?.type !== 'mesh') return level
  const { shape, collision, material } = whole
  const makeId = idMaker(structureOf(level).indexes.keys())
  const children = parts.map(({ name, origin }) =>
    withFields<LevelObject>(
      { id: makeId(name), parent: id, shape: { ...shape, node: name }, collision, material },
      { position: origin.some(Boolean) ? tidyTriple(origin, 6) : undefined },
    ),
  )
  const holder = updateObjects(level, [id], (object) =>
    withFields(object, { shape: undefined, collision: undefined, material: undefined }),
  )
  return addObjects(holder, children)
}
