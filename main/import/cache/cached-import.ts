import type { AssetInfo } from '../../../core/level/asset.ts'
import { InputError } from '../../../core/level/input-error.ts'
import type { Progress } from '../convert/convert.ts'
import { newTrail } from '../sources/source.ts'
import { pruneIfDue, unpackedFolderOf } from './cache-folder.ts'
import { readEntry, writeEntry } from './entry.ts'
import { readReceipt, receiptFor, writeReceipt, type ImportRequest, type Receipt } from './receipt.ts'

/** What this process imported under each key, so that an entry which has gone can be made again. */
const requests = new Map<string, ImportRequest>()

/** Converts a file unless the cache has it. `trail` shows how far a failed conversion got. */
export async function cachedImport(
  asked: ImportRequest,
  progress: Progress = () => undefined,
  trail = newTrail(),
): Promise<{ info: AssetInfo; receipt: Receipt }> {
  const request = { ...asked, root: asked.root ?? unpackedFolderOf(asked.file) }
  let receipt = await readReceipt(request)
  let info = receipt && (await readEntry(receipt.key))
  if (!receipt || !info) {
    const { convert } = await import('../convert/convert.ts')
    const conversion = await convert(
      request.file,
      { options: request.options, root: request.root, trail },
      progress,
    )
    progress(0.9, 'Saving')
    receipt = receiptFor(request, trail)
    info = (await readEntry(receipt.key)) ?? (await writeEntry(receipt.key, conversion))
    await writeReceipt(request, receipt)
    await pruneIfDue()
  }
  requests.set(info.key, request)
  progress(1, 'Done')
  return { info, receipt }
}

/** The entry under a key, made again if need be. */
export async function requireEntry(key: string): Promise<AssetInfo> {
  const request = requests.get(key)
  const info = (await readEntry(key)) ?? (request && (await cachedImport(request)).info)
  if (info?.key === key) return info
  throw new InputError(request?.file ?? key, 'is no longer in the cache. Import it again.')
}

export function sourceOf(key: string): string | undefined {
  return requests.get(key)?.file
}
