import { join } from 'node:path'
import { mentionsIn } from '../../core/check/rules/rule.ts'
import { soundsPlayedBy } from '../../core/check/rules/script-sounds.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { isFileReference } from '../../core/level/references.ts'
import { importOptionsOf } from '../../core/level/schema/level.ts'
import { PLAYTESTS_FOLDER } from '../../core/playtest/playtest.ts'
import { companionsOf } from '../import/companions-of.ts'
import { scriptsWantedBy } from '../project/load-level.ts'
import { pathBelow } from '../project/project-files.ts'

/** The full path of each file that the level's report depends on, whether or not it is there now. */
export async function filesOf(folder: string, { level, scripts }: LevelDocument): Promise<string[]> {
  const named = mentionsIn(level).filter(isFileReference)
  const paths = [
    ...named.map(({ target }) => target),
    PLAYTESTS_FOLDER,
    ...scriptsWantedBy(scripts),
    ...soundsPlayedBy(scripts).map(({ path }) => path),
  ]
  const files = new Set(paths.map((path) => join(folder, path)))
  const meshes = named.filter(({ kind, path }) => kind === 'mesh' && path[0] === 'objects')
  for (const mesh of new Set(meshes.map(({ target }) => target)))
    for (const file of await companionsOf(pathBelow(folder, mesh), folder, importOptionsOf(level, mesh)))
      files.add(file)
  return [...files]
}
