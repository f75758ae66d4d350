import { readdir, rm, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { decodeText } from '../../core/level/decode-text.ts'
import { formatLevel } from '../../core/level/file/format-level.ts'
import { findLevelFault } from '../../core/level/file/level-fault.ts'
import { findGameFault, formatGame } from '../../core/level/game/game-file.ts'
import type { GameFile } from '../../core/level/game/schema.ts'
import { InputError, messageOf } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { keepBackup } from './backups.ts'
import { droppedScripts } from './dropped-scripts.ts'
import { writeEditorTypes } from './editor-types.ts'
import type { Baseline } from './load-level.ts'
import { hashOf, pathBelow, readIfPresent } from './project-files.ts'

/** A younger draft may be another editor's, and about to be renamed. */
const ABANDONED_DRAFT_MS = 60_000

type Text = [path: string, text: string]

export type SaveOutcome =
  | { status: 'saved'; warning?: string }
  /** Nothing was written, since these files hold changes that were not made here. */
  | { status: 'changed-outside'; paths: string[] }

/** Writes a level and its scripts, each atomically, and brings `baseline` up to date with what it wrote. */
export async function saveLevel(
  levelPath: string,
  document: LevelDocument,
  baseline: Baseline,
  { overwrite = false } = {},
): Promise<SaveOutcome> {
  const { level, scripts } = document
  const fault = findLevelFault(level)
  if (fault) throw new InputError(levelPath, `not saved, as it would not open again: ${fault.reason}`)

  // The level goes last, so that it never names a script that is not there yet.
  const wanted: Text[] = [...Object.entries(scripts), [basename(levelPath), formatLevel(level)]]
  const dropped = await droppedScripts(levelPath, document, baseline)
  const outcome = await saveFiles(levelPath, wanted, baseline, { overwrite, dropped })
  if (outcome.status === 'saved' && level.scripts?.length) {
    await writeEditorTypes(dirname(levelPath)).catch((error) => {
      outcome.warning ??= `The types for outside editors were not updated. ${messageOf(error)}`
    })
  }
  return outcome
}

/** Writes a game's own file with the same care. Its levels are saved apart, and first. */
export function saveGame(
  gamePath: string,
  game: GameFile,
  baseline: Baseline,
  { overwrite = false } = {},
): Promise<SaveOutcome> {
  const fault = findGameFault(game)
  if (fault) throw new InputError(gamePath, `not saved, as it would not open again: ${fault.reason}`)
  return saveFiles(gamePath, [[basename(gamePath), formatGame(game)]], baseline, { overwrite, dropped: [] })
}

/** Their paths are from the folder of `mainFile`, in whose name the backup is kept. `dropped` are then removed. */
async function saveFiles(
  mainFile: string,
  wanted: Text[],
  baseline: Baseline,
  { overwrite, dropped }: { overwrite: boolean; dropped: [path: string, content: Buffer][] },
): Promise<SaveOutcome> {
  const files = await Promise.all(
    wanted.map(async ([path, text]) => {
      const file = pathBelow(dirname(mainFile), path)
      const old = await readIfPresent(file)
      return { path, text, file, old, differs: !old || decodeText(old) !== text }
    }),
  )
  const replaced = files.filter(({ old, differs }) => old && differs)
  const foreign = replaced.filter(({ path, old }) => old && hashOf(old) !== baseline.get(path))
  if (foreign.length > 0 && !overwrite)
    return { status: 'changed-outside', paths: foreign.map(({ path }) => path) }

  let warning: string | undefined
  if (replaced.length + dropped.length > 0) {
    await keepBackup(mainFile, [
      ...dropped,
      ...files.flatMap(({ path, old }) => (old ? [[path, old] as const] : [])),
    ]).catch((error) => {
      // Our own work is worth more than a backup of its last version, but not more than someone else's work.
      if (foreign.length > 0) throw error
      warning = `No backup was kept. ${messageOf(error)}`
      dropped = []
    })
  }
  for (const { path, text, file, old, differs } of files) {
    if (differs) await writeAtomically(file, text)
    baseline.set(path, hashOf(differs || !old ? text : old))
  }
  for (const [path] of dropped) await rm(join(dirname(mainFile), path)).catch(() => undefined)
  for (const path of baseline.keys()) if (!files.some((file) => file.path === path)) baseline.delete(path)
  for (const folder of new Set(files.map(({ file }) => dirname(file)))) await removeOldDrafts(folder, files)
  return { status: 'saved', warning }
}

/** Those that `writeAtomically` left beside these files when an earlier save was killed. */
async function removeOldDrafts(folder: string, files: { file: string }[]): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const owner = /^\.(.+)\.[\da-f]{8}\.tmp$/.exec(name)?.[1]
    if (owner === undefined || !files.some(({ file }) => basename(file).startsWith(owner))) continue
    await stat(join(folder, name))
      .then(({ mtimeMs }) => (Date.now() - mtimeMs > ABANDONED_DRAFT_MS ? rm(join(folder, name)) : undefined))
      .catch(() => undefined)
  }
}
