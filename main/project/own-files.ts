import { dirname, join } from 'node:path'
import pLimit from 'p-limit'
import { FileWatcher } from './file-watcher.ts'
import type { Baseline } from './load-level.ts'
import { hashOf, isFile, pathBelow, readIfPresent } from './project-files.ts'

export interface OutsideChange {
  paths: string[]
  isGone?: true
}

/** The files that an open level or game is saved in, and whether they are still as we read or wrote them. */
export class OwnFiles {
  baseline: Baseline = new Map()
  hasComments = false
  /** A save, a reload and a look at the disk must never see each other half done. */
  readonly inTurn = pLimit(1)
  private hasToldOfChange = false
  private readonly watcher = new FileWatcher(() => void this.reportOutsideChanges())
  private readonly mainFile: () => string | undefined
  private readonly onChange: (change: OutsideChange) => void

  /** The baseline's paths are from the folder of `mainFile`. */
  constructor(mainFile: () => string | undefined, onChange: (change: OutsideChange) => void) {
    this.mainFile = mainFile
    this.onChange = onChange
  }

  /** They have just been read or written. */
  settle(baseline: Baseline, { hasComments = false, expected = [] as string[] } = {}): Promise<void> {
    this.hasComments = hasComments
    this.hasToldOfChange = false
    // So that a missing script is noticed when it turns up.
    for (const path of expected) if (!baseline.has(path)) baseline.set(path, '')
    return this.rebase(baseline)
  }

  async rebase(baseline: Baseline): Promise<void> {
    this.baseline = baseline
    const file = this.mainFile()
    if (file === undefined) return
    await this.watcher.watch(
      'own',
      [...baseline.keys()].map((path) => pathBelow(dirname(file), path)),
    )
  }

  /** Tells of files that are no longer as we read or wrote them, and when they all are again. */
  reportOutsideChanges(): Promise<void> {
    return this.inTurn(async () => {
      const file = this.mainFile()
      if (file === undefined) return
      const changed: string[] = []
      for (const [path, hash] of this.baseline) {
        const content = await readIfPresent(join(dirname(file), path)).catch(() => undefined)
        if ((content ? hashOf(content) : '') !== hash) changed.push(path)
      }
      const isGone = !(await isFile(file))
      if (changed.length > 0 || this.hasToldOfChange)
        this.onChange({ paths: changed, ...(isGone && { isGone }) })
      this.hasToldOfChange = changed.length > 0
    })
  }

  close(): void {
    this.watcher.close()
  }
}
