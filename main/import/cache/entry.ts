import { stat } from 'node:fs/promises'
import type { AssetInfo } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import type { Conversion } from '../convert/convert.ts'
import { stampOf } from '../sources/fingerprint.ts'
import { cachePath, markUsed } from './cache-folder.ts'
import { isIntact, writeChecked, type FileCheck } from './checked-file.ts'
import { readSealed, writeSealed } from './sealed-json.ts'

export const VISUAL = 'visual.glb'
export const SHAPES = 'shapes.bin'
const SUMMARY = 'summary.json'

interface Summary {
  info: AssetInfo
  checks: Record<string, FileCheck>
}

/** An asset that is split into thousands of parts is asked for once for each. */
let lastRead: { id: string; summary?: Summary } | undefined

/** A key may come from a request, so it must not be able to name any other path. */
export function entryFile(key: string, name = ''): string {
  if (!/^[\da-f]{32}$/.test(key)) throw new InputError(key, 'is not the key of an imported asset.')
  return cachePath(key, name)
}

/** Processes that write one entry at once write the same bytes, so it does not matter which is last. */
export async function writeEntry(key: string, { info, visual, shapes }: Conversion): Promise<AssetInfo> {
  const [visualCheck, shapesCheck] = await Promise.all([
    writeChecked(entryFile(key, VISUAL), visual),
    writeChecked(entryFile(key, SHAPES), shapes),
  ])
  const summary: Summary = {
    info: { key, ...info },
    checks: { [VISUAL]: visualCheck, [SHAPES]: shapesCheck },
  }
  await writeSealed(entryFile(key, SUMMARY), summary)
  // As it will read next time, with no -0 and nothing undefined.
  return JSON.parse(JSON.stringify(summary.info)) as AssetInfo
}

/** Nothing, if any of the entry is missing or damaged. */
export async function readEntry(key: string): Promise<AssetInfo | undefined> {
  const summary = await readSummary(entryFile(key, SUMMARY))
  if (!summary) return undefined
  for (const name of [VISUAL, SHAPES])
    if (!(await isIntact(entryFile(key, name), summary.checks[name]))) return undefined
  await markUsed(entryFile(key))
  return summary.info
}

async function readSummary(file: string): Promise<Summary | undefined> {
  const id = file + (await stat(file).then(stampOf, () => ''))
  if (lastRead?.id !== id) lastRead = { id, summary: await readSealed<Summary>(file) }
  return lastRead.summary
}
