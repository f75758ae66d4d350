import { readdir, realpath, stat } from 'node:fs/promises'
import { extname, join, relative, resolve, sep } from 'node:path'
import { fileError } from '../files/file-error.ts'
import { formatOf, FORMATS, isArchive } from './formats.ts'

const CLUTTER = /^\.|^(__MACOSX|node_modules)$/
/** Such as "fbx", "OBJ format" or "fbx(unity)". */
const FORMAT_FOLDER = /^(gltf|glb|fbx|obj|dae|collada|stl|ply|3ds)(?![a-z])/i
/** A script's source map, which is no level. */
const SOURCE_MAP = /\.([cm]?js|css|ts)\.map$/i
const byName = new Intl.Collator('en', { numeric: true }).compare

/**
 * Replaces each folder by the meshes and zips in it, in order of name. A path that is no folder is kept,
 * whatever it is, so that importing it can say what is wrong.
 */
export async function listImportable(paths: string[]): Promise<string[]> {
  const lists: string[][] = []
  for (const path of paths.map((each) => resolve(each))) {
    const isFolder = (await stat(path).catch(() => undefined))?.isDirectory()
    lists.push(isFolder ? inOneFormat(path, await filesIn(path, new Set())) : [path])
  }
  return [...new Set(lists.flat())]
}

async function filesIn(folder: string, visited: Set<string>): Promise<string[]> {
  // Links can lead round in a circle.
  const real = await realpath(folder)
  if (visited.has(real)) return []
  visited.add(real)
  const names = await readdir(folder).catch((error: unknown) => {
    if (visited.size === 1) throw fileError(folder, 'read', error)
    return []
  })
  const lists: string[][] = []
  for (const name of names
    .filter((each) => !CLUTTER.test(each))
    .sort()
    .sort(byName)) {
    const path = join(folder, name)
    if ((await stat(path).catch(() => undefined))?.isDirectory()) lists.push(await filesIn(path, visited))
    else if ((formatOf(name) || isArchive(name)) && !SOURCE_MAP.test(name)) lists.push([path])
  }
  return lists.flat()
}

/** Kits come with a folder for each format. A piece that is in several of those is wanted once. */
function inOneFormat(folder: string, files: string[]): string[] {
  const rank = (file: string): number => FORMATS.findIndex((format) => format === formatOf(file))
  const pieceOf = (file: string): string => {
    const steps = relative(folder, file).split(sep)
    const place = steps.slice(0, -1).map((step) => (FORMAT_FOLDER.test(step) ? '*' : step))
    const name = steps[steps.length - 1]
    if (!place.includes('*') || isArchive(name)) return file
    return [...place, name.slice(0, -extname(name).length).replace(/\.gltf$/i, '')].join('/')
  }
  const best = new Map<string, string>()
  for (const file of files) {
    const rival = best.get(pieceOf(file))
    if (!rival || rank(file) < rank(rival)) best.set(pieceOf(file), file)
  }
  return files.filter((file) => best.get(pieceOf(file)) === file)
}
