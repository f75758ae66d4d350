import { join } from 'node:path'
import envPaths from 'env-paths'

/**
 * Where Foothold keeps its own files, outside every project. `cache` can always be deleted.
 * FOOTHOLD_HOME puts all three under one folder.
 */
export function userFolder(kind: 'config' | 'cache' | 'data'): string {
  const home = process.env.FOOTHOLD_HOME
  return home ? join(home, kind) : envPaths('foothold', { suffix: '' })[kind]
}
