import { request } from '../../backend/connection.ts'
import type { Watching } from '../../workbench/files/with-progress.tsx'

type Dropped = FileSystemEntry | File

const LOOK_EVERY_MS = 1000
/** However many files there are, looking takes no more than this share of the time. */
const LOOKING_SHARE = 0.05

/**
 * A browser gives a page what was dropped, but not where it is. This uploads it, and gives the paths of the
 * copies. While the page is open, a file that changes is uploaded again, so the copies can be followed as originals.
 */
export async function uploadDrop(dropped: Dropped[], { onProgress, signal }: Watching): Promise<string[]> {
  const drop = crypto.randomUUID()
  const stamps = new Map<string, string>()

  async function uploadChanged(watching?: Watching): Promise<string[]> {
    const files: [string, File][] = []
    for (const each of dropped) {
      // An exporter may have deleted one, to write it afresh.
      const found = filesIn(each, watching?.signal)
      files.push(...(await (watching ? found : found.catch(() => []))))
    }
    const paths = new Set<string>()
    for (const [at, [path, body]] of files.entries()) {
      const stamp = `${body.size} ${body.lastModified}`
      if (stamps.get(path) === stamp) continue
      watching?.onProgress({ stage: path, fraction: at / files.length })
      const response = await request(
        'dropped',
        { drop, path },
        { method: 'PUT', body, signal: watching?.signal },
      )
      paths.add(((await response.json()) as { path: string }).path)
      stamps.set(path, stamp)
    }
    return [...paths]
  }

  async function look(): Promise<void> {
    const started = performance.now()
    // A file that is still being written cannot be read, and is tried again.
    const changed = await uploadChanged().catch(() => [])
    const spent = changed.length > 0 ? 0 : performance.now() - started
    window.setTimeout(() => void look(), Math.min(30_000, Math.max(LOOK_EVERY_MS, spent / LOOKING_SHARE)))
  }

  const paths = await uploadChanged({ onProgress, signal })
  window.setTimeout(() => void look(), LOOK_EVERY_MS)
  return paths
}

async function filesIn(entry: Dropped, signal?: AbortSignal): Promise<[string, File][]> {
  signal?.throwIfAborted()
  if (entry instanceof File) return [[entry.name, entry]]
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))
    return [[entry.fullPath.slice(1), file]]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const files: [string, File][] = []
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))
    if (batch.length === 0) return files
    for (const child of batch) if (!child.name.startsWith('.')) files.push(...(await filesIn(child, signal)))
  }
}
