import type { FileKind } from '../../../main/project/project-files.ts'
import type { FileFilter } from '../../../preload/bridge.ts'

const NAMES: Record<FileKind, string> = {
  level: 'Levels',
  game: 'Games',
  mesh: 'Meshes',
  image: 'Images',
  sound: 'Sounds',
  script: 'Scripts',
  replay: 'Replays',
}

let known: Partial<Record<FileKind, readonly string[]>> = {}

/** The back end says which formats it reads, when the page starts. */
export function learnExtensions(extensions: Record<FileKind, readonly string[]>): void {
  known = extensions
}

export function filterFor(kind: FileKind): FileFilter {
  return { name: NAMES[kind], extensions: (known[kind] ?? []).map((extension) => extension.slice(1)) }
}

export function matches(path: string, { extensions }: FileFilter): boolean {
  return extensions.some((extension) => extension === '*' || path.toLowerCase().endsWith(`.${extension}`))
}

export function isKind(path: string, kind: FileKind): boolean {
  return matches(path, filterFor(kind))
}

/** These two take a path in either system's form. */
export function fileNameOf(path: string): string {
  return path.replace(/^.*[\\/]/s, '')
}

export function folderOf(path: string): string {
  const folder = path.replace(/[^\\/]*$/, '')
  return /^([a-z]:)?[\\/]$/i.test(folder) ? folder : folder.slice(0, -1)
}
