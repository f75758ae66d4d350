import { basename, dirname, join } from 'node:path'
import type { LevelDocument } from '../../core/level/patch.ts'
import { loadLevel, type Baseline } from './load-level.ts'
import { hashOf, listProjectFiles, readIfPresent } from './project-files.ts'

/**
 * The scripts that were renamed or deleted in the editor, whose files can go: the saved level used
 * them, nothing does now, and nobody else has changed them. In any doubt, there are none.
 */
export async function droppedScripts(
  levelPath: string,
  { scripts }: LevelDocument,
  baseline: Baseline,
): Promise<[path: string, content: Buffer][]> {
  const folder = dirname(levelPath)
  // On many disks, a name that differs only in case is the same file.
  const used = new Set([basename(levelPath), ...Object.keys(scripts)].map((path) => path.toLowerCase()))
  const isUnused = (path: string): boolean => !used.has(path.toLowerCase())
  if (![...baseline.keys()].some(isUnused)) return []
  try {
    const saved = await loadLevel(levelPath)
    for (const other of (await listProjectFiles(folder)).level.filter(isUnused))
      for (const path of (await loadLevel(join(folder, other))).baseline.keys()) used.add(path.toLowerCase())
    const dropped: [string, Buffer][] = []
    for (const path of Object.keys(saved.document.scripts).filter(isUnused)) {
      const content = await readIfPresent(join(folder, path))
      if (content && hashOf(content) === baseline.get(path)) dropped.push([path, content])
    }
    return dropped
  } catch {
    return []
  }
}
