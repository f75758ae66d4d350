import { isAbsolute, relative, sep } from 'node:path'

/** Whether `path` is `folder` or lies below it, going by their names alone. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** The form in which a level stores a path: relative to its folder, with forward slashes. */
export function toProjectPath(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/')
}
