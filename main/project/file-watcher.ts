import { stat } from 'node:fs/promises'

const INTERVAL_MS = 300

/** Differs whenever the file has been written, replaced or removed. */
export async function stampOf(file: string): Promise<string> {
  const stats = await stat(file).catch(() => undefined)
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : 'missing'
}

/** Its stamp, unless it has been written since `readAt`. A time still to come is another machine's, and says nothing. */
export async function stampWhenRead(file: string, readAt: number): Promise<string> {
  const stamp = await stampOf(file)
  const written = (await stat(file).catch(() => undefined))?.ctimeMs ?? 0
  return written > readAt && written <= Date.now() ? 'changed' : stamp
}

interface Watched {
  reported: string
  lastSeen: string
}

/**
 * Reports groups of files that have changed and then held still. It polls, which also works on
 * network drives, for files in folders that do not exist yet, and when git replaces a whole folder.
 */
export class FileWatcher {
  private readonly groups = new Map<string, Map<string, Watched>>()
  private readonly onChange: (names: string[]) => void
  private timer: NodeJS.Timeout | undefined

  constructor(onChange: (names: string[]) => void) {
    this.onChange = onChange
    this.timer = setTimeout(() => void this.look(), INTERVAL_MS).unref()
  }

  /** Adds files to the group with this name. A new one that was written after `readAt` counts as changed. */
  async watch(name: string, files: string[], readAt = Infinity): Promise<void> {
    const group = this.groups.get(name) ?? new Map<string, Watched>()
    this.groups.set(name, group)
    for (const file of files) {
      const stamp = await stampWhenRead(file, readAt)
      if (!group.has(file)) group.set(file, { reported: stamp, lastSeen: stamp })
    }
  }

  close(): void {
    clearTimeout(this.timer)
    this.timer = undefined
  }

  private async look(): Promise<void> {
    const started = performance.now()
    const changed: string[] = []
    for (const [name, group] of this.groups) {
      const files = await Promise.all(
        [...group].map(async ([file, watched]) => ({ watched, stamp: await stampOf(file) })),
      )
      const isStill = files.every(({ watched, stamp }) => stamp === watched.lastSeen)
      if (isStill && files.some(({ watched, stamp }) => stamp !== watched.reported)) changed.push(name)
      for (const { watched, stamp } of files) {
        watched.lastSeen = stamp
        if (isStill) watched.reported = stamp
      }
    }
    if (!this.timer) return
    // However many files there are, looking takes no more than a twentieth of the time.
    const pause = Math.min(5000, Math.max(INTERVAL_MS, 20 * (performance.now() - started)))
    this.timer = setTimeout(() => void this.look(), pause).unref()
    if (changed.length > 0) this.onChange(changed)
  }
}
