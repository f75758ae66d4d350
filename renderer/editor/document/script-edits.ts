import { withFields } from '../../../core/level/edits/objects.ts'
import type { LevelDocument } from '../../../core/level/patch.ts'

const FOLDER = 'scripts'
const RELATIVE_IMPORT = /(\b(?:from|import)\s*)(['"])(\.\.?\/(?:(?!\2).)*)\2/g
const EXTENSION = /\.[jt]s$/
const UNPORTABLE = /[<>:"|?*\p{Cc}]|(^|\/)(\.|\/|(con|prn|aux|nul|com\d|lpt\d)[./])|[. ]\//iu
const LONGEST_PATH = 120

/** Those that the level lists, in the order in which they run, and then those that are only imported. */
export function scriptPathsOf({ level, scripts }: LevelDocument): string[] {
  return [...new Set([...(level.scripts ?? []), ...Object.keys(scripts)])]
}

/** Undefined for a script whose file is missing. */
export function textOf({ scripts }: LevelDocument, path: string): string | undefined {
  return Object.hasOwn(scripts, path) ? scripts[path] : undefined
}

/** "vault" means scripts/vault.ts. */
export function pathFor(name: string): string {
  const path = name.replaceAll('\\', '/').replace(/^\.\//, '')
  return (path.includes('/') ? '' : `${FOLDER}/`) + path + (EXTENSION.test(path) ? '' : '.ts')
}

/** Why a script cannot have this path on every system, if so. */
export function findPathFault(path: string, taken: string[]): string | undefined {
  if (UNPORTABLE.test(path)) return 'Use a file name inside the project, without < > : " | ? or *.'
  if (path.length > LONGEST_PATH) return 'That name is too long.'
  if (path.endsWith('.d.ts')) return 'A name that ends in .d.ts is for types alone.'
  const clash = taken.find((other) => other.toLowerCase() === path.toLowerCase())
  return clash && `The project already has ${clash}.`
}

export function withText(document: LevelDocument, path: string, text: string): LevelDocument {
  return { ...document, scripts: { ...document.scripts, [path]: text } }
}

/** A script that the document already holds keeps its text, which may be newer than its file. */
export function addScripts(
  { level, scripts }: LevelDocument,
  added: LevelDocument['scripts'],
): LevelDocument {
  return {
    level: { ...level, scripts: [...new Set([...(level.scripts ?? []), ...Object.keys(added)])] },
    scripts: { ...added, ...scripts },
  }
}

export function removeScript({ level, scripts }: LevelDocument, path: string): LevelDocument {
  const listed = level.scripts?.filter((other) => other !== path)
  return {
    level: withFields(level, { scripts: listed?.length ? listed : undefined }),
    scripts: withFields(scripts, { [path]: undefined }),
  }
}

/** Imports of it, and its own, still lead to the same files. */
export function renameScript({ level, scripts }: LevelDocument, from: string, to: string): LevelDocument {
  const moved = (path: string): string => (path === from ? to : path)
  const rewritten = (path: string, text: string): string =>
    text.replace(RELATIVE_IMPORT, (whole, keyword: string, quote: string, name: string) => {
      const target = resolve(path, name)
      const isRenamed = stemOf(target) === stemOf(from) || `${target}/index` === stemOf(from)
      if (!isRenamed && path !== from) return whole
      const wanted = !isRenamed ? target : EXTENSION.test(name) ? to : stemOf(to)
      return keyword + quote + relative(moved(path), wanted).replaceAll(quote, `\\${quote}`) + quote
    })
  return {
    level: withFields(level, { scripts: level.scripts?.map(moved) }),
    scripts: Object.fromEntries(
      Object.entries(scripts).map(([path, text]) => [moved(path), rewritten(path, text)]),
    ),
  }
}

function stemOf(path: string): string {
  return path.replace(EXTENSION, '')
}

function resolve(script: string, name: string): string {
  const parts = script.split('/').slice(0, -1)
  for (const part of name.replace(/\\(['"])/g, '$1').split('/')) {
    if (part === '..') parts.pop()
    else if (part !== '.') parts.push(part)
  }
  return parts.join('/')
}

function relative(script: string, target: string): string {
  const [folders, parts] = [script.split('/').slice(0, -1), target.split('/')]
  while (folders.length > 0 && parts.length > 1 && folders[0] === parts[0]) {
    folders.shift()
    parts.shift()
  }
  return ('../'.repeat(folders.length) || './') + parts.join('/')
}
