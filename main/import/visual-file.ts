import { entryFile, VISUAL } from './cache/entry.ts'

/** The path of an imported asset's GLB, which needs no decoder and no other file. */
export function visualFile(key: string): string {
  return entryFile(key, VISUAL)
}
