import { cpSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatLevel } from '../../../core/level/file/format-level.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import { installedPath } from '../installation.ts'
import { loadLevel } from '../load-level.ts'

export const SHOWCASE = installedPath('resources', 'levels', 'keeper', 'the-last-keeper.game.json')

/**
 * Writes the showcase's last level into a folder as a level of its own, and gives its file. The player starts with the
 * crank, and has no rule that the first release lacks.
 */
export async function writeLighthouse(folder: string): Promise<string> {
  cpSync(join(SHOWCASE, '..'), folder, { recursive: true })
  rmSync(join(folder, 'the-last-keeper.game.json'))
  const file = join(folder, 'keeper.level.json')
  const { level } = (await loadLevel(file)).document
  const alone: Level = {
    ...level,
    player: undefined,
    objects: level.objects.map((object) => ({ ...object, required: undefined })),
    wires: [...(level.wires ?? []), { when: 'start', do: [{ type: 'give', item: 'crank' }] }],
  }
  writeFileSync(file, formatLevel(alone))
  return file
}
