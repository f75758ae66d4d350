import { watch, type FSWatcher } from 'node:fs'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stampOf, stampWhenRead } from '../project/file-watcher.ts'

/** The system's word of a change comes sooner, but not on a network drive or from a folder that is not there yet. */
const POLL_MS = 300
/** Files count as written once they have held still for this long. */
const STILL_MS = 12

/** The files that a check read, and a way to wait until one of them changes. */
export class WatchedFiles {
  private stamps = new Map<string, string>()

  /** One that is new here, and was written after `readAt`, counts as changed since it was read. */
  async follow(files: string[], readAt = Infinity): Promise<void> {
    const stamped = files.map(
      async (file) => [file, this.stamps.get(file) ?? (await stampWhenRead(file, readAt))] as const,
    )
    this.stamps = new Map(await Promise.all(stamped))
  }

  async nextChange(): Promise<void> {
    let wake = (): void => undefined
    const folders = new Set([...this.stamps.keys()].map((file) => dirname(file)))
    const watchers = [...folders].flatMap((folder) => watchFolder(folder, () => wake()) ?? [])
    const poll = setInterval(() => wake(), POLL_MS)
    for (let hasChanged = false; !hasChanged;) {
      const woken = new Promise<void>((resolve) => (wake = resolve))
      hasChanged = await this.restamp()
      if (!hasChanged) await woken
    }
    clearInterval(poll)
    for (const watcher of watchers) watcher.close()
    do await sleep(STILL_MS)
    while (await this.restamp())
  }

  /** Whether any has changed since the last look. */
  private async restamp(): Promise<boolean> {
    const before = [...this.stamps]
    const now = await Promise.all(before.map(([file]) => stampOf(file)))
    this.stamps = new Map(before.map(([file], at) => [file, now[at]]))
    return before.some(([, stamp], at) => stamp !== now[at])
  }
}

function watchFolder(folder: string, onChange: () => void): FSWatcher | undefined {
  try {
    return watch(folder, onChange).on('error', onChange)
  } catch {
    return undefined
  }
}
