import { basename, dirname, posix, resolve } from 'node:path'
import { decodeText } from '../../core/level/decode-text.ts'
import { MAX_LEVEL_BYTES, parseLevel } from '../../core/level/file/parse-level.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { hashOf, isFile, pathBelow, readWithin } from './project-files.ts'

const MAX_SCRIPT_BYTES = 4 * 2 ** 20
const RELATIVE_IMPORT = /\b(?:from|import)\s*['"](\.\.?\/[^'"\n]*)['"]/g

/** The hash of each file as we last read or wrote it, by its path in the project. */
export type Baseline = Map<string, string>

export interface LoadedLevel {
  folder: string
  document: LevelDocument
  hasComments: boolean
  baseline: Baseline
}

/** Reads a level, its scripts and the files that they import. A missing script is left for the check to report. */
export async function loadLevel(file: string): Promise<LoadedLevel> {
  const folder = dirname(resolve(file))
  const content = await readWithin(file, MAX_LEVEL_BYTES)
  const { level, hasComments } = parseLevel(content, file)
  const { scripts, baseline } = await loadScripts(folder, level.scripts ?? [])
  baseline.set(basename(file), hashOf(content))
  return { folder, document: { level, scripts }, hasComments, baseline }
}

export async function loadScripts(
  folder: string,
  paths: string[],
): Promise<{ scripts: LevelDocument['scripts']; baseline: Baseline }> {
  const scripts = new Map<string, string>()
  const baseline: Baseline = new Map()
  const wanted = paths.map((path) => [path])
  for (const spellings of wanted) {
    const path = await firstPresent(folder, spellings)
    if (path === undefined || scripts.has(path)) continue
    const content = await readWithin(pathBelow(folder, path), MAX_SCRIPT_BYTES)
    const text = decodeText(content)
    scripts.set(path, text)
    baseline.set(path, hashOf(content))
    wanted.push(...importsOf(path, text))
  }
  return { scripts: Object.fromEntries(scripts), baseline }
}

/** Every path that these scripts' imports could mean. */
export function scriptsWantedBy(scripts: LevelDocument['scripts']): string[] {
  return Object.entries(scripts).flatMap(([path, text]) => importsOf(path, text).flat())
}

/** For each import that stays in the project, the files that it could mean. */
function importsOf(script: string, text: string): string[][] {
  return [...text.matchAll(RELATIVE_IMPORT)]
    .map(([, name]) => posix.join(posix.dirname(script), name.replaceAll('\\', '/')))
    .filter((path) => !path.split('/').includes('..'))
    .map((path) =>
      /\.[jt]s$/.test(path)
        ? [path, path.replace(/\.js$/, '.ts')]
        : [`${path}.ts`, `${path}.js`, posix.join(path, 'index.ts')],
    )
}

async function firstPresent(folder: string, paths: string[]): Promise<string | undefined> {
  for (const path of paths) if (await isFile(pathBelow(folder, path))) return path
  return undefined
}
