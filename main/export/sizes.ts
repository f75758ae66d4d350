import { FILES, FOLDERS, GAME_FOLDERS } from '../../core/package/manifest.ts'

const MODELS = 'Objects and materials'

/** What one asset, or one kind of data, adds to an export before that is zipped. */
export interface Share {
  name: string
  bytes: number
}

/** Largest first. `files` are by their paths in a package or site, and `views` are the parts of the models' data. */
export function sharesOf(files: [string, Uint8Array][], views: Share[]): Share[] {
  const shares = new Map<string, number>()
  const count = (name: string, bytes: number): unknown => shares.set(name, (shares.get(name) ?? 0) + bytes)
  for (const { name, bytes } of views) count(name, bytes)
  for (const [path, { length }] of files) count(titleOf(path), length)
  count(MODELS, -views.reduce((sum, { bytes }) => sum + bytes, 0))
  return Array.from(shares, ([name, bytes]) => ({ name, bytes })).sort((a, b) => b.bytes - a.bytes)
}

function titleOf(path: string): string {
  for (const folder of [FOLDERS.sounds, FOLDERS.pictures])
    if (path.startsWith(folder)) return path.slice(folder.length)
  if (path.startsWith(FOLDERS.project) || path === FILES.level) return 'Editable project'
  const file = path.startsWith(GAME_FOLDERS.levels) ? path.slice(path.lastIndexOf('/') + 1) : path
  if (file === FILES.model || file === FILES.sharedModel || path.startsWith(GAME_FOLDERS.buffers))
    return MODELS
  if (file === FILES.collision) return 'Baked collision'
  if (file === FILES.logic) return 'Logic and scripts'
  return path === FILES.report || path === FILES.walkthrough ? 'Report and walkthrough' : 'Web player'
}
