import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { ImportOptions } from '../../core/level/asset.ts'
import { decodeText } from '../../core/level/decode-text.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isFileReference, mapReferences, referencesIn } from '../../core/level/references.ts'
import { importOptionsOf } from '../../core/level/schema/level.ts'
import { isInside, toProjectPath } from '../files/containment.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { isFile, kindOf, listProjectFiles, pathBelow, readIfPresent } from './project-files.ts'

export type FindCompanions = (file: string, root: string, options: ImportOptions) => Promise<string[]>

export interface CopyRequest {
  document: LevelDocument
  from: string
  to: string
  /** Names the subfolder for files whose place is taken. */
  name: string
  /** Also what was imported but is not used yet. */
  everything: boolean
  findCompanions: FindCompanions
}

/**
 * Copies what a level uses into another folder. Nothing there is overwritten: files whose place is
 * taken go into a subfolder, and `moved` says which. The scripts are left for the save to write.
 */
export async function copyProject(
  request: CopyRequest,
): Promise<{ document: LevelDocument; moved: Map<string, string> }> {
  const { document, from, to, name } = request
  let subfolder = name
  for (let attempt = 2; existsSync(join(to, subfolder)); attempt++) subfolder = `${name}-${attempt}`
  const moved = new Map<string, string>()

  for (const group of await groupsToCopy(request)) {
    const files = await Promise.all(
      group.map(async (path) => {
        const [content, there] = await Promise.all([
          readFile(join(from, path)),
          readIfPresent(join(to, path)),
        ])
        return { path, content, there }
      }),
    )
    const isTaken = files.some(({ content, there }) => there && !there.equals(content))
    if (isTaken) moved.set(group[0], `${subfolder}/${group[0]}`)
    for (const { path, content, there } of files)
      if (isTaken || !there) await writeAtomically(join(to, isTaken ? subfolder : '', path), content)
  }

  // Scripts move together, so that their imports of each other still hold.
  for (const [path, text] of Object.entries(document.scripts)) {
    const there = await readIfPresent(pathBelow(to, path))
    if (!there || decodeText(there) === text) continue
    for (const script of Object.keys(document.scripts)) moved.set(script, `${subfolder}/${script}`)
  }
  return { document: moved.size > 0 ? withMovedFiles(document, moved) : document, moved }
}

/** Each is a file, and then those that must stay beside it. */
async function groupsToCopy({
  document,
  from,
  everything,
  findCompanions,
}: CopyRequest): Promise<string[][]> {
  const { level, scripts } = document
  const listed = await listProjectFiles(from)
  const isWanted = (path: string): boolean =>
    everything || Object.values(scripts).some((text) => text.includes(path))
  const paths = new Set([
    ...referencesIn(level).flatMap((reference) =>
      isFileReference(reference) && reference.kind !== 'script' ? reference.target : [],
    ),
    ...(level.assets ?? []).flatMap(({ textures }) => Object.values(textures ?? {})),
    ...[...listed.mesh, ...listed.image, ...listed.sound].filter(isWanted),
  ])
  const groups: string[][] = []
  for (const path of paths) {
    const file = join(from, path)
    if (!isInside(from, file) || !(await isFile(file))) continue
    const group = [path]
    for (const companion of kindOf(path) === 'mesh'
      ? await findCompanions(file, from, importOptionsOf(level, path))
      : [])
      if (isInside(from, companion) && (await isFile(companion))) group.push(toProjectPath(from, companion))
    groups.push(group)
  }
  return groups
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
