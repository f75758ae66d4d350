import type { AssetInfo, ImportOptions } from '../../../../core/level/asset.ts'
import { updateObjects, withFields } from '../../../../core/level/edits/objects.ts'
import { removeObjects } from '../../../../core/level/edits/remove.ts'
import type { Tell } from '../../../../core/level/edits/tell.ts'
import type { PartChanges } from '../../../../core/level/parts/describe.ts'
import { followParts } from '../../../../core/level/parts/follow.ts'
import { adoptSplits, splitOf } from '../../../../core/level/parts/split.ts'
import { mapReferences } from '../../../../core/level/references.ts'
import { importOptionsOf, type Level } from '../../../../core/level/schema/level.ts'
import { childrenOf } from '../../../../core/level/structure.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'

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

/** What is chosen as files come in is added to what the level already says of each. */
export function withOptionsAdded(level: Level, sources: string[], options: ImportOptions): Level {
  return sources.reduce(
    (now, source) => withImportOptions(now, [source], { ...importOptionsOf(now, source), ...options }),
    level,
  )
}

/** The new file takes over the old one's import options, unless it has some of its own. */
export function withSourceReplaced(level: Level, from: string, to: string): Level {
  const freed = level.assets?.some(({ source }) => source === to)
    ? withImportOptions(level, [from], {})
    : level
  return mapReferences(freed, ({ kind, target }) => (kind === 'mesh' && target === from ? to : target))
}

/** `earlier` is the file as it last was, by which a group that was split without a record is known. */
export function withPartsFollowing(
  level: Level,
  source: string,
  info: AssetInfo,
  earlier?: AssetInfo,
): { level: Level; changes: PartChanges } {
  const adopted = earlier ? adoptSplits(level, source, earlier) : level
  const followed = followParts(adopted, splitOf(source, info))
  return followed.level === adopted ? { ...followed, level } : followed
}

export function usersOf(level: Level, source: string): string[] {
  return level.objects
    .filter(({ shape }) => shape?.type === 'mesh' && shape.source === source)
    .map(({ id }) => id)
}

/** Without the objects that show the file, its options, and the groups that held only its parts. */
export function withoutAsset(level: Level, source: string, tell: Tell): Level {
  const groups = level.objects.filter(({ split }) => split?.source === source).map(({ id }) => id)
  const users = usersOf(level, source)
  const bare = users.length > 0 ? removeObjects(level, users, tell) : level
  const empty = groups.filter((id) => childrenOf(bare, id).length === 0)
  const released = updateObjects(bare, groups, (group) => withFields(group, { split: undefined }))
  return withImportOptions(empty.length > 0 ? removeObjects(released, empty, tell) : released, [source], {})
}

/** The one mesh in the project that a file may be a new version of: it has its name, and the most of its folders. */
export function namesakeOf(path: string, sources: string[]): string | undefined {
  const stepsOf = (each: string): string[] => each.split(/[\\/]/).reverse()
  const steps = stepsOf(path)
  const likeness = (source: string): number =>
    [...stepsOf(source), ''].findIndex((step, at) => step !== steps[at])
  const [best, next] = sources
    .filter((source) => fileNameOf(source) === steps[0])
    .sort((a, b) => likeness(b) - likeness(a))
  return next === undefined || likeness(best) > likeness(next) ? best : undefined
}
