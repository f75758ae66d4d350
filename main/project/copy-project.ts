import { join, posix } from 'node:path'
import type { ImportOptions } from '../../core/level/asset.ts'
import { decodeText } from '../../core/level/decode-text.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isFileReference, mapReferences, referencesIn } from '../../core/level/references.ts'
import { importOptionsOf } from '../../core/level/schema/level.ts'
import { PLAYTESTS_FOLDER } from '../../core/playtest/playtest.ts'
import { copyFiles, findRoom, type Copying } from './copy-files.ts'
import { listPlaytests } from './playtest-files.ts'
import { listProjectFiles } from './project-files.ts'

export type FindCompanions = (file: string, root: string, options: ImportOptions) => Promise<string[]>

export interface CopyRequest extends Omit<Copying, 'companionsOf'> {
  document: LevelDocument
  /** Also what was imported but is not used yet. */
  everything: boolean
  findCompanions: FindCompanions
}

/**
 * Copies what a level uses into another folder. `moved` has the files that had to take another path there,
 * and the document that is returned names them so. The scripts are left for the save to write.
 */
export async function copyProject(
  request: CopyRequest,
): Promise<{ document: LevelDocument; moved: Map<string, string> }> {
  const { document, from, to, name, findCompanions } = request
  const companionsOf = (path: string): Promise<string[]> =>
    findCompanions(join(from, path), from, importOptionsOf(document.level, path))
  const placed = await copyFiles(await filesToCopy(request), { from, to, name, companionsOf })

  // Scripts move together, so that their imports of each other still hold.
  const scripts = new Map(Object.entries(document.scripts))
  const subfolder = await findRoom(to, name, scripts, (there, text) => decodeText(there) === text)
  for (const path of scripts.keys()) placed.set(path, posix.join(subfolder, path))

  const moved = new Map([...placed].filter(([before, after]) => before !== after))
  return { document: moved.size > 0 ? withMovedFiles(document, moved) : document, moved }
}

async function filesToCopy({
  document: { level, scripts },
  from,
  everything,
}: CopyRequest): Promise<string[]> {
  const { mesh, image, sound } = await listProjectFiles(from)
  const isWanted = (path: string): boolean =>
    everything || Object.values(scripts).some((text) => text.includes(path))
  return [
    ...referencesIn(level).flatMap((each) =>
      isFileReference(each) && each.kind !== 'script' ? each.target : [],
    ),
    ...(level.assets ?? []).flatMap(({ textures }) => Object.values(textures ?? {})),
    ...[...mesh, ...image, ...sound].filter(isWanted),
    ...(everything ? await listPlaytests(from) : []).map((file) => posix.join(PLAYTESTS_FOLDER, file)),
  ]
}

function withMovedFiles({ level, scripts }: LevelDocument, moved: Map<string, string>): LevelDocument {
  const movedPath = (path: string): string => moved.get(path) ?? path
  const mapped = mapReferences(level, (reference) =>
    isFileReference(reference) ? movedPath(reference.target) : reference.target,
  )
  const assets = mapped.assets?.map((asset) => {
    const textures = Object.entries(asset.textures ?? {}).map(
      ([name, path]) => [name, movedPath(path)] as const,
    )
    return asset.textures ? { ...asset, textures: Object.fromEntries(textures) } : asset
  })
  return {
    level: assets ? { ...mapped, assets } : mapped,
    scripts: Object.fromEntries(Object.entries(scripts).map(([path, text]) => [movedPath(path), text])),
  }
}
