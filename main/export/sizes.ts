import { FILES, FOLDERS } from '../../core/package/manifest.ts'
import type { Files } from './project-content.ts'

/** What one asset, or one kind of data, adds to an export before that is zipped. */
export interface Share {
  name: string
  bytes: number
}

/** Largest first. `views` are the parts of the data in `level.glb`. */
export function sharesOf(files: Files, views: Share[]): Share[] {
  const shares = new Map<string, number>()
  const count = (name: string, bytes: number): unknown => shares.set(name, (shares.get(name) ?? 0) + bytes)
  for (const { name, bytes } of views) count(name, bytes)
  const counted = views.reduce((sum, { bytes }) => sum + bytes, 0)
  for (const [path, { length }] of files) count(titleOf(path), length - (path === FILES.model ? counted : 0))
  return Array.from(shares, ([name, bytes]) => ({ name, bytes })).sort((a, b) => b.bytes - a.bytes)
}

function titleOf(path: string): string {
  for (const folder of [FOLDERS.sounds, FOLDERS.pictures])
    if (path.startsWith(folder)) return path.slice(folder.length)
  if (path.startsWith(FOLDERS.project) || path === FILES.level) return 'Editable project'
  if (path === FILES.model) return 'Objects and materials'
  if (path === FILES.collision) return 'Baked collision'
  if (path === FILES.logic) return 'Logic and scripts'
  return path === FILES.report || path === FILES.walkthrough ? 'Report and walkthrough' : 'Web player'
}
