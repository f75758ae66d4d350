import { basename } from 'node:path'
import type { ImportOptions } from '../../../core/level/asset.ts'
import { confirm, hashOf, type Fingerprint } from '../sources/fingerprint.ts'
import { Locator } from '../sources/locate.ts'
import type { Lookup, Trail } from '../sources/source.ts'
import { cachePath, markUsed } from './cache-folder.ts'
import { readSealed, writeSealed } from './sealed-json.ts'

/** Raise this with any change to what a conversion gives, or to how the cache stores it. */
const CONVERTER_VERSION = 7

export interface ImportRequest {
  file: string
  options: ImportOptions
  root?: string
}

/** What a request led to last time, and all that this depended on. */
export interface Receipt {
  key: string
  files: Fingerprint[]
  lookups: Lookup[]
}

/** The key goes by content and not by place, so a copy of a mesh shares its conversion. */
export function receiptFor({ file, options }: ImportRequest, { files, lookups, warnings }: Trail): Receipt {
  const hashes = new Map(files.map(({ path, hash }) => [path, hash]))
  const companions = lookups.map(({ name, found = '' }) => [name, hashes.get(found)])
  const inputs = [
    CONVERTER_VERSION,
    basename(file),
    hashes.get(file),
    canonical(options),
    companions,
    [...warnings],
  ]
  return { key: hashOf(JSON.stringify(inputs)), files, lookups }
}

export async function writeReceipt(request: ImportRequest, receipt: Receipt): Promise<void> {
  await writeSealed(receiptFile(request), receipt)
}

/** The last receipt, if the files are the same and every search would end as it did. */
export async function readReceipt(request: ImportRequest): Promise<Receipt | undefined> {
  const receipt = await readSealed<Receipt>(receiptFile(request))
  if (!receipt) return undefined
  const locator = new Locator(request.root)
  for (const lookup of receipt.lookups) if ((await locator.locate(lookup)) !== lookup.found) return undefined
  const files = await Promise.all(receipt.files.map(confirm))
  if (!files.every((file) => file !== undefined)) return undefined
  // A companion that could not be read left no fingerprint, and may have been mended.
  if (receipt.lookups.some(({ found }) => found && !files.some(({ path }) => path === found)))
    return undefined
  if (files.some(({ stamp }, at) => stamp !== receipt.files[at].stamp)) {
    await writeReceipt(request, { ...receipt, files }).catch(() => undefined)
  } else await markUsed(receiptFile(request))
  return receipt
}

function receiptFile({ file, options, root }: ImportRequest): string {
  return cachePath(`${hashOf(JSON.stringify([CONVERTER_VERSION, file, root, canonical(options)]))}.receipt`)
}

function canonical({ unit, up, textures = {} }: ImportOptions): unknown {
  return [unit, up, Object.entries(textures).sort(([a], [b]) => (a < b ? -1 : 1))]
}
