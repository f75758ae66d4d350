import type { Logic } from '../baked.ts'
import type { Scripts } from '../puzzle.ts'

/** The sandbox is fetched only for a level that has scripts. */
export async function loadScripts(logic: Logic): Promise<Scripts | undefined> {
  if (logic.scripts.length === 0) return undefined
  const { openScripts } = await import('./open-scripts.ts')
  return openScripts(logic)
}
