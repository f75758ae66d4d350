import { join, posix } from 'node:path'
import { formatLevel } from '../../core/level/file/format-level.ts'
import { parseLevel } from '../../core/level/file/parse-level.ts'
import { formatGame, parseGame } from '../../core/level/game/game-file.ts'
import { GAME_SUFFIX } from '../../core/level/game/schema.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { referencesIn } from '../../core/level/references.ts'
import { importOptionsOf } from '../../core/level/schema/level.ts'
import type { Archive } from '../../core/package/archive.ts'
import { FILES, FOLDERS } from '../../core/package/manifest.ts'
import { MAX_PACKAGE_BYTES } from '../../core/package/read-zip.ts'
import { stringsIn } from '../../core/play/scripts/script-text.ts'
import { isInside, toProjectPath } from '../files/containment.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { companionsOf } from '../import/companions-of.ts'
import { loadScripts } from '../project/load-level.ts'
import { isFile, listProjectFiles, pathBelow, readWithin, stemOf } from '../project/project-files.ts'

/** By their paths in a package. */
export type Files = Map<string, Uint8Array>

/** The project paths of a level's sounds, of its notes' pictures and its sky, and of the other files that it is made from. */
export type Sources = Record<keyof typeof FOLDERS, string[]>

export async function listSources(folder: string, { level, scripts }: LevelDocument): Promise<Sources> {
  const references = referencesIn(level)
  const named = (wanted: string, among = references): string[] => [
    ...new Set(among.flatMap(({ kind, target }) => (kind === wanted && target ? target : []))),
  ]
  const companions: string[] = []
  for (const mesh of named('mesh')) {
    const files = await companionsOf(pathBelow(folder, mesh), folder, importOptionsOf(level, mesh))
    companions.push(
      ...files.filter((file) => isInside(folder, file)).map((file) => toProjectPath(folder, file)),
    )
  }
  const present = async (paths: string[]): Promise<string[]> => {
    const found: string[] = []
    for (const path of new Set(paths)) if (await isFile(pathBelow(folder, path))) found.push(path)
    return found
  }
  const pictures = references.filter(({ path }) => path[2] === 'role' || path[0] === 'lighting')
  const others = references.filter((reference) => reference.kind === 'image' && !pictures.includes(reference))
  return {
    pictures: await present(named('image', pictures)),
    sounds: await present([...named('sound'), ...(await soundsInScripts(folder, Object.values(scripts)))]),
    project: await present([...named('mesh'), ...companions, ...named('image', others), ...named('replay')]),
  }
}

/** A script may put a name together, as in `sounds/step-${n}.ogg`, so the start of a path counts too. */
async function soundsInScripts(folder: string, texts: string[]): Promise<string[]> {
  if (texts.length === 0) return []
  const starts = texts.flatMap(stringsIn).map((text) => text.split('${')[0])
  const { sound } = await listProjectFiles(folder)
  return sound.filter((path) =>
    starts.some((start) => path === start || (start.includes('/') && path.startsWith(start))),
  )
}

export async function readSources(
  folder: string,
  into: keyof typeof FOLDERS,
  paths: Iterable<string>,
): Promise<Files> {
  const files: Files = new Map()
  for (const path of paths)
    files.set(FOLDERS[into] + path, await readWithin(join(folder, path), MAX_PACKAGE_BYTES))
  return files
}

/** The path in a game of a file that one of its levels names. */
export function besideLevel(level: string, path: string): string {
  return posix.join(posix.dirname(level), path)
}

/** The level and its scripts as the editor has them. Line ends are made alike, as a checkout may have either. */
export function documentFiles({ level, scripts }: LevelDocument, pathInGame?: string): Files {
  const file = pathInGame === undefined ? FILES.level : FOLDERS.project + pathInGame
  const files: Files = new Map([[file, Buffer.from(formatLevel(level))]])
  for (const [path, text] of Object.entries(scripts))
    files.set(
      FOLDERS.project + besideLevel(pathInGame ?? '', path),
      Buffer.from(text.replace(/\r\n?/g, '\n')),
    )
  return files
}

/** Writes the project that a level's package was made from into an empty folder, all but its level file. */
export async function unpackProject(archive: Archive, folder: string): Promise<LevelDocument> {
  const { level } = parseLevel(await readOwnFile(archive), `${archive.file}: ${FILES.level}`)
  await unpackSources(archive, folder)
  return { level, scripts: (await loadScripts(folder, level.scripts ?? [])).scripts }
}

/** Writes all of a game's project into an empty folder, and gives the name of its game file there. */
export async function unpackGame(archive: Archive, folder: string): Promise<string> {
  const { game } = parseGame(await readOwnFile(archive), `${archive.file}: ${FILES.level}`)
  await unpackSources(archive, folder)
  const name = stemOf(archive.file) + GAME_SUFFIX
  await writeAtomically(join(folder, name), formatGame(game))
  return name
}

function readOwnFile(archive: Archive): Promise<Uint8Array> {
  if (archive.has(FILES.level)) return archive.read(FILES.level)
  const model = archive.manifest.levels ? `a level's ${FILES.sharedModel}` : FILES.model
  const reason = `this package was exported without its project, so it can be played but not edited. To build on its geometry, unzip it and import ${model}.`
  throw new InputError(archive.file, reason)
}

async function unpackSources(archive: Archive, folder: string): Promise<void> {
  for (const [path, bytes] of await archive.readProject())
    await writeAtomically(pathBelow(folder, path), bytes)
  for (const [number, level] of archive.levels.entries())
    for (const kind of ['sounds', 'pictures'] as const)
      for (const [path, bytes] of await archive.readMedia(kind, number))
        await writeAtomically(pathBelow(folder, besideLevel(level.path, path)), bytes)
}
