import { join } from 'node:path'
import type { Level } from '../../core/level/schema/level.ts'
import { SCRIPT_TYPES_FILE, scriptTypes } from '../../core/play/scripts/script-types.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { loadLevel } from './load-level.ts'
import { listProjectFiles, readIfPresent } from './project-files.ts'

const OUR_MARK = '// Written by Foothold'

const TSCONFIG = {
  compilerOptions: {
    target: 'es2022',
    lib: ['es2022'],
    types: [],
    module: 'preserve',
    moduleDetection: 'force',
    allowImportingTsExtensions: true,
    strict: true,
    noEmit: true,
  },
}

/**
 * Lets an outside editor complete and check a project's scripts. The types are global, so they cover all
 * of its levels that have scripts. A tsconfig, or types that someone else wrote, are left as they are.
 */
export async function writeEditorTypes(folder: string): Promise<void> {
  const levels: Level[] = []
  for (const name of (await listProjectFiles(folder)).level) {
    const level = (await loadLevel(join(folder, name)).catch(() => undefined))?.document.level
    if (level?.scripts?.length) levels.push(level)
  }
  if (levels.length === 0) return

  const types = scriptTypes(levels.reduce(merge))
  const [typesFile, configFile] = [SCRIPT_TYPES_FILE, 'tsconfig.json'].map((name) => join(folder, name))
  const old = (await readIfPresent(typesFile))?.toString() ?? OUR_MARK
  if (old !== types && old.includes(OUR_MARK)) await writeAtomically(typesFile, types)
  if (!(await readIfPresent(configFile)))
    await writeAtomically(configFile, `${JSON.stringify(TSCONFIG, null, 2)}\n`)
}

function merge(a: Level, b: Level): Level {
  const unite = <T extends { id: string }>(first: T[] = [], second: T[] = []): T[] => {
    const taken = new Set(first.map(({ id }) => id))
    return [...first, ...second.filter(({ id }) => !taken.has(id))]
  }
  return {
    ...a,
    objects: unite(a.objects, b.objects),
    items: unite(a.items, b.items),
    variables: unite(a.variables, b.variables),
    dialogues: unite(a.dialogues, b.dialogues),
  }
}
